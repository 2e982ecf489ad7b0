//! Topological sorting.

use super::Graph;

/// The vertices in an order in which every edge leads forward, or `None` if there is a cycle,
/// in O(n + m).
///
/// ```
/// # use algo::prelude::*;
/// assert_eq!(topological_order(&Graph::directed(3, &[(2, 0), (1, 2)])), Some(vec![1, 2, 0]));
/// ```
pub fn topological_order<W: Copy>(graph: &Graph<W>) -> Option<Vec<usize>> {
	let mut waiting = vec![0u32; graph.n()];
	for &(to, _) in &graph.arcs.items {
		waiting[to as usize] += 1;
	}
	let mut order: Vec<usize> = (0..graph.n()).filter(|&vertex| waiting[vertex] == 0).collect();
	for at in 0..graph.n() {
		for to in graph.neighbors(*order.get(at)?) {
			waiting[to] -= 1;
			if waiting[to] == 0 {
				order.push(to);
			}
		}
	}
	Some(order)
}
