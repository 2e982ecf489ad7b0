//! `cfg_select!`, whose arms are loaded as if each stood under a `cfg` of its own.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::outline::bytes_of;
use crate::{
    Error,
    load::{Loader, Truth},
    program::{Call, CallState, Kind, Node, NodeId},
    source::tokens::{is_punct, is_word},
};

struct Arm<'t> {
    predicate: &'t [TokenTree],
    body: &'t [TokenTree],
}

impl Loader<'_> {
    pub(super) fn select(&mut self, node: NodeId) -> Result<(), Error> {
        let context = self.call(node).context.clone();
        let trees: Vec<TokenTree> = self.call(node).arguments.clone().into_iter().collect();
        let Some(arms) = arms(&trees) else {
            return self.make_opaque(node);
        };
        let (mut none_before, mut is_decided) = (Vec::new(), false);
        for arm in arms {
            let truth = match arm.predicate {
                _ if is_decided => Truth::Known(false),
                [wildcard] if is_word(Some(wildcard), "_") => Truth::Known(true),
                predicate => self.program.crates[&context.krate].config.evaluate(&predicate.iter().cloned().collect()),
            };
            match truth {
                Truth::Known(false) => self.disable(context.is_written.then(|| arm.bytes()), &context),
                Truth::Known(true) => {
                    self.load_arm(node, &arm, none_before.clone())?;
                    is_decided = true;
                }
                Truth::Open(condition) => {
                    self.load_arm(node, &arm, [&none_before, std::slice::from_ref(&condition)].concat())?;
                    none_before.push(format!("not({condition})"));
                }
            }
        }
        Ok(())
    }

    /// An arm is a call of its own, so that its conditions reach all that it makes.
    fn load_arm(&mut self, select: NodeId, arm: &Arm, conditions: Vec<String>) -> Result<(), Error> {
        let ((arguments, start), outer) = (arm.contents(), self.call(select));
        let context = outer.context.inside(select);
        let call = Call {
            path: outer.path.clone(),
            arguments: arguments.clone(),
            context: context.clone(),
            state: CallState::Expanded,
            matched: Vec::new(),
            substitute: None,
            outline: None,
            options: Vec::new(),
            ..*outer
        };
        let node = context.node(Kind::Call(Box::new(call)), None, self.program[select].span);
        let node = self.program.add_node(Node { conditions, is_fixed: true, ..node });
        if self.adopt(node, arguments, start, &context.inside(node))? { Ok(()) } else { self.make_opaque(node) }
    }
}

impl Arm<'_> {
    fn bytes(&self) -> Range<usize> {
        bytes_of(self.predicate).start..bytes_of(self.body).end
    }

    /// The body without its braces, and the byte at which that starts.
    fn contents(&self) -> (TokenStream, usize) {
        match self.body {
            [TokenTree::Group(block)] if block.delimiter() == Delimiter::Brace => {
                (block.stream(), block.span_open().byte_range().end)
            }
            body => (body.iter().cloned().collect(), bytes_of(body).start),
        }
    }
}

/// A body may hold commas and need not end with one, so each predicate is found backwards from its arrow.
fn arms(trees: &[TokenTree]) -> Option<Vec<Arm<'_>>> {
    let is_arrow = |&at: &usize| is_punct(trees.get(at), '=') && is_punct(trees.get(at + 1), '>');
    let (mut arms, mut end) = (Vec::new(), trees.len());
    for arrow in (1..trees.len()).rev().filter(is_arrow) {
        let width = match &trees[arrow - 1] {
            _ if is_punct(trees.get(arrow.wrapping_sub(2)), '=') => 3,
            TokenTree::Group(list) if list.delimiter() == Delimiter::Parenthesis => 2,
            _ => 1,
        };
        let body_end = end - usize::from(is_punct(trees[..end].last(), ','));
        let body = trees.get(arrow + 2..body_end).filter(|body| !body.is_empty())?;
        end = arrow.checked_sub(width)?;
        arms.push(Arm { predicate: &trees[end..arrow], body });
    }
    arms.reverse();
    (end == 0).then_some(arms)
}
