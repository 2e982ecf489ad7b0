use super::seen::Seen;
use super::tour::{Candidate, Tour};
use super::{Route, Undo};
use crate::heuristic::Budget;

/// Beam search that never copies a state: it keeps the cheapest `width` states of each depth, and
/// visits them all by making and undoing moves on one.
///
/// A depth costs one `expand` for each state, and one `apply` and `undo` for each edge of their
/// family tree below their last common ancestor.
///
/// ```
/// use algo::heuristic::{BeamSearch, SearchState, Step, Undo};
///
/// /// Reach 100 by adding 1 or doubling. An action is the amount added.
/// struct Number(i64);
///
/// impl SearchState for Number {
///     type Action = i64;
///
///     fn expand(&mut self, steps: &mut Vec<Step<i64>>) {
///         for added in [1, self.0] {
///             let next = self.0 + added;
///             steps.push(Step::new(added, (100 - next).abs()).hash(next as u64).goal(next == 100));
///         }
///     }
///
///     fn apply(&mut self, added: i64) {
///         self.0 += added;
///     }
/// }
///
/// impl Undo for Number {
///     fn undo(&mut self, added: i64) {
///         self.0 -= added;
///     }
/// }
///
/// let route = BeamSearch::new(50, 20).run(Number(1)).unwrap();
/// assert!(route.is_goal);
/// assert_eq!(route.actions, [1, 1, 3, 6, 12, 1, 25, 50]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BeamSearch {
	width: usize,
	max_depth: usize,
	budget: Option<Budget>,
	skips_revisits: bool,
}

impl BeamSearch {
	/// A search of at most `width` states a depth, for at most `max_depth` moves.
	///
	/// # Panics
	/// If `width` is 0.
	#[track_caller]
	pub fn new(width: usize, max_depth: usize) -> Self {
		assert!(width > 0, "a beam needs a width of at least 1");
		Self { width, max_depth, budget: None, skips_revisits: false }
	}

	/// Narrows the beam as needed to reach `max_depth` within `budget`. Once that is over the
	/// width is 1, so the route is still whole.
	#[must_use]
	pub fn within(mut self, budget: Budget) -> Self {
		self.budget = Some(budget);
		self
	}

	/// Also drops a state that was reached as cheaply in fewer moves. Use it when moves can lead
	/// in circles and the turn number does not matter.
	#[must_use]
	pub fn skip_revisits(mut self) -> Self {
		self.skips_revisits = true;
		self
	}

	/// The best route from `start`, or `None` if no move can be made. Stops at the first goal.
	pub fn run<S: Undo>(&self, start: S) -> Option<Route<S::Action>> {
		let mut tour = Tour::new(start);
		let mut seen = Seen::new(self.width.saturating_mul(32), self.skips_revisits);
		let (mut candidates, mut beam) = (Vec::new(), Vec::new());
		for depth in 1..=self.max_depth {
			let began = self.budget.map_or(0.0, |budget| budget.elapsed());
			if depth > 1 {
				tour.grow(&mut beam);
			}
			candidates.clear();
			tour.expand(&mut candidates);
			let goals = candidates.iter().filter(|next| next.step.is_goal);
			if let Some(goal) = goals.min_by_key(|goal| goal.step.cost) {
				return Some(Route::ending_with(tour.path_to(goal.leaf), goal.step));
			}
			let width = self.width_for(depth, beam.len().max(1), began);
			let survivors = select(&mut candidates, width, |next| seen.admit(&next.step, depth));
			if survivors.is_empty() {
				return cheapest_leaf(&tour, &beam);
			}
			if depth == self.max_depth {
				let best = survivors[0];
				return Some(Route::ending_with(tour.path_to(best.leaf), best.step));
			}
			beam = survivors;
		}
		None
	}

	/// The width that fits the time left, given that `expanded` states took since `began`.
	fn width_for(&self, depth: usize, expanded: usize, began: f64) -> usize {
		let Some(budget) = self.budget else {
			return self.width;
		};
		let seconds_per_state = (budget.elapsed() - began) / expanded as f64;
		let seconds_per_depth = budget.remaining() / (self.max_depth - depth + 1) as f64;
		// One depth that was interrupted must not throw the whole beam away.
		let floor = if budget.is_over() { 1 } else { expanded / 2 };
		((seconds_per_depth / seconds_per_state) as usize).clamp(floor.max(1), self.width)
	}
}

/// The cheapest `width` candidates that are admitted, in order. Sorts little more than those.
fn select<A: Copy>(
	mut rest: &mut [Candidate<A>],
	width: usize,
	mut admit: impl FnMut(&Candidate<A>) -> bool,
) -> Vec<Candidate<A>> {
	let mut chosen = Vec::with_capacity(width.min(rest.len()));
	while chosen.len() < width && !rest.is_empty() {
		let batch_len = width.max(rest.len() / 8).min(rest.len());
		rest.select_nth_unstable_by_key(batch_len - 1, |next| next.step.cost);
		let (batch, later) = rest.split_at_mut(batch_len);
		batch.sort_unstable_by_key(|next| next.step.cost);
		let room = width - chosen.len();
		chosen.extend(batch.iter().filter(|next| admit(next)).take(room));
		rest = later;
	}
	chosen
}

/// The best route when `beam`, the tour's leaves in its order, turns out to be all dead ends.
fn cheapest_leaf<S: Undo>(
	tour: &Tour<S>,
	beam: &[Candidate<S::Action>],
) -> Option<Route<S::Action>> {
	let leaf = (0..beam.len()).min_by_key(|&leaf| beam[leaf].step.cost)?;
	Some(Route { actions: tour.path_to(leaf), cost: beam[leaf].step.cost, is_goal: false })
}
