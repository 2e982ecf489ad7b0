//! Searches that build an answer move by move. Both take the same description of a problem.

mod beam;
mod bounded_queue;
mod chokudai;
mod seen;
#[cfg(test)]
mod tests;
mod tour;

pub use beam::BeamSearch;
pub use chokudai::ChokudaiSearch;

/// A position that can list its moves and make one.
pub trait SearchState {
	/// A move. Keep it small; for [`Undo`] it must hold all that taking it back needs.
	type Action: Copy;

	/// Pushes one [`Step`] for each move from here, and leaves the state as it found it.
	fn expand(&mut self, steps: &mut Vec<Step<Self::Action>>);

	/// Makes a move that `expand` listed.
	fn apply(&mut self, action: Self::Action);
}

/// A state that can take a move back, and so need never be copied.
pub trait Undo: SearchState {
	/// Law: `apply(action)` and then `undo(action)` changes nothing.
	fn undo(&mut self, action: Self::Action);
}

/// A move, and what is known of the state after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<A> {
	/// The move.
	pub action: A,
	/// The whole cost of the new state, not the change. Lower is better, so negate a score.
	pub cost: i64,
	/// Of states with one hash at one depth, the cheapest is kept. `None` is unlike all others.
	pub hash: Option<u64>,
	/// Whether the new state solves the problem. Always false with a fixed number of turns.
	pub is_goal: bool,
}

impl<A> Step<A> {
	/// A step with no hash, to a state that is not a goal.
	#[inline]
	pub fn new(action: A, cost: i64) -> Self {
		Self { action, cost, hash: None, is_goal: false }
	}

	/// Names the new state, so that duplicates do not crowd others out.
	#[inline]
	#[must_use]
	pub fn hash(mut self, hash: u64) -> Self {
		self.hash = Some(hash);
		self
	}

	/// Says whether the new state is a goal.
	#[inline]
	#[must_use]
	pub fn goal(mut self, is_goal: bool) -> Self {
		self.is_goal = is_goal;
		self
	}
}

/// The best moves that a search found: the fewest that reach a goal, or, with no goal in sight,
/// the most that could be made. Among as many moves, the lowest cost wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<A> {
	/// The moves from the start, at least one.
	pub actions: Vec<A>,
	/// The cost of the last step.
	pub cost: i64,
	/// Whether the last step reaches a goal.
	pub is_goal: bool,
}

impl<A> Route<A> {
	fn ending_with(mut actions: Vec<A>, last: Step<A>) -> Self {
		actions.push(last.action);
		Self { actions, cost: last.cost, is_goal: last.is_goal }
	}
}
