use std::collections::BTreeMap;

use super::*;
use crate::heuristic::Budget;
use crate::random::Rng;

/// A walk on a random graph, whose cost is the sum of the edges taken.
#[derive(Clone)]
struct Walk<'a> {
	graph: &'a Graph,
	vertex: usize,
	cost: i64,
}

struct Graph {
	edges: Vec<Vec<Edge>>,
	goal: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Edge {
	from: usize,
	to: usize,
	cost: i64,
}

impl SearchState for Walk<'_> {
	type Action = Edge;

	fn expand(&mut self, steps: &mut Vec<Step<Edge>>) {
		steps.extend(self.graph.edges[self.vertex].iter().map(|&edge| {
			let step = Step::new(edge, self.cost + edge.cost).hash(edge.to as u64);
			step.goal(self.graph.goal == Some(edge.to))
		}));
	}

	fn apply(&mut self, edge: Edge) {
		assert_eq!(self.vertex, edge.from);
		(self.vertex, self.cost) = (edge.to, self.cost + edge.cost);
	}
}

impl Undo for Walk<'_> {
	fn undo(&mut self, edge: Edge) {
		assert_eq!(self.vertex, edge.to);
		(self.vertex, self.cost) = (edge.from, self.cost - edge.cost);
	}
}

/// Moves, cost and whether a goal was reached.
type Outcome = Option<(usize, i64, bool)>;

impl Graph {
	/// Has dead ends, and costs so varied that ties are unlikely.
	fn random(rng: &mut Rng) -> Self {
		let len = rng.range(2..25);
		let mut edges = vec![Vec::new(); len];
		for _ in 0..rng.below(4 * len) {
			let (from, to, cost) = (rng.below(len), rng.below(len), rng.range(1..1 << 40));
			edges[from].push(Edge { from, to, cost });
		}
		let goal = rng.chance(0.5).then_some(len - 1);
		Self { edges, goal }
	}

	/// One vertex, with a loop of each cost.
	fn loops(costs: &[i64]) -> Self {
		let (from, to) = (0, 0);
		let edges = vec![costs.iter().map(|&cost| Edge { from, to, cost }).collect()];
		Self { edges, goal: None }
	}

	fn start(&self) -> Walk<'_> {
		Walk { graph: self, vertex: 0, cost: 0 }
	}

	/// A plain beam search, which is exact once `width` covers every vertex.
	fn naive_beam(&self, width: usize, max_depth: usize) -> Outcome {
		let (mut beam, mut best) = (vec![(0, 0)], None);
		for depth in 1..=max_depth {
			let mut reached = BTreeMap::new();
			for &(cost, vertex) in &beam {
				for edge in &self.edges[vertex] {
					let known = reached.entry(edge.to).or_insert(i64::MAX);
					*known = (cost + edge.cost).min(*known);
				}
			}
			if let Some(&cost) = self.goal.and_then(|goal| reached.get(&goal)) {
				return Some((depth, cost, true));
			}
			beam = reached.iter().map(|(&to, &cost)| (cost, to)).collect();
			beam.sort_unstable();
			beam.truncate(width);
			best = beam.first().map(|first| (depth, first.0, false)).or(best);
		}
		best
	}

	fn replay(&self, route: Option<Route<Edge>>) -> Outcome {
		let route = route?;
		let mut walk = self.start();
		route.actions.iter().for_each(|&edge| walk.apply(edge));
		assert_eq!(route.cost, walk.cost);
		assert_eq!(route.is_goal, self.goal == Some(walk.vertex));
		Some((route.actions.len(), route.cost, route.is_goal))
	}
}

fn endless() -> Budget {
	Budget::seconds(f64::INFINITY)
}

#[test]
fn the_beam_matches_one_that_copies_states() {
	let mut rng = Rng::new(1);
	for _ in 0..500 {
		let graph = Graph::random(&mut rng);
		let (width, depth) = (rng.range(1..8), rng.below(30));
		let search = BeamSearch::new(width, depth);
		let expected = graph.naive_beam(width, depth);
		assert_eq!(graph.replay(search.run(graph.start())), expected);
		let unhurried = search.within(endless()).run(graph.start());
		assert_eq!(graph.replay(unhurried), expected);
	}
}

#[test]
fn chokudai_search_with_room_and_time_is_exact() {
	let mut rng = Rng::new(2);
	for _ in 0..200 {
		let graph = Graph::random(&mut rng);
		let depth = rng.below(7);
		let route = ChokudaiSearch::new(500, depth).run(graph.start(), endless());
		assert_eq!(graph.replay(route), graph.naive_beam(usize::MAX, depth));
	}
}

#[test]
fn with_no_time_or_no_room_both_are_greedy() {
	let mut rng = Rng::new(3);
	let over = Budget::seconds(0.0);
	for _ in 0..200 {
		let graph = Graph::random(&mut rng);
		let greedy = graph.naive_beam(1, 12);
		let beam = BeamSearch::new(100, 12).within(over).run(graph.start());
		let hurried = ChokudaiSearch::new(100, 12).run(graph.start(), over);
		let cramped = ChokudaiSearch::new(1, 12).run(graph.start(), endless());
		for route in [beam, hurried, cramped] {
			assert_eq!(graph.replay(route), greedy);
		}
	}
}

#[test]
fn skipping_revisits_keeps_the_nearest_goal() {
	let mut rng = Rng::new(4);
	for _ in 0..200 {
		let graph = Graph::random(&mut rng);
		let nearest = graph.naive_beam(usize::MAX, 25).filter(|best| best.2);
		let beam = BeamSearch::new(25, 25).skip_revisits();
		let chokudai = ChokudaiSearch::new(100, 25).skip_revisits();
		for route in [beam.run(graph.start()), chokudai.run(graph.start(), endless())] {
			assert_eq!(graph.replay(route).filter(|best| best.2), nearest);
		}
	}
}

#[test]
fn skipping_revisits_ends_a_walk_in_circles() {
	let graph = Graph::loops(&[0]);
	let beam = BeamSearch::new(5, usize::MAX).skip_revisits();
	assert_eq!(graph.replay(beam.run(graph.start())), Some((1, 0, false)));
	let chokudai = ChokudaiSearch::new(5, usize::MAX).skip_revisits();
	let route = chokudai.run(graph.start(), endless());
	assert_eq!(graph.replay(route).map(|best| best.1), Some(0));
}

#[test]
fn a_long_route_takes_linear_time_and_no_stack() {
	let graph = Graph::loops(&[2, 1]);
	let expected = Some((100_000, 100_000, false));
	let beam = BeamSearch::new(1, 100_000).run(graph.start());
	assert_eq!(graph.replay(beam), expected);
	let chokudai = ChokudaiSearch::new(1, 100_000).run(graph.start(), endless());
	assert_eq!(graph.replay(chokudai), expected);
}
