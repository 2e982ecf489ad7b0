//! The graph that the algorithms take.

use super::Lists;
use crate::bounds::check_index;

/// `(from, to)` or `(from, to, weight)`.
pub trait AsEdge<W> {
	/// Its two ends and its weight.
	fn parts(&self) -> (usize, usize, W);
}

impl AsEdge<()> for (usize, usize) {
	fn parts(&self) -> (usize, usize, ()) {
		(self.0, self.1, ())
	}
}

impl<W: Copy> AsEdge<W> for (usize, usize, W) {
	fn parts(&self) -> (usize, usize, W) {
		*self
	}
}

/// A fixed graph in flat 32-bit adjacency lists. Loops and repeated edges are allowed. Methods
/// panic on a vertex outside `0..n`.
///
/// ```
/// # use algo::prelude::*;
/// let graph = Graph::undirected(3, &[(0, 1, 'a'), (2, 0, 'b')]);
/// assert_eq!(graph.neighbors(0).collect::<Vec<_>>(), [1, 2]);
/// assert_eq!(graph.edges_from(2).next(), Some((0, 'b')));
/// ```
#[derive(Clone, Debug)]
pub struct Graph<W = ()> {
	pub(super) arcs: Lists<(u32, W)>,
	directed: bool,
}

impl<W: Copy> Graph<W> {
	/// A graph with one-way edges, in O(n + m).
	#[track_caller]
	pub fn directed(n: usize, edges: &[impl AsEdge<W>]) -> Self {
		check_ends(n, edges);
		let arcs = edges.iter().map(AsEdge::parts).map(|(a, b, weight)| (a, (b as u32, weight)));
		Self { arcs: Lists::group(n, arcs), directed: true }
	}

	/// A graph with two-way edges, in O(n + m).
	#[track_caller]
	pub fn undirected(n: usize, edges: &[impl AsEdge<W>]) -> Self {
		check_ends(n, edges);
		let arcs = (0..2 * edges.len()).map(|arc| {
			let (a, b, weight) = edges[arc / 2].parts();
			let (from, to) = if arc % 2 == 0 { (a, b) } else { (b, a) };
			(from, (to as u32, weight))
		});
		Self { arcs: Lists::group(n, arcs), directed: false }
	}

	/// The number of vertices.
	pub fn n(&self) -> usize {
		self.arcs.len()
	}

	/// Where the edges from `vertex` lead, in the order given.
	#[track_caller]
	pub fn neighbors(&self, vertex: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
		self.arcs[vertex].iter().map(|arc| arc.0 as usize)
	}

	/// The edges from `vertex` as `(to, weight)`, in the order given.
	#[track_caller]
	pub fn edges_from(&self, vertex: usize) -> impl ExactSizeIterator<Item = (usize, W)> + '_ {
		self.arcs[vertex].iter().map(|arc| (arc.0 as usize, arc.1))
	}

	#[track_caller]
	pub(super) fn check_undirected(&self) {
		assert!(!self.directed, "this needs a graph from Graph::undirected");
	}
}

#[track_caller]
fn check_ends<W>(n: usize, edges: &[impl AsEdge<W>]) {
	for edge in edges {
		let (a, b, _) = edge.parts();
		check_index(a.max(b), n);
	}
}
