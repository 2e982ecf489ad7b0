//! Finds where writing a macro call out would let a variable catch a name that hygiene kept apart from it.
//!
//! A variable or label of the macro's body is hidden from the call's arguments, and the other way round.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use rustc_hash::FxHashSet;
use syn::{
    Expr, Token,
    parse::Parser,
    punctuated::Punctuated,
    visit::{self, Visit},
};

use crate::{
    program::name_of,
    source::{
        format_string,
        tokens::{follows_lone, is_word},
    },
};

/// A name in the written text that would mean a variable or label from the other side.
pub struct Capture {
    pub name: String,
    pub byte: usize,
}

/// `items` were parsed from `written`, which is `expansion` printed and read again.
pub fn captures(
    expansion: &TokenStream,
    is_argument: impl Fn(Span) -> bool,
    written: &TokenStream,
    items: &[syn::Item],
) -> Vec<Capture> {
    let pairs = words_and_literals(expansion).into_iter().zip(words_and_literals(written));
    let arguments = pairs.filter(|(old, _)| is_argument(*old)).map(|(_, new)| new.byte_range().start).collect();
    let mut search = Search { arguments, locals: Vec::new(), captures: Vec::new() };
    items.iter().for_each(|item| search.visit_item(item));
    search.captures
}

fn words_and_literals(tokens: &TokenStream) -> Vec<Span> {
    let spans = |tree| match tree {
        TokenTree::Group(group) => words_and_literals(&group.stream()),
        TokenTree::Punct(_) => Vec::new(),
        tree => vec![tree.span()],
    };
    tokens.clone().into_iter().flat_map(spans).collect()
}

struct Search {
    /// The bytes at which the call's own tokens start.
    arguments: FxHashSet<usize>,
    /// The variables and labels in scope, innermost last, and whether the call named them.
    locals: Vec<(String, bool)>,
    captures: Vec<Capture>,
}

impl Search {
    fn is_argument(&self, span: Span) -> bool {
        self.arguments.contains(&span.byte_range().start)
    }

    fn declare(&mut self, name: String, span: Span) {
        // In a pattern, such a name is a constant or a variant.
        if !name.starts_with(char::is_uppercase) {
            self.locals.push((name, self.is_argument(span)));
        }
    }

    fn mention(&mut self, name: String, span: Span) {
        let nearest = self.locals.iter().rfind(|(local, _)| *local == name);
        if nearest.is_some_and(|&(_, is_argument)| is_argument != self.is_argument(span)) {
            self.captures.push(Capture { name, byte: span.byte_range().start });
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        visit(self);
        self.locals.truncate(outer);
    }

    fn format_string(&mut self, text: &syn::LitStr) {
        for name in format_string::names(text) {
            self.mention(name, text.span());
        }
    }

    /// Guesses at the arguments of a macro with a syntax of its own.
    fn unparsed(&mut self, tokens: TokenStream) {
        let trees = Vec::from_iter(tokens);
        for (at, tree) in trees.iter().enumerate() {
            let before = |distance: usize| trees.get(at.wrapping_sub(distance));
            match tree {
                TokenTree::Group(group) => self.scoped(|search| search.unparsed(group.stream())),
                TokenTree::Ident(word) if is_word(before(1 + usize::from(is_word(before(1), "mut"))), "let") => {
                    self.declare(variable(word), word.span())
                }
                TokenTree::Ident(word) if !follows_lone(&trees, at, '.') && !follows_lone(&trees, at, '$') => {
                    self.mention(variable(word), word.span())
                }
                _ => {}
            }
        }
    }
}

fn variable(word: &Ident) -> String {
    name_of(word).to_string()
}

impl Visit<'_> for Search {
    fn visit_item(&mut self, item: &syn::Item) {
        self.scoped(|search| visit::visit_item(search, item));
    }

    fn visit_impl_item(&mut self, member: &syn::ImplItem) {
        self.scoped(|search| visit::visit_impl_item(search, member));
    }

    fn visit_trait_item(&mut self, member: &syn::TraitItem) {
        self.scoped(|search| visit::visit_trait_item(search, member));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.scoped(|search| visit::visit_block(search, block));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|search| visit::visit_arm(search, arm));
    }

    fn visit_local(&mut self, local: &syn::Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.visit_pat(&local.pat);
    }

    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        self.declare(variable(&binding.ident), binding.ident.span());
        visit::visit_pat_ident(self, binding);
    }

    fn visit_label(&mut self, label: &syn::Label) {
        self.declare(label.name.to_string(), label.name.ident.span());
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Path(path) => path.path.get_ident().into_iter().for_each(|it| self.mention(variable(it), it.span())),
            Expr::Break(syn::ExprBreak { label: Some(label), .. })
            | Expr::Continue(syn::ExprContinue { label: Some(label), .. }) => {
                self.mention(label.to_string(), label.ident.span());
                visit::visit_expr(self, expression);
            }
            Expr::Let(binding) => {
                self.visit_expr(&binding.expr);
                self.visit_pat(&binding.pat);
            }
            Expr::If(branch) => {
                self.scoped(|search| {
                    search.visit_expr(&branch.cond);
                    search.visit_block(&branch.then_branch);
                });
                branch.else_branch.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
            }
            Expr::ForLoop(repeat) => self.scoped(|search| {
                search.visit_expr(&repeat.expr);
                repeat.label.iter().for_each(|label| search.visit_label(label));
                search.visit_pat(&repeat.pat);
                search.visit_block(&repeat.body);
            }),
            Expr::Block(_) | Expr::Closure(_) | Expr::Loop(_) | Expr::While(_) => {
                self.scoped(|search| visit::visit_expr(search, expression))
            }
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let Ok(arguments) = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(call.tokens.clone()) else {
            return self.scoped(|search| search.unparsed(call.tokens.clone()));
        };
        for argument in &arguments {
            match argument {
                Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => self.format_string(text),
                argument => self.visit_expr(argument),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line of `text` that starts with `/*call*/` stands for tokens of the call.
    fn caught(text: &str) -> Vec<String> {
        let tokens: TokenStream = text.parse().unwrap();
        let is_argument = |span: Span| text.lines().nth(span.start().line - 1).unwrap().starts_with("/*call*/");
        let file: syn::File = syn::parse2(tokens.clone()).unwrap();
        captures(&tokens, is_argument, &tokens, &file.items).into_iter().map(|capture| capture.name).collect()
    }

    #[test]
    fn a_name_is_caught_by_the_nearest_variable_of_the_other_side() {
        for (before, call, after, name) in [
            ("fn f() { let t = 1;", "t()", "}", "t"),
            ("fn f(", "helper", ": u8) { helper() }", "helper"),
            ("fn f() { for i in 0..2 {", "i", "} }", "i"),
            ("fn f() { 'a: loop {", "break 'a", "} }", "'a"),
            ("fn f(t: u8) { println!(", "\"{t:>2}\"", ") }", "t"),
            ("fn f(t: usize) { println!(", "\"{:t$}\"", ", 1) }", "t"),
            ("fn f(t: u8) { vec![", "0..t", "; 2] }", "t"),
            ("macro_rules! m { () => {{ let mut t = 1;", "t", "}} }", "t"),
        ] {
            assert_eq!(caught(&format!("{before}\n/*call*/ {call}\n{after}")), [name], "{before}");
        }
    }

    #[test]
    fn namesakes_that_stay_apart_are_not_caught() {
        for (before, call, after) in [
            ("fn f() { let t =", "t()", "; t }"),
            ("fn f() { { let t = 1; }", "t()", "}"),
            ("fn f(t: u8) {} fn g() {", "t()", "}"),
            ("fn f() { if let Some(t) = x {} else {", "t()", "} }"),
            ("fn f() { for t in", "t()", "{} }"),
            ("fn f(t: u8) { assert!(", "v.all(|t| t > S { t: 1 }.t)", ") }"),
            ("fn f() { match x { None =>", "None", "} }"),
        ] {
            assert_eq!(caught(&format!("{before}\n/*call*/ {call}\n{after}")), [""; 0], "{before}");
        }
    }
}
