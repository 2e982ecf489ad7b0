use std::rc::Rc;

use super::bounded_queue::BoundedQueue;
use super::seen::Seen;
use super::{Route, SearchState, Step};
use crate::heuristic::Budget;

/// Chokudai search: sweeps the depths again and again, each time expanding the cheapest state left
/// at each. It acts as a beam that widens until the time is up, so there is no width to guess.
///
/// At most `capacity` states wait at a depth; a cheaper one replaces the dearest. An expansion costs
/// one `clone`, `apply` and `expand`, and O(log capacity) for each step kept.
///
/// ```
/// use algo::heuristic::{Budget, ChokudaiSearch, SearchState, Step};
///
/// /// Take coins from either end, for a fixed number of turns. An action says "from the left".
/// #[derive(Clone)]
/// struct Row<'a> {
///     coins: &'a [i64],
///     score: i64,
/// }
///
/// impl SearchState for Row<'_> {
///     type Action = bool;
///
///     fn expand(&mut self, steps: &mut Vec<Step<bool>>) {
///         for left in [true, false] {
///             let mut next = self.clone();
///             next.apply(left);
///             steps.push(Step::new(left, -next.score));
///         }
///     }
///
///     fn apply(&mut self, left: bool) {
///         let split = if left { self.coins.split_first() } else { self.coins.split_last() };
///         let (coin, coins) = split.unwrap();
///         *self = Row { coins, score: self.score + coin };
///     }
/// }
///
/// let start = Row { coins: &[1, 1, 50, 2, 3, 4, 5], score: 0 };
/// let route = ChokudaiSearch::new(100, 3).run(start, Budget::seconds(10.0)).unwrap();
/// assert_eq!((route.actions, -route.cost), (vec![true; 3], 52));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ChokudaiSearch {
	capacity: usize,
	max_depth: usize,
	skips_revisits: bool,
}

impl ChokudaiSearch {
	/// A search that keeps at most `capacity` states a depth, for at most `max_depth` moves.
	///
	/// # Panics
	/// If `capacity` is 0.
	#[track_caller]
	pub fn new(capacity: usize, max_depth: usize) -> Self {
		assert!(capacity > 0, "a depth needs a capacity of at least 1");
		Self { capacity, max_depth, skips_revisits: false }
	}

	/// Also drops a state that was reached as cheaply in fewer moves. Use it when moves can lead
	/// in circles and the turn number does not matter.
	#[must_use]
	pub fn skip_revisits(mut self) -> Self {
		self.skips_revisits = true;
		self
	}

	/// The best route from `start`, or `None` if no move can be made. After a goal it looks for
	/// nearer ones, until `budget` is over or no state is left.
	///
	/// The first sweep is always finished, so that the route is whole. Leave time for it, and for
	/// freeing the waiting states.
	pub fn run<S>(&self, start: S, budget: Budget) -> Option<Route<S::Action>>
	where
		S: SearchState + Clone,
	{
		if self.max_depth == 0 {
			return None;
		}
		let mut frontier = Frontier::new(self);
		frontier.expand(start, Trail(None), 1);
		frontier.sweep(|| false);
		while frontier.sweep(|| budget.is_over()) {}
		let (_, trail, last) = frontier.best.take()?;
		Some(Route::ending_with(trail.actions(), last))
	}
}

/// An expanded state, which its waiting children share.
struct Parent<S: SearchState> {
	state: S,
	trail: Trail<S::Action>,
}

/// A state that is only built if its turn comes.
type Waiting<S> = (Rc<Parent<S>>, <S as SearchState>::Action);
/// The depth of a route, all its moves but the last, and the last.
type Ending<A> = (usize, Trail<A>, Step<A>);

struct Frontier<S: SearchState> {
	capacity: usize,
	/// No route needs to be longer. It shrinks when a goal is found.
	max_depth: usize,
	/// `queues[d - 1]` holds the states after `d` moves.
	queues: Vec<BoundedQueue<Waiting<S>>>,
	seen: Seen,
	steps: Vec<Step<S::Action>>,
	best: Option<Ending<S::Action>>,
}

impl<S: SearchState + Clone> Frontier<S> {
	fn new(search: &ChokudaiSearch) -> Self {
		let states = search.capacity.saturating_mul(search.max_depth);
		Self {
			capacity: search.capacity,
			max_depth: search.max_depth,
			queues: Vec::new(),
			seen: Seen::new(states.saturating_mul(4), search.skips_revisits),
			steps: Vec::new(),
			best: None,
		}
	}

	/// Expands one state of each depth, and returns whether another sweep should follow.
	fn sweep(&mut self, must_stop: impl Fn() -> bool) -> bool {
		let mut expanded = 0;
		let mut depth = 1;
		while depth < self.max_depth && depth <= self.queues.len() {
			if let Some((parent, action)) = self.queues[depth - 1].pop() {
				if expanded % 16 == 0 && must_stop() {
					return false;
				}
				let mut state = parent.state.clone();
				state.apply(action);
				self.expand(state, parent.trail.followed_by(action), depth + 1);
				expanded += 1;
			}
			depth += 1;
		}
		expanded > 0
	}

	/// Queues the children of `state`, which lie at `depth`.
	fn expand(&mut self, mut state: S, trail: Trail<S::Action>, depth: usize) {
		let mut steps = std::mem::take(&mut self.steps);
		state.expand(&mut steps);
		let parent = Rc::new(Parent { state, trail });
		if self.queues.len() < depth {
			self.queues.push(BoundedQueue::new(self.capacity));
		}
		for step in steps.drain(..) {
			self.note(depth, &parent.trail, step);
			let queue = &mut self.queues[depth - 1];
			if depth < self.max_depth && queue.wants(step.cost) && self.seen.admit(&step, depth) {
				queue.push(step.cost, (Rc::clone(&parent), step.action));
			}
		}
		self.steps = steps;
	}

	/// Keeps the route that ends with `step`, if it is the best so far.
	fn note(&mut self, depth: usize, trail: &Trail<S::Action>, step: Step<S::Action>) {
		let rank = |depth: usize, step: &Step<S::Action>| {
			let nearness = if step.is_goal { depth } else { !depth };
			(!step.is_goal, nearness, step.cost)
		};
		let best_rank = self.best.as_ref().map(|best| rank(best.0, &best.2));
		if best_rank.map_or(true, |best| rank(depth, &step) < best) {
			self.best = Some((depth, trail.clone(), step));
			if step.is_goal {
				self.max_depth = depth;
			}
		}
	}
}

/// The moves that led to a state, last first, in a list that relatives share.
#[derive(Clone)]
struct Trail<A>(Option<Rc<(A, Trail<A>)>>);

impl<A: Copy> Trail<A> {
	fn followed_by(&self, action: A) -> Self {
		Self(Some(Rc::new((action, self.clone()))))
	}

	fn actions(&self) -> Vec<A> {
		let links = std::iter::successors(self.0.as_deref(), |link| link.1 .0.as_deref());
		let mut actions: Vec<A> = links.map(|link| link.0).collect();
		actions.reverse();
		actions
	}
}

impl<A> Drop for Trail<A> {
	/// A loop, because the default would recurse once for each move.
	fn drop(&mut self) {
		let mut next = self.0.take();
		while let Some(link) = next {
			next = Rc::into_inner(link).and_then(|(_, mut rest)| rest.0.take());
		}
	}
}
