//! Matches a call's arguments against a rule's pattern.

use proc_macro2::TokenTree;

use super::rules::{Piece, Repeat};
use crate::{program::Name, source::tokens::token_width};

pub type Captures = Vec<(Name, Capture)>;

pub enum Capture {
    One(Vec<TokenTree>),
    /// One for each round of a repetition.
    Many(Vec<Capture>),
}

pub fn captures(pattern: &[Piece], trees: &[TokenTree]) -> Option<Captures> {
    let mut captures = Captures::new();
    sequence(pattern, trees, &mut captures)?.is_empty().then_some(captures)
}

/// Returns the trees that are left.
fn sequence<'t>(pattern: &[Piece], mut trees: &'t [TokenTree], captures: &mut Captures) -> Option<&'t [TokenTree]> {
    for piece in pattern {
        trees = match piece {
            Piece::Token(token) => after_token(token, trees)?,
            Piece::Group(delimiter, _, inner) => {
                let (TokenTree::Group(group), rest) = trees.split_first()? else {
                    return None;
                };
                (group.delimiter() == *delimiter).then_some(())?;
                captures.extend(self::captures(inner, &group.stream().into_iter().collect::<Vec<_>>())?);
                rest
            }
            Piece::Variable(_, name, fragment) => {
                let fragment = (*fragment)?;
                let (matched, rest) = trees.split_at_checked(fragment.length(trees)?)?;
                captures.push((name.clone(), Capture::One(fragment.capture(matched))));
                rest
            }
            Piece::Repeat(repeat) => repetition(repeat, trees, captures)?,
        };
    }
    Some(trees)
}

/// Greedy: where a shorter match would do as well, rustc calls the macro ambiguous.
fn repetition<'t>(repeat: &Repeat, mut trees: &'t [TokenTree], captures: &mut Captures) -> Option<&'t [TokenTree]> {
    let mut columns: Vec<Vec<Capture>> = repeat.names.iter().map(|_| Vec::new()).collect();
    let mut rounds = 0;
    while rounds == 0 || repeat.operator != '?' {
        let start = if rounds == 0 || repeat.separator.is_empty() {
            Some(trees)
        } else {
            after_token(&repeat.separator, trees)
        };
        let mut round = Captures::new();
        let rest = start.and_then(|start| sequence(&repeat.pieces, start, &mut round));
        let Some(rest) = rest.filter(|rest| rest.len() < trees.len()) else {
            break;
        };
        // Captures come in the pattern's order, as the names do.
        columns.iter_mut().zip(round).for_each(|(column, (_, capture))| column.push(capture));
        (trees, rounds) = (rest, rounds + 1);
    }
    captures.extend(repeat.names.iter().cloned().zip(columns.into_iter().map(Capture::Many)));
    (rounds > 0 || repeat.operator != '+').then_some(trees)
}

fn after_token<'t>(token: &[TokenTree], trees: &'t [TokenTree]) -> Option<&'t [TokenTree]> {
    let is_same = |pair: (&TokenTree, &TokenTree)| match pair {
        (TokenTree::Ident(a), TokenTree::Ident(b)) => a == b,
        (TokenTree::Punct(a), TokenTree::Punct(b)) => a.as_char() == b.as_char(),
        (TokenTree::Literal(a), TokenTree::Literal(b)) => a.to_string() == b.to_string(),
        _ => false,
    };
    (token_width(trees) == token.len() && token.iter().zip(trees).all(is_same)).then(|| &trees[token.len()..])
}
