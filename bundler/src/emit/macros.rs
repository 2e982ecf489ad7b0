//! What patching a macro's text has to know about how the macro is used.

use proc_macro2::{TokenStream, TokenTree};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Kept;
use crate::{
    program::{Name, NodeId, ScopeId, name_of},
    source::{
        FileId,
        tokens::{any_position, is_punct, is_word},
    },
};

#[derive(Default)]
pub struct MacroUses {
    /// By the place of the name in the definition.
    definitions: FxHashMap<(FileId, usize), Vec<NodeId>>,
    /// The rule that matched, if known, and the calling module.
    calls: FxHashMap<NodeId, Vec<(Option<usize>, ScopeId)>>,
    /// The macros that may pass their arguments to `stringify!`.
    pub quoting: FxHashSet<Name>,
    /// The macros that do nothing with doc comments but attach them.
    pub passing_docs: FxHashSet<Name>,
}

impl MacroUses {
    pub fn gather(kept: Kept) -> Self {
        let (program, mut uses) = (kept.program, Self::default());
        let mut bodies: Vec<(&Name, &TokenStream)> = Vec::new();
        for id in kept.nodes() {
            let node = &program[id];
            for &(definition, rule) in node.as_call().into_iter().flat_map(|call| &call.matched) {
                uses.calls.entry(definition).or_default().push((rule, program.module_of(node.scope)));
            }
            if let (Some(syntax), Some(name)) = (node.as_macro(), &node.name) {
                bodies.push((name, &syntax.body));
                if let Some(name) = program.sources.extent(node.span, node.span) {
                    uses.definitions.entry((name.file, name.bytes.start)).or_default().push(id);
                }
            }
        }
        uses.quoting = quoting(&bodies);
        let (passing, reading): (Vec<_>, Vec<_>) = bodies.into_iter().partition(|(_, body)| only_passes_docs(body));
        uses.passing_docs = passing.into_iter().map(|(name, _)| name.clone()).chain(["thread_local".into()]).collect();
        uses.passing_docs.retain(|name| reading.iter().all(|reader| reader.0 != name));
        uses
    }

    /// The nodes defined by the `macro_rules` whose name starts at `byte`: several if a macro repeats it.
    pub fn defined_at(&self, file: FileId, byte: usize) -> &[NodeId] {
        self.definitions.get(&(file, byte)).map_or(&[], Vec::as_slice)
    }

    pub fn calls(&self, definitions: &[NodeId]) -> Vec<(Option<usize>, ScopeId)> {
        definitions.iter().filter_map(|definition| self.calls.get(definition)).flatten().copied().collect()
    }
}

fn quoting(bodies: &[(&Name, &TokenStream)]) -> FxHashSet<Name> {
    let mut callers: FxHashMap<Name, Vec<Name>> = FxHashMap::default();
    for &(name, body) in bodies {
        any_position(body, &mut |trees| {
            if let (TokenTree::Ident(called), true) = (&trees[0], is_punct(trees.get(1), '!')) {
                callers.entry(name_of(called)).or_default().push(name.clone());
            }
            false
        });
    }
    let (mut quoting, mut open) = (FxHashSet::default(), vec![Name::from("stringify")]);
    while let Some(name) = open.pop() {
        open.extend(callers.remove(&name).unwrap_or_default());
        quoting.insert(name);
    }
    quoting
}

/// Whether every attribute that the macro takes is in an `item` or a `$(#[$x:meta])*`.
fn only_passes_docs(body: &TokenStream) -> bool {
    let has = |test: fn(&[TokenTree]) -> bool| any_position(body, &mut { test });
    let reads = |trees: &[TokenTree]| {
        let is_attribute_list =
            matches!(&trees[0], TokenTree::Group(group) if is_punct(group.stream().into_iter().next().as_ref(), '#'));
        ["doc", "tt", "stringify"].iter().any(|word| is_word(trees.first(), word))
            || (is_attribute_list && is_punct(trees.get(1), '+'))
    };
    let takes = |trees: &[TokenTree]| match trees {
        [dollar, TokenTree::Group(group), star, ..] if is_punct(Some(dollar), '$') && is_punct(Some(star), '*') => {
            let inner: Vec<TokenTree> = group.stream().into_iter().collect();
            inner.len() == 2 && is_punct(inner.first(), '#')
        }
        _ => is_punct(trees.first(), ':') && is_word(trees.get(1), "item"),
    };
    has(takes) && !has(reads)
}
