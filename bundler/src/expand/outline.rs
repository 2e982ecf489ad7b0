//! The items and members that a macro's templates spell out in full, which can be cut from the definition.
//!
//! One call may make a dozen impls with a dozen methods each. A part that no call needs goes from all of them.
//! The arguments of a call that only lists items, such as `thread_local!`, are cut in the same way.

use std::ops::Range;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    program::{NodeId, Program, TemplatePart},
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

pub enum Cut {
    Remove(Range<usize>),
    /// The part that starts here must stay, under a `cfg` that is false.
    Disable(usize),
}

/// Where in a rule the tokens stand.
#[derive(Clone, Copy)]
struct Nesting<'p> {
    /// In how many repetitions the pattern binds each variable.
    variables: &'p FxHashMap<String, usize>,
    repetitions: usize,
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
        /// Where it names a variable that repeats. rustc refuses a repetition without one.
        drivers: Vec<usize>,
    },
    Test(Range<usize>),
    Other,
}

impl Outline {
    pub(super) fn of(body: &TokenStream) -> Self {
        let mut outline = Self::default();
        let groups = body
            .clone()
            .into_iter()
            .filter_map(|tree| if let TokenTree::Group(group) = tree { Some(group) } else { None });
        for rule in Vec::from_iter(groups).chunks_exact(2) {
            let mut variables = FxHashMap::default();
            each_variable(&rule[0].stream(), 0, &mut |name, depth| variables.extend([(name.to_string(), depth)]));
            let parts = outline.sequence(&rule[1].stream(), Nesting { variables: &variables, repetitions: 0 });
            outline.parts.extend(parts);
        }
        outline
    }

    pub(super) fn of_items(items: &TokenStream) -> Self {
        let mut outline = Self::default();
        outline.parts = outline.sequence(items, Nesting { variables: &FxHashMap::default(), repetitions: 0 });
        outline
    }

    /// What takes out the parts whose keys are dead.
    pub fn cuts(&self, is_dead: &impl Fn(usize) -> bool) -> Vec<Cut> {
        let mut cuts = Vec::new();
        cut(&self.parts, is_dead, &mut cuts);
        cuts
    }

    /// The nodes, from `first` on, that were made from a part. The outline is of text in `file`.
    pub(super) fn keyed(&self, program: &Program, file: FileId, first: usize) -> Vec<(NodeId, TemplatePart)> {
        let key = |made: NodeId| {
            let key = Some(program[made].span.byte_range().start).filter(|key| self.keys.contains(key))?;
            (program.sources.file_of(program[made].span) == Some(file)).then_some((made, (file, key)))
        };
        program.nodes_from(first).filter_map(key).collect()
    }

    fn sequence(&mut self, tokens: &TokenStream, nesting: Nesting) -> Vec<Part> {
        let trees: Vec<TokenTree> = tokens.clone().into_iter().collect();
        let (mut parts, mut rest) = (Vec::new(), &trees[..]);
        while !rest.is_empty() {
            let (part, length) =
                self.repetition(rest, nesting).or_else(|| self.item(rest, nesting)).unwrap_or_else(|| {
                    let end = (0..rest.len()).find(|&at| is_punct(rest.get(at), ';') || is_body(&rest[at..]));
                    (Part::Other, end.map_or(rest.len(), |end| end + 1))
                });
            parts.push(part);
            rest = &rest[length..];
        }
        parts
    }

    fn repetition(&mut self, trees: &[TokenTree], outer: Nesting) -> Option<(Part, usize)> {
        let [dollar, TokenTree::Group(group), operator, ..] = trees else {
            return None;
        };
        let ends_item =
            group.stream().into_iter().last().is_some_and(|last| is_punct(Some(&last), ';') || is_braced(&last));
        if !(is_punct(Some(dollar), '$') && ends_item && "*+?".chars().any(|symbol| is_punct(Some(operator), symbol))) {
            return None;
        }
        let (nesting, mut drivers) = (Nesting { repetitions: outer.repetitions + 1, ..outer }, Vec::new());
        each_variable(&group.stream(), 0, &mut |name, _| {
            let repeats = nesting.variables.get(&name.to_string()).is_some_and(|&depth| depth >= nesting.repetitions);
            drivers.extend(repeats.then(|| name.span().byte_range().start));
        });
        let parts = self.sequence(&group.stream(), nesting);
        Some((Part::Repetition { bytes: bytes_of(&trees[..3]), parts, drivers }, 3))
    }

    fn item(&mut self, trees: &[TokenTree], nesting: Nesting) -> Option<(Part, usize)> {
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
            TokenTree::Group(body) if matches!(keyword, "impl" | "trait" | "mod") => {
                self.sequence(&body.stream(), nesting)
            }
            _ => Vec::new(),
        };
        let key = trees[start + usize::from(keyword != "impl")].span().byte_range().start;
        self.keys.insert(key);
        Some((Part::Item { key, bytes: bytes_of(&trees[..=end]), members }, end + 1))
    }
}

/// Tells whether nothing is left of `parts`. rustc refuses a repetition of nothing, so such a one goes too.
fn cut(parts: &[Part], is_dead: &impl Fn(usize) -> bool, cuts: &mut Vec<Cut>) -> bool {
    let mut is_emptied = true;
    for part in parts {
        match part {
            Part::Item { key, bytes, .. } if is_dead(*key) => cuts.push(Cut::Remove(bytes.clone())),
            Part::Test(bytes) => cuts.push(Cut::Remove(bytes.clone())),
            Part::Item { members, .. } => {
                cut(members, is_dead, cuts);
                is_emptied = false;
            }
            Part::Repetition { bytes, parts, drivers } => {
                let mut inner = Vec::new();
                if cut(parts, is_dead, &mut inner) {
                    cuts.push(Cut::Remove(bytes.clone()));
                    continue;
                }
                is_emptied = false;
                let is_removed = |at| inner.iter().any(|cut| matches!(cut, Cut::Remove(bytes) if bytes.contains(at)));
                if drivers.iter().all(is_removed) { disable(parts, is_dead, cuts) } else { cuts.append(&mut inner) }
            }
            Part::Other => is_emptied = false,
        }
    }
    is_emptied
}

fn disable(parts: &[Part], is_dead: &impl Fn(usize) -> bool, cuts: &mut Vec<Cut>) {
    for part in parts {
        match part {
            Part::Item { key, bytes, .. } if is_dead(*key) => cuts.push(Cut::Disable(bytes.start)),
            Part::Item { members: parts, .. } | Part::Repetition { parts, .. } => disable(parts, is_dead, cuts),
            Part::Test(_) | Part::Other => {}
        }
    }
}

/// Visits each `$name`, with the number of repetitions around it.
fn each_variable(tokens: &TokenStream, depth: usize, visit: &mut impl FnMut(&Ident, usize)) {
    let mut follows_dollar = false;
    for tree in tokens.clone() {
        match &tree {
            TokenTree::Ident(name) if follows_dollar => visit(name, depth),
            TokenTree::Group(group) => each_variable(&group.stream(), depth + usize::from(follows_dollar), visit),
            _ => {}
        }
        follows_dollar = is_punct(Some(&tree), '$');
    }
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
