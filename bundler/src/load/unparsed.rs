//! Guesses what tokens use and define when they cannot be parsed. When in doubt, it keeps.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Body, Loader, flatten};
use crate::{
    program::{Binding, Namespace, NodeId, Path, Place, Use, name_of},
    source::{
        format_string,
        tokens::{any_position, follows_lone, is_keyword, is_punct},
    },
};

impl Body<'_, '_> {
    pub fn unparsed(&mut self, tokens: &TokenStream) {
        self.add(Use::Unparsed);
        let trees = flatten(tokens);
        let mut at = 0;
        while let Some(tree) = trees.get(at) {
            match tree {
                TokenTree::Group(group) => self.unparsed(&group.stream()),
                TokenTree::Literal(literal) => {
                    if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) {
                        self.format_string(&text);
                    }
                }
                TokenTree::Ident(word) if !is_keyword(&word.to_string()) => at = self.unparsed_path(&trees, at) - 1,
                _ => {}
            }
            at += 1;
        }
    }

    /// Returns the position after the path that starts at `start`, or after the macro call.
    fn unparsed_path(&mut self, trees: &[TokenTree], start: usize) -> usize {
        let has_colons = |at: usize| is_punct(trees.get(at), ':') && is_punct(trees.get(at.wrapping_add(1)), ':');
        let mut path = Path::empty(false, trees[start].span());
        let mut end = start;
        while let Some(TokenTree::Ident(word)) =
            trees.get(end + 2 * usize::from(end > start)).filter(|_| end == start || has_colons(end))
        {
            path.segments.push(name_of(word));
            end += if end == start { 1 } else { 3 };
        }
        if is_punct(trees.get(end), '!')
            && let Some(call) = trees.get(start..end + 2)
            && let Ok(call) = syn::parse2(call.iter().cloned().collect())
        {
            self.call(&call, Place::Code);
            return end + 2;
        }
        self.add(Use::AnyMember(path.last().clone()));
        let is_field_or_method = follows_lone(trees, start, '.');
        if !is_field_or_method {
            path.is_global = has_colons(start.wrapping_sub(2)) && path.segments.len() > 1;
            for &namespace in Namespace::ALL {
                // A variable's name may well be a macro's, too.
                if namespace != Namespace::Macro || path.segments.len() > 1 {
                    self.plain_path(path.clone(), namespace);
                }
            }
        }
        end
    }

    pub(super) fn format_string(&mut self, literal: &syn::LitStr) {
        for name in format_string::names(literal) {
            self.plain_path(Path::single(name.into(), literal.span()), Namespace::Value);
        }
    }
}

impl Loader<'_> {
    /// Binds to `node` every word of `tokens` outside of bodies, since any may be a name that it defines.
    pub fn bind_guesses(&mut self, node: NodeId, tokens: &TokenStream) {
        let scope = self.program[node].scope;
        let is_body =
            |tree: &TokenTree| matches!(tree, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        let outside = flatten(tokens).into_iter().filter(|tree| !is_body(tree)).collect();
        any_position(&outside, &mut |trees| {
            let starts_path = is_punct(trees.get(1), ':') && is_punct(trees.get(2), ':');
            if let TokenTree::Ident(word) = &trees[0]
                && !starts_path
            {
                self.program.bind(
                    scope,
                    name_of(word),
                    Binding { node, namespaces: &[Namespace::Type, Namespace::Value] },
                );
            }
            false
        });
    }
}
