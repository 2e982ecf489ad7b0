//! Shortest paths with negative weights.

use super::Graph;
use crate::bounds::check_index;
use crate::number::Ring;

/// How far away a vertex is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance<W> {
	/// A negative cycle lies on a way there.
	Unbounded,
	Finite(W),
	Unreachable,
}

/// Every vertex's distance from `source`, in O(nm).
///
/// ```
/// # use algo::prelude::*;
/// let graph = Graph::directed(4, &[(0, 1, -2), (1, 2, 0), (2, 2, -1)]);
/// let expected = [Distance::Finite(-2), Distance::Unbounded, Distance::Unreachable];
/// assert_eq!(bellman_ford(&graph, 0)[1..], expected);
/// ```
///
/// # Panics
/// If `source` is no vertex.
#[track_caller]
pub fn bellman_ford<W: Ring + PartialOrd>(graph: &Graph<W>, source: usize) -> Vec<Distance<W>> {
	check_index(source, graph.n());
	let mut distances = vec![Distance::Unreachable; graph.n()];
	distances[source] = Distance::Finite(W::zero());
	let mut queued_in = vec![0; graph.n()];
	// Each round extends the paths by exactly one edge, so no sum exceeds n weights.
	let (mut changed, mut round) = (vec![(source, distances[source])], 0);
	while !changed.is_empty() {
		round += 1;
		let mut next = Vec::new();
		for &(from, distance) in &changed {
			for (to, weight) in graph.edges_from(from) {
				let through = match distance {
					Distance::Finite(length) => Distance::Finite(length + weight),
					other => other,
				};
				if through < distances[to] {
					distances[to] = if round < graph.n() { through } else { Distance::Unbounded };
					if std::mem::replace(&mut queued_in[to], round) != round {
						next.push(to);
					}
				}
			}
		}
		changed = next.into_iter().map(|vertex| (vertex, distances[vertex])).collect();
	}
	distances
}
