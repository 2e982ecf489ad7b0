//! Shortest paths between all pairs.

use super::Graph;
use crate::number::Integer;

/// `distances[from][to]`, or `None` if a cycle is negative, in O(n³).
///
/// ```
/// # use algo::prelude::*;
/// let distances = floyd_warshall(&Graph::directed(3, &[(0, 1, 5), (1, 2, -2)])).unwrap();
/// assert_eq!((distances[0][2], distances[2][0]), (Some(3), None));
/// ```
pub fn floyd_warshall<W: Integer>(graph: &Graph<W>) -> Option<Vec<Vec<Option<W>>>> {
	let mut rows = vec![vec![W::MAX; graph.n()]; graph.n()];
	for (from, row) in rows.iter_mut().enumerate() {
		row[from] = W::zero();
		graph.edges_from(from).for_each(|(to, weight)| row[to] = row[to].min(weight));
	}
	for via in 0..graph.n() {
		let onward = rows[via].clone();
		if onward[via] < W::zero() {
			return None;
		}
		for row in rows.iter_mut().filter(|row| row[via] != W::MAX) {
			let first = row[via];
			for (distance, &second) in row.iter_mut().zip(&onward) {
				let through = if second == W::MAX { second } else { first + second };
				*distance = through.min(*distance);
			}
		}
	}
	let known = |distance: W| (distance != W::MAX).then_some(distance);
	Some(rows.into_iter().map(|row| row.into_iter().map(known).collect()).collect())
}
