//! When impls, and the members of impls and traits, live. Without types, members can only go by name.

use rustc_hash::FxHashMap;

use super::{Clause, Fact, Job, Need, Walk, standard};
use crate::{
    Pruning,
    program::{CallState, Header, Kind, Name, Namespace, NodeId, Path, Program},
    resolve::{Answer, Found, Target},
};

/// Aliases of aliases are followed this far; a cycle among them is a compile error.
const MAX_ALIAS_DEPTH: usize = 32;

impl Walk<'_> {
    /// An impl lives when every bundled type and trait in its header does.
    ///
    /// A crate that the header names is loaded only if `may_load`: once the rest of the header is live.
    pub(super) fn register_impl(&mut self, program: &Program, id: NodeId, may_load: bool) -> Result<(), Need> {
        let Kind::Impl(header) = &program[id].kind else {
            return Ok(());
        };
        let (mut clauses, mut is_complete) = (Vec::new(), true);
        for path in self.awaited_paths(program, id, header) {
            match self.liveness_of(program, id, path, 0) {
                Ok(needed) => clauses.extend(needed),
                Err(missing) if may_load => return Err(missing.into()),
                Err(_) => is_complete = false,
            }
        }
        if is_complete && (header.mentions.len() > 1 || self.is_for_alias(program, id, header)?) {
            self.offer_to_inference(program, id, header)?;
        }
        match &header.trait_path {
            _ if !is_complete => self.when(Job::FinishHeader(id), clauses),
            None => self.when(Job::OfferMembers(id), clauses),
            Some(path) => {
                clauses.extend(self.demand_for_standard_trait(program, id, path)?);
                self.when(Job::Keep(id), clauses);
            }
        }
        Ok(())
    }

    /// Inference can pick a generic argument that nothing names, so the coarser bundles never wait for those.
    fn awaited_paths<'h>(&mut self, program: &Program, id: NodeId, header: &'h Header) -> Vec<&'h Path> {
        if self.expects_inference || self.pruning != Pruning::Members {
            return header.trait_path.iter().chain(&header.head).collect();
        }
        let is_marked =
            |found: Found| found.nodes().any(|node| matches!(program[node].kind, Kind::Trait { has_marker: true }));
        let has_marker = self.trait_of(program, id).is_ok_and(|found| found.is_some_and(is_marked));
        let arguments = header.trait_arguments.iter().filter(|_| !has_marker);
        header.trait_path.iter().chain(&header.mentions).chain(arguments).collect()
    }

    fn is_for_alias(&mut self, program: &Program, id: NodeId, header: &Header) -> Answer<bool> {
        let head = header.head.as_ref().map(|head| self.type_path(program, id, head)).transpose()?;
        Ok(head.is_some_and(|head| head.nodes().any(|node| matches!(program[node].kind, Kind::Alias(_)))))
    }

    /// `Builder::new()` finds the `new` of `impl Builder<Empty>` although nothing names `Empty`.
    fn offer_to_inference(&mut self, program: &Program, id: NodeId, header: &Header) -> Answer<()> {
        let heads = self.heads(program, id)?.unwrap_or_default();
        let of_trait = header.trait_path.as_ref().map(|path| self.liveness_of(program, id, path, 0)).transpose()?;
        for (member, name, _) in named_members(program, id).filter(|_| !heads.is_empty()) {
            let said = heads.iter().map(|&head| Fact::InferredMemberOf(head, name.clone())).collect();
            self.when(Job::Keep(member), [of_trait.clone().unwrap_or_default(), vec![said]].concat());
        }
        Ok(())
    }

    /// The members that the traits in `found` declare under `name`.
    fn declarations(&mut self, program: &Program, found: &Found, name: &Name) -> Vec<NodeId> {
        let index = |owner: NodeId| {
            let mut by_name: FxHashMap<Name, Vec<NodeId>> = FxHashMap::default();
            named_members(program, owner)
                .for_each(|(member, name, _)| by_name.entry(name.clone()).or_default().push(member));
            by_name
        };
        let declared = |owner| self.trait_members.entry(owner).or_insert_with(|| index(owner)).get(name).cloned();
        found.nodes().filter_map(declared).flatten().collect()
    }

    fn type_path(&mut self, program: &Program, from: NodeId, path: &Path) -> Answer {
        self.resolver(program).path(from, program[from].scope, path, Namespace::Type)
    }

    /// What must be live for values of the type at `path` to exist.
    fn liveness_of(&mut self, program: &Program, from: NodeId, path: &Path, depth: usize) -> Answer<Vec<Clause>> {
        let found = self.type_path(program, from, path)?;
        let nodes: Vec<NodeId> = found.nodes().collect();
        if nodes.is_empty() || nodes.len() < found.targets.len() {
            return Ok(Vec::new());
        }
        if nodes.iter().all(|&node| matches!(program[node].kind, Kind::Type { .. } | Kind::Trait { .. })) {
            return Ok(vec![nodes.into_iter().map(Fact::Live).collect()]);
        }
        let mut clauses = Vec::new();
        if let (&[alias], Kind::Alias(header)) = (&nodes[..], &program[nodes[0]].kind) {
            for path in header.mentions.iter().filter(|_| depth < MAX_ALIAS_DEPTH) {
                clauses.extend(self.liveness_of(program, alias, path, depth + 1)?);
            }
        }
        Ok(clauses)
    }

    /// An impl of `Div` is of no use until live code divides, calls `div` or names the trait.
    fn demand_for_standard_trait(&mut self, program: &Program, id: NodeId, path: &Path) -> Answer<Option<Clause>> {
        let found = self.type_path(program, id, path)?;
        let ([Target::Foreign(name)], Pruning::Members) = (&found.targets[..], self.pruning) else {
            return Ok(None);
        };
        Ok(standard::methods_needing_impl(name).map(|methods| {
            let said = methods.into_iter().flat_map(|method| said(&method.into(), true));
            said.chain([Fact::Foreign(name.clone()), Fact::UnseenCode]).collect()
        }))
    }

    /// The bundled types or traits that `Node::member` looks into. `None` if that is not known.
    pub(super) fn heads(&mut self, program: &Program, node: NodeId) -> Answer<Option<Vec<NodeId>>> {
        let (mut heads, mut open) = (Vec::new(), vec![(node, 0)]);
        while let Some((node, depth)) = open.pop() {
            let path = match &program[node].kind {
                Kind::Type { .. } | Kind::Trait { .. } => {
                    heads.push(node);
                    continue;
                }
                Kind::Alias(header) | Kind::Impl(header) if depth < MAX_ALIAS_DEPTH => header.head.as_ref(),
                _ => None,
            };
            let Some(path) = path else { return Ok(None) };
            let found = self.type_path(program, node, path)?;
            if found.targets.iter().any(|target| matches!(target, Target::Member { .. })) {
                return Ok(None);
            }
            open.extend(found.nodes().map(|node| (node, depth + 1)));
        }
        Ok(Some(heads))
    }

    pub(super) fn offer_inherent_members(&mut self, program: &Program, id: NodeId) -> Result<(), Need> {
        if self.pruning != Pruning::Members {
            self.keep(program, id);
            return Ok(());
        }
        let heads = self.heads(program, id)?;
        if known_members(program, id).is_none() {
            self.keep(program, id);
        }
        for (member, name, has_receiver) in named_members(program, id) {
            let mut clause = said(name, has_receiver);
            if let Some(heads) = &heads {
                clause.retain(|fact| !matches!(fact, Fact::TraitMember(_)));
                clause.extend(heads.iter().map(|&head| Fact::MemberOf(head, name.clone())));
            }
            self.when(Job::Keep(member), vec![clause]);
        }
        Ok(())
    }

    pub(super) fn offer_trait_members(&mut self, program: &Program, id: NodeId) {
        for (member, name, has_receiver) in named_members(program, id) {
            self.when(Job::Keep(member), vec![said(name, has_receiver)]);
        }
    }

    /// A member of a trait's impl lives with the trait's own. Of a foreign trait, any may be called.
    pub(super) fn offer_overrides(&mut self, program: &Program, id: NodeId) -> Result<(), Need> {
        let Some(found) = self.trait_of(program, id)? else {
            return Ok(());
        };
        let is_foreign = found.nodes().count() < found.targets.len();

        for (member, name, _) in named_members(program, id) {
            let clause: Clause = self.declarations(program, &found, name).into_iter().map(Fact::Live).collect();
            self.when(Job::Keep(member), if is_foreign || clause.is_empty() { Vec::new() } else { vec![clause] });
        }
        if known_members(program, id).is_none() {
            found.nodes().flat_map(|owner| program.members(owner)).for_each(|declared| self.keep(program, declared));
        }
        Ok(())
    }

    /// A member that cannot be cut from its impl needs the trait to declare it.
    pub(super) fn keep_declaration(&mut self, program: &Program, member: NodeId) -> Result<(), Need> {
        let Some(found) = program.owner(member).map(|owner| self.trait_of(program, owner)).transpose()?.flatten()
        else {
            return Ok(());
        };
        if let Some(name) = &program[member].name {
            self.declarations(program, &found, name).into_iter().for_each(|declared| self.keep(program, declared));
        }
        Ok(())
    }

    fn trait_of(&mut self, program: &Program, id: NodeId) -> Answer<Option<Found>> {
        let header: Option<&Header> = if let Kind::Impl(header) = &program[id].kind { Some(header) } else { None };
        header.and_then(|header| header.trait_path.as_ref()).map(|path| self.type_path(program, id, path)).transpose()
    }
}

/// The ways in which live code can name a member.
fn said(name: &Name, has_receiver: bool) -> Clause {
    let as_method = has_receiver.then(|| Fact::Method(name.clone()));
    [Fact::TraitMember(name.clone()), Fact::AnyMember(name.clone())].into_iter().chain(as_method).collect()
}

fn named_members(program: &Program, owner: NodeId) -> impl Iterator<Item = (NodeId, &Name, bool)> {
    program.members(owner).into_iter().filter_map(|member| {
        Some((
            member,
            program[member].name.as_ref()?,
            matches!(program[member].kind, Kind::Member { has_receiver: true }),
        ))
    })
}

/// `None` if something that could not be read may hold more.
pub fn known_members(program: &Program, owner: NodeId) -> Option<Vec<NodeId>> {
    let is_unread = |&child: &NodeId| match &program[child].kind {
        Kind::Call(call) => call.state == CallState::Opaque && call.place != crate::program::Place::Code,
        kind => matches!(kind, Kind::Unknown),
    };
    let is_owner = matches!(program[owner].kind, Kind::Trait { .. } | Kind::Impl(_));
    (is_owner && !program[owner].children.iter().any(is_unread)).then(|| program.members(owner))
}
