//! Minimum spanning trees, by Kruskal's algorithm.

use crate::bounds::check_index;
use crate::number::Ring;
use crate::structure::UnionFind;

/// The weight of a minimum spanning forest and the indices of its edges, lightest first, in
/// O(n + m log m). The graph is connected if there are `n - 1` of them.
///
/// ```
/// # use algo::prelude::*;
/// assert_eq!(minimum_spanning_tree(3, &[(0, 1, 5), (1, 2, 1), (0, 2, 2)]), (3, vec![1, 2]));
/// ```
///
/// # Panics
/// If an end is outside `0..n`, or a weight is NaN.
#[track_caller]
pub fn minimum_spanning_tree<W: Ring + PartialOrd>(
	n: usize,
	edges: &[(usize, usize, W)],
) -> (W, Vec<usize>) {
	let mut order = Vec::with_capacity(edges.len());
	for (index, &(a, b, weight)) in edges.iter().enumerate() {
		check_index(a.max(b), n);
		assert!(weight.partial_cmp(&weight).is_some(), "the weight of edge {index} is NaN");
		order.push((weight, index));
	}
	order.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).unwrap());
	let mut sets = UnionFind::new(n);
	order.retain(|&(_, index)| sets.merge(edges[index].0, edges[index].1));
	let total = order.iter().fold(W::zero(), |total, edge| total + edge.0);
	(total, order.iter().map(|edge| edge.1).collect())
}
