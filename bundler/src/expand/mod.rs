//! Expands macro calls, for analysis: the bundle keeps the calls, and needs to know what they make and use.
//!
//! Calls that stand for items are expanded when their crate is loaded. Calls inside code wait until they are reached.

mod assembled;
mod builtin;
mod fragment;
mod hygiene;
mod loosen;
mod matcher;
mod outline;
mod rules;
mod select;
mod transcriber;
mod written_out;

pub use assembled::AssembledOption;
pub use builtin::Substitute;
pub use outline::{Cut, Outline};
use proc_macro2::TokenStream;
use rules::Home;
pub use rules::Rules;
use rustc_hash::FxHashSet;
use syn::{
    parse::{Parse, ParseStream, Parser},
    visit::Visit,
};

use crate::{
    Error,
    load::{Body, Context, Loader},
    program::{Call, CallState, Kind, Namespace, NodeId, Place},
    resolve::{Memo, Missing, Resolver},
    source::tokens::{any_position, is_word},
};

/// rustc's default.
const RECURSION_LIMIT: usize = 128;
/// For one call.
const TOKEN_LIMIT: usize = 1_000_000;

/// The calls of the crate being loaded that have not been expanded yet.
#[derive(Default)]
pub struct Backlog {
    pub calls: Vec<NodeId>,
    /// Calls in statement position, which matter even in unused code if they make an impl.
    pub statements: Vec<NodeId>,
    /// The definitions that were scanned whole for an outermost call, because no rule was seen to match.
    scanned: FxHashSet<(NodeId, NodeId)>,
}

impl Loader<'_> {
    /// Expands in rounds, since one call may define or import the macro of another.
    pub fn expand_backlog(&mut self) -> Result<(), Error> {
        let mut waiting = Vec::new();
        loop {
            waiting.extend(self.take_backlog());
            let mut memo = Memo::default();
            let (mut stack, mut has_progressed): (Vec<NodeId>, bool) = (waiting.drain(..).rev().collect(), false);
            while let Some(call) = stack.pop() {
                let definitions = self.definitions(call, &mut memo)?;
                if definitions.is_empty() && !builtin::makes_items(self.call(call)) {
                    waiting.push(call);
                    continue;
                }
                self.expand_with(call, &definitions)?;
                stack.extend(self.take_backlog().into_iter().rev());
                has_progressed = true;
            }
            if !has_progressed {
                return waiting.into_iter().try_for_each(|call| self.expand_with(call, &[]));
            }
        }
    }

    /// Expands a call in reached code. Whatever it makes is reached too.
    pub fn expand(&mut self, call: NodeId, memo: &mut Memo) -> Result<(), Error> {
        let definitions = self.definitions(call, memo)?;
        self.expand_with(call, &definitions)?;
        self.backlog.calls.clear();
        self.backlog.statements.clear();
        Ok(())
    }

    fn call(&self, node: NodeId) -> &Call {
        self.program[node].as_call().expect("only calls are expanded")
    }

    fn call_mut(&mut self, node: NodeId) -> &mut Call {
        let Kind::Call(call) = &mut self.program[node].kind else { unreachable!("only calls are expanded") };
        call
    }

    fn take_backlog(&mut self) -> Vec<NodeId> {
        let mut calls = std::mem::take(&mut self.backlog.calls);
        let statements = std::mem::take(&mut self.backlog.statements);
        calls.extend(statements.into_iter().filter(|&call| self.may_make_impl(call)));
        calls.sort();
        calls
    }

    fn may_make_impl(&self, call: NodeId) -> bool {
        let program = &self.program;
        let has_impl = |tokens: &TokenStream| any_position(tokens, &mut |trees| is_word(trees.first(), "impl"));
        let holder = program.ancestors(call).find(|&node| program[node].as_call().is_none());
        let definitions = Resolver::new(program, &mut Memo::default()).textual(call, self.call(call).path.last());
        holder.is_some_and(|holder| program[holder].name.as_deref() == Some("_"))
            || definitions
                .iter()
                .filter_map(|&definition| program[definition].as_macro())
                .any(|definition| has_impl(&definition.body))
    }

    /// The macros that a call may mean: more than one only under `cfg`s that the site settles.
    fn definitions(&mut self, call: NodeId, memo: &mut Memo) -> Result<Vec<NodeId>, Error> {
        loop {
            let node = &self.program[call];
            match Resolver::new(&self.program, memo).path(call, node.scope, &self.call(call).path, Namespace::Macro) {
                Ok(found) => {
                    return Ok(found.nodes().filter(|&node| self.program[node].as_macro().is_some()).collect());
                }
                Err(Missing(krate)) => self.load_crate(krate)?,
            }
        }
    }

    fn expand_with(&mut self, call: NodeId, definitions: &[NodeId]) -> Result<(), Error> {
        self.call_mut(call).state = CallState::Expanded;
        if definitions.is_empty() {
            return self.expand_builtin(call);
        }
        let outer = &self.call(call).context;
        let context =
            Context { is_written: false, is_fixed: true, expansions: outer.expansions + 1, ..outer.inside(call) };
        for &definition in definitions {
            let expansion = self.apply(definition, call)?;
            if let (Some((_, tokens)), [_]) = (&expansion, definitions)
                && self.must_write_out(call, definition, tokens)
            {
                return self.write_out(call, tokens);
            }
            expansion.iter().for_each(|(_, tokens)| self.note_assembled_options(call, tokens));
            let first = self.program.nodes_from(0).len();
            let rule = match expansion {
                Some((rule, tokens)) if self.adopt(call, tokens.clone(), 0, &context)? => {
                    self.loosen(call, definition, first);
                    if definitions.len() == 1 && self.rules(definition).is_some_and(Rules::takes_only_items) {
                        self.loosen_arguments(call, &self.call(call).arguments.clone(), first);
                    }
                    Some(rule)
                }
                _ => {
                    self.scan_definition(call, definition, &context)?;
                    None
                }
            };
            self.call_mut(call).matched.push((definition, rule));
        }
        Ok(())
    }

    fn rules(&self, definition: NodeId) -> Option<&Rules> {
        let syntax = self.program[definition].as_macro()?;
        let krate = self.program.crate_of(definition);
        // The definition's text has been moved to the bundle's edition already.
        let home = Home { krate, edition: self.edition, has_local_inner_macros: syntax.has_local_inner_macros };
        syntax.rules.get_or_init(|| Rules::parse(&syntax.body, home)).as_ref()
    }

    fn apply(&self, definition: NodeId, node: NodeId) -> Result<Option<(usize, TokenStream)>, Error> {
        let (program, call) = (&self.program, self.call(node));
        let mut budget = TOKEN_LIMIT;
        let expansion = self.rules(definition).and_then(|rules| rules.apply(&call.arguments, &mut budget));
        let limit = program.crates[&call.context.krate].recursion_limit.unwrap_or(RECURSION_LIMIT);
        if budget > 0 && call.context.expansions <= limit {
            return Ok(expansion);
        }
        Err(Error::Unsupported {
            at: program.locate(self.outermost_call(node)),
            cause: format!("the expansion of `{}!` does not end", call.path.last()),
            help: "give the macro a rule that ends its recursion, or raise the crate's `#![recursion_limit]`".into(),
        })
    }

    fn outermost_call(&self, call: NodeId) -> NodeId {
        self.program.ancestors(call).filter(|&node| self.program[node].as_call().is_some()).last().unwrap_or(call)
    }

    /// Loads an expansion as what the call's place demands. `false` if it does not parse as that.
    ///
    /// In a written context, its text starts at the byte `start`.
    fn adopt(&mut self, call: NodeId, tokens: TokenStream, start: usize, context: &Context) -> Result<bool, Error> {
        let loaded = match self.call(call).place {
            Place::Items => many.parse2(tokens).map(|items| self.items(&items, start, context)),
            Place::TraitMembers => many.parse2(tokens).map(|members| self.trait_members(&members, start, context)),
            Place::ImplMembers => many.parse2(tokens).map(|members| self.impl_members(&members, start, context)),
            Place::ExternItems => many.parse2(tokens).map(|items| self.extern_items(&items, start, context)),
            Place::Code => syn::Block::parse_within.parse2(tokens).map(|statements| {
                Body::read(self, call, context, |body| {
                    statements.iter().for_each(|statement| body.visit_stmt(statement))
                })
            }),
            Place::Type => syn::parse2(tokens).map(|ty| Body::read(self, call, context, |body| body.visit_type(&ty))),
            Place::Pattern => syn::Pat::parse_multi_with_leading_vert
                .parse2(tokens)
                .map(|pattern| Body::read(self, call, context, |body| body.visit_pat(&pattern))),
        };
        loaded.map_or(Ok(false), |loaded| loaded.map(|()| true))
    }

    /// Keeps all that any rule mentions.
    fn scan_definition(&mut self, call: NodeId, definition: NodeId, context: &Context) -> Result<(), Error> {
        self.make_opaque(call)?;
        let Some(syntax) = self.program[definition].as_macro() else {
            return Ok(());
        };
        let tokens = written_out::with_crate_markers(&syntax.body, self.program.crate_of(definition));
        if self.backlog.scanned.insert((definition, self.outermost_call(call))) {
            Body::read(self, call, context, |body| body.unparsed(&tokens))?;
        }
        Ok(())
    }

    fn make_opaque(&mut self, node: NodeId) -> Result<(), Error> {
        let call = self.call_mut(node);
        call.state = CallState::Opaque;
        let (arguments, place) = (call.arguments.clone(), call.place);
        let context = Context { is_written: false, ..call.context.clone() };
        if place == Place::Items {
            self.bind_guesses(node, &arguments);
        }
        Body::read(self, node, &context, |body| body.unparsed(&arguments))
    }
}

fn many<T: Parse>(input: ParseStream) -> syn::Result<Vec<T>> {
    std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
}
