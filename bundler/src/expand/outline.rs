//! The items and members that a macro's templates spell out in full, which can be cut from the definition.
//!
//! One call may make a dozen impls with a dozen methods each. A part that no call needs goes from all of them.
//! The arguments of a call that only lists items, such as `thread_local!`, are cut in the same way.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use rustc_hash::FxHashSet;

use crate::{
    load::Loader,
    program::{NodeId, Place, Program, TemplatePart},
    source::{
        FileId,
        tokens::{is_punct, is_word},
    },
};

const ITEM_KEYWORDS: [&str; 9] = ["fn", "impl", "trait", "struct", "enum", "type", "const", "static", "mod"];

#[derive(Default)]
pub struct Outline {
    parts: Vec<Part>,
    keys: FxHashSet<usize>,
}

enum Part {
    /// `key` is where its name, or its `impl`, starts: the span of each node made from it.
    Item {
        key: usize,
        bytes: Range<usize>,
        members: Vec<Part>,
    },
    Repetition {
        bytes: Range<usize>,
        parts: Vec<Part>,
    },
    Test(Range<usize>),
    Other,
}

impl Outline {
    fn of(body: &TokenStream) -> Self {
        let mut outline = Self::default();
        let groups = body
            .clone()
            .into_iter()
            .filter_map(|tree| if let TokenTree::Group(group) = tree { Some(group) } else { None });
        for template in groups.skip(1).step_by(2) {
            let parts = outline.sequence(&template.stream());
            outline.parts.extend(parts);
        }
        outline
    }

    fn of_items(items: &TokenStream) -> Self {
        let mut outline = Self::default();
        outline.parts = outline.sequence(items);
        outline
    }

    /// The text of the parts whose keys are dead.
    pub fn cuts(&self, is_dead: &impl Fn(usize) -> bool) -> Vec<Range<usize>> {
        let mut cuts = Vec::new();
        cut(&self.parts, is_dead, &mut cuts);
        cuts
    }

    /// The nodes, from `first` on, that were made from a part. The outline is of text in `file`.
    fn keyed(&self, program: &Program, file: FileId, first: usize) -> Vec<(NodeId, TemplatePart)> {
        let key = |made: NodeId| {
            let key = Some(program[made].span.byte_range().start).filter(|key| self.keys.contains(key))?;
            (program.sources.file_of(program[made].span) == Some(file)).then_some((made, (file, key)))
        };
        program.nodes_from(first).filter_map(key).collect()
    }

    fn sequence(&mut self, tokens: &TokenStream) -> Vec<Part> {
        let trees: Vec<TokenTree> = tokens.clone().into_iter().collect();
        let (mut parts, mut rest) = (Vec::new(), &trees[..]);
        while !rest.is_empty() {
            let (part, length) = self.repetition(rest).or_else(|| self.item(rest)).unwrap_or_else(|| {
                let end = (0..rest.len()).find(|&at| is_punct(rest.get(at), ';') || is_body(&rest[at..]));
                (Part::Other, end.map_or(rest.len(), |end| end + 1))
            });
            parts.push(part);
            rest = &rest[length..];
        }
        parts
    }

    fn repetition(&mut self, trees: &[TokenTree]) -> Option<(Part, usize)> {
        let [dollar, TokenTree::Group(group), operator, ..] = trees else {
            return None;
        };
        let ends_item =
            group.stream().into_iter().last().is_some_and(|last| is_punct(Some(&last), ';') || is_braced(&last));
        (is_punct(Some(dollar), '$') && ends_item && "*+?".chars().any(|symbol| is_punct(Some(operator), symbol)))
            .then(|| (Part::Repetition { bytes: bytes_of(&trees[..3]), parts: self.sequence(&group.stream()) }, 3))
    }

    fn item(&mut self, trees: &[TokenTree]) -> Option<(Part, usize)> {
        let is_prefix = |at: usize| match &trees[at] {
            TokenTree::Group(group) => group.delimiter() != Delimiter::Brace,
            TokenTree::Ident(word) => {
                word == "pub"
                    || word == "unsafe"
                    || (word == "const" && ["fn", "unsafe"].iter().any(|next| is_word(trees.get(at + 1), next)))
            }
            tree => is_punct(Some(tree), '#'),
        };
        let start = (0..trees.len()).find(|&at| !is_prefix(at))?;
        let keyword = *ITEM_KEYWORDS.iter().find(|keyword| is_word(trees.get(start), keyword))?;
        let has_value = matches!(keyword, "type" | "const" | "static");
        let end =
            (start..trees.len()).find(|&at| is_punct(trees.get(at), ';') || (is_body(&trees[at..]) && !has_value))?;
        // A fragment such as `$body` may end the item early.
        let follows_fragment =
            |at: usize| is_punct(trees.get(at - 2), '$') || is_punct(trees.get(at.wrapping_sub(3)), '$');
        if (start + 2..end).any(|at| follows_fragment(at) && may_start_item(&trees[at..])) {
            return None;
        }
        if trees[..start].iter().any(marks_test) {
            return Some((Part::Test(bytes_of(&trees[..=end])), end + 1));
        }
        let members = match &trees[end] {
            TokenTree::Group(body) if matches!(keyword, "impl" | "trait" | "mod") => self.sequence(&body.stream()),
            _ => Vec::new(),
        };
        let key = trees[start + usize::from(keyword != "impl")].span().byte_range().start;
        self.keys.insert(key);
        Some((Part::Item { key, bytes: bytes_of(&trees[..=end]), members }, end + 1))
    }
}

impl Loader<'_> {
    /// Lets the nodes that a call just made, from `first` on, be cut one by one where the template allows.
    pub(super) fn loosen(&mut self, call: NodeId, definition: NodeId, first: usize) {
        let (program, node) = (&self.program, &self.program[definition]);
        let Some(syntax) = node.as_macro().filter(|_| node.bytes.is_some() && !node.is_fixed) else {
            return;
        };
        let (file, outline) = (node.file, syntax.outline.get_or_init(|| Outline::of(&syntax.body)));
        let keyed = outline.keyed(program, file, first);
        self.tie(keyed, self.call(call).place == Place::Code);
    }

    /// Lets the `items` that a call lists be cut one by one, unless it makes more than those, such as their count.
    pub(super) fn loosen_arguments(&mut self, call: NodeId, items: &TokenStream, first: usize) {
        let (program, node) = (&self.program, &self.program[call]);
        let Some(bytes) = node.bytes.as_ref().filter(|_| !node.is_fixed) else {
            return;
        };
        let is_listed = |&made: &NodeId| {
            let place = program.sources.extent(program[made].span, program[made].span);
            place.is_some_and(|place| place.file == node.file && bytes.contains(&place.bytes.start))
        };
        if node.children.iter().all(is_listed) {
            let outline = Outline::of_items(items);
            self.tie(outline.keyed(program, node.file, first), false);
            self.call_mut(call).outline = Some(outline);
        }
    }

    fn tie(&mut self, keyed: Vec<(NodeId, TemplatePart)>, is_fixed: bool) {
        for (made, part) in keyed {
            (self.program[made].template, self.program[made].is_fixed) = (Some(part), is_fixed);
        }
    }
}

/// Tells whether nothing is left of `parts`. rustc refuses a repetition of nothing, so such a one goes too.
fn cut(parts: &[Part], is_dead: &impl Fn(usize) -> bool, cuts: &mut Vec<Range<usize>>) -> bool {
    let mut is_emptied = true;
    for part in parts {
        match part {
            Part::Item { key, bytes, .. } if is_dead(*key) => cuts.push(bytes.clone()),
            Part::Test(bytes) => cuts.push(bytes.clone()),
            Part::Item { members, .. } => {
                cut(members, is_dead, cuts);
                is_emptied = false;
            }
            Part::Repetition { bytes, parts } if cut(parts, is_dead, cuts) => cuts.push(bytes.clone()),
            _ => is_emptied = false,
        }
    }
    is_emptied
}

fn may_start_item(trees: &[TokenTree]) -> bool {
    let is_call = matches!(trees, [TokenTree::Ident(_), bang, ..] if is_punct(Some(bang), '!'));
    is_call
        || is_punct(trees.first(), '#')
        || ITEM_KEYWORDS.iter().chain(&["pub", "unsafe", "use"]).any(|word| is_word(trees.first(), word))
}

fn marks_test(attribute: &TokenTree) -> bool {
    matches!(&*attribute.to_string().replace(' ', ""), "[test]" | "[cfg(test)]")
}

/// Whether the trees start with braces that end an item, unlike those of `Matrix<{ N + 1 }>`.
fn is_body(trees: &[TokenTree]) -> bool {
    is_braced(&trees[0]) && !is_punct(trees.get(1), '>') && !is_punct(trees.get(1), ',')
}

fn is_braced(tree: &TokenTree) -> bool {
    matches!(tree, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

pub(super) fn bytes_of(trees: &[TokenTree]) -> Range<usize> {
    trees[0].span().byte_range().start..trees[trees.len() - 1].span().byte_range().end
}
