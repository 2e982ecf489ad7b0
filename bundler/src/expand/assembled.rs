//! The options in a `cfg` that a macro puts together, such as `cfg!(feature = $name)`, where its call stays.

use proc_macro2::{Span, TokenStream, TokenTree};

use crate::{
    load::{Config, Loader, flatten, spelled_option},
    program::NodeId,
    source::tokens::{any_position, is_punct},
};

pub struct AssembledOption {
    pub name: Span,
    pub value: Option<Span>,
    /// By Cargo or a build script, and so not on the site.
    pub is_set: bool,
}

impl Loader<'_> {
    pub(super) fn note_assembled_options(&mut self, call: NodeId, expansion: &TokenStream) {
        let config = &self.program.crates[&self.call(call).context.krate].config;
        let mut found = Vec::new();
        any_position(expansion, &mut |trees| {
            let list = trees.get(1 + usize::from(is_punct(trees.get(1), '!')));
            if let (TokenTree::Ident(name), Some(TokenTree::Group(list))) = (&trees[0], list)
                && (name == "cfg" || name == "cfg_attr" || name == "cfg_select")
                && list.span().source_text().is_some_and(|text| text.contains('$'))
            {
                collect(&list.stream(), config, &mut found);
            }
            false
        });
        self.call_mut(call).options.append(&mut found);
    }
}

fn collect(list: &TokenStream, config: &Config, found: &mut Vec<AssembledOption>) {
    let trees = flatten(list);
    for at in 0..trees.len() {
        let (name, value) = match &trees[at..] {
            [TokenTree::Ident(name), TokenTree::Group(list), ..] => {
                if name == "all" || name == "any" || name == "not" {
                    collect(&list.stream(), config, found);
                }
                continue;
            }
            [TokenTree::Ident(name), equals, TokenTree::Literal(value), ..] if is_punct(Some(equals), '=') => {
                (name, Some(value))
            }
            [TokenTree::Ident(name), ..] => (name, None),
            _ => continue,
        };
        let is_set = spelled_option(name, value).is_some_and(|option| config.set.contains(&option));
        found.push(AssembledOption { name: name.span(), value: value.map(|value| value.span()), is_set });
    }
}
