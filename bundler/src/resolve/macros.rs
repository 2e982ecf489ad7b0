//! Macro names, which are looked up by their place in the text before anything else.

use super::{Answer, Found, Missing, Resolver, Step, Target};
use crate::program::{Extern, Name, Namespace, NodeId, ScopeId};

impl Resolver<'_> {
    /// The `macro_rules` definitions that `from` sees, latest first, up to the first that no `cfg` can remove.
    pub fn textual(&self, from: NodeId, name: &Name) -> Vec<NodeId> {
        let program = self.program;
        let mut visible = Vec::new();
        for scope in program.enclosing(program[from].scope) {
            let defined = program.textual_macros.get(&(scope, name.clone())).into_iter().flatten();
            visible.extend(defined.filter(|&&definition| program.precedes(definition, from)));
        }
        visible.sort_by(|&a, &b| program.precedes(a, b).cmp(&program.precedes(b, a)));
        let is_certain = |&definition: &NodeId| {
            let mut apart =
                program.ancestors(definition).take_while(|&node| !program.ancestors(from).any(|shared| shared == node));
            !program[definition].is_conditional || apart.all(|node| program[node].conditions.is_empty())
        };
        visible.truncate(visible.iter().position(is_certain).map_or(visible.len(), |last| last + 1));
        visible
    }

    pub(super) fn macro_name(&mut self, from: NodeId, scope: ScopeId, name: &Name) -> Answer {
        let textual = self.textual(from, name);
        let mut found = Found {
            targets: textual.iter().copied().map(Target::Node).collect(),
            steps: textual.iter().copied().map(Step::Textual).collect(),
            is_certain: textual.last().is_some_and(|&last| !self.program[last].is_conditional),
        };
        if !found.is_certain {
            found.merge(&self.lexical(scope, name, Namespace::Macro, false)?);
        }
        // A foreign import such as `std::cmp::max` is seldom a macro, and must not hide one.
        if found.nodes().next().is_none() {
            found.merge(&self.macro_use_prelude(scope, name)?);
        }
        Ok(found)
    }

    fn macro_use_prelude(&mut self, scope: ScopeId, name: &Name) -> Answer {
        let program = self.program;
        let mut found = Found::default();
        let imported = program.crates[&program[scope].krate].macro_uses.iter().rev();
        for (target, _) in imported.filter(|(_, listed)| listed.is_empty() || listed.contains(name)) {
            match *target {
                Extern::Bundled(krate) => {
                    let exported =
                        self.in_scope(program.crates.get(&krate).ok_or(Missing(krate))?.root, name, Namespace::Macro)?;
                    if exported.nodes().next().is_some() {
                        found.merge(&exported);
                        let module = program.module_of(scope);
                        found.steps.extend(exported.nodes().map(|definition| Step::MacroUse { module, definition }));
                        return Ok(found);
                    }
                }
                Extern::Provided(krate) => found.steps.push(Step::LinksMacros(krate)),
                Extern::Standard(_) => {}
            }
        }
        if !found.steps.is_empty() {
            found.add(Target::Foreign(name.clone()));
        }
        Ok(found)
    }
}
