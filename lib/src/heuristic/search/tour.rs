use super::{Step, Undo};

/// A move from one of the tour's leaves.
#[derive(Clone, Copy)]
pub(super) struct Candidate<A> {
	/// Leaves are numbered in the order of the tour.
	pub(super) leaf: usize,
	pub(super) step: Step<A>,
}

#[derive(Clone, Copy)]
enum Stop<A> {
	Descend(A),
	Leaf,
	Climb(A),
}

/// The ancestry of a beam as an Euler tour, which one state walks to visit every member.
pub(super) struct Tour<S: Undo> {
	/// Between walks, the state after `trunk`.
	state: S,
	/// The moves that all leaves share.
	trunk: Vec<S::Action>,
	stops: Vec<Stop<S::Action>>,
	spare: Vec<Stop<S::Action>>,
}

impl<S: Undo> Tour<S> {
	pub(super) fn new(state: S) -> Self {
		Self { state, trunk: Vec::new(), stops: vec![Stop::Leaf], spare: Vec::new() }
	}

	/// Appends every move from every leaf.
	pub(super) fn expand(&mut self, candidates: &mut Vec<Candidate<S::Action>>) {
		let mut steps = Vec::new();
		let mut leaf = 0;
		for &stop in &self.stops {
			match stop {
				Stop::Descend(action) => self.state.apply(action),
				Stop::Climb(action) => self.state.undo(action),
				Stop::Leaf => {
					self.state.expand(&mut steps);
					candidates.extend(steps.drain(..).map(|step| Candidate { leaf, step }));
					leaf += 1;
				}
			}
		}
	}

	/// Makes `survivors` the new leaves, and drops the branches that lead to none of them.
	pub(super) fn grow(&mut self, survivors: &mut [Candidate<S::Action>]) {
		survivors.sort_unstable_by_key(|survivor| survivor.leaf);
		let mut survivors = survivors.iter().peekable();
		let grown = &mut self.spare;
		grown.clear();
		let mut leaf = 0;
		for &stop in &self.stops {
			match stop {
				Stop::Leaf => {
					while let Some(child) = survivors.next_if(|child| child.leaf == leaf) {
						let action = child.step.action;
						grown.extend([Stop::Descend(action), Stop::Leaf, Stop::Climb(action)]);
					}
					leaf += 1;
				}
				Stop::Climb(_) if matches!(grown.last(), Some(Stop::Descend(_))) => {
					grown.pop();
				}
				_ => grown.push(stop),
			}
		}
		std::mem::swap(&mut self.stops, &mut self.spare);
		self.extend_trunk();
	}

	/// The moves from the start to a leaf.
	pub(super) fn path_to(&self, leaf: usize) -> Vec<S::Action> {
		let mut path = self.trunk.clone();
		let mut leaves_passed = 0;
		for &stop in &self.stops {
			match stop {
				Stop::Descend(action) => path.push(action),
				Stop::Climb(_) => path.truncate(path.len() - 1),
				Stop::Leaf if leaves_passed == leaf => break,
				Stop::Leaf => leaves_passed += 1,
			}
		}
		path
	}

	/// Makes the moves that all leaves share once and for all.
	fn extend_trunk(&mut self) {
		let is_descent = |stop: &&Stop<S::Action>| matches!(stop, Stop::Descend(_));
		let leaf_depth = self.stops.iter().take_while(is_descent).count();
		// All leaves are equally deep, so this leaves out the way down and the way back up.
		let between_leaves = &self.stops[leaf_depth..self.stops.len() - leaf_depth];
		let (mut depth, mut shared) = (leaf_depth, leaf_depth);
		for stop in between_leaves {
			depth += usize::from(matches!(stop, Stop::Descend(_)));
			depth -= usize::from(matches!(stop, Stop::Climb(_)));
			shared = shared.min(depth);
		}
		self.stops.truncate(self.stops.len() - shared);
		for stop in self.stops.drain(..shared) {
			if let Stop::Descend(action) = stop {
				self.state.apply(action);
				self.trunk.push(action);
			}
		}
	}
}
