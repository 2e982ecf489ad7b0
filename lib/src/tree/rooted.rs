//! A tree's parents, depths and order.

use crate::bounds::check_index;
use crate::graph::AsEdge;
use std::ops::Range;

/// A rooted tree. Its vertices are laid out in preorder, the largest child first, so a subtree
/// is a range of positions. Methods take O(1), and panic on a vertex outside `0..n`.
///
/// ```
/// # use algo::prelude::*;
/// let tree = Tree::new(4, &[(0, 1), (2, 0), (2, 3)], 0);
/// assert_eq!((tree.parent(3), tree.depth(3)), (Some(2), 2));
/// assert_eq!(tree.preorder(), [0, 2, 3, 1]);
/// assert_eq!(tree.subtree(2), 1..3);
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
	vertices: Vec<Vertex>,
	preorder: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Vertex {
	/// The root is its own parent.
	parent: u32,
	depth: u32,
	position: u32,
	size: u32,
}

impl Tree {
	/// The tree of `edges`, hung from `root`, in O(n). Weights are ignored.
	///
	/// # Panics
	/// If the edges do not form a tree on `0..n`.
	#[track_caller]
	pub fn new<W>(n: usize, edges: &[impl AsEdge<W>], root: usize) -> Self {
		check_index(root, n);
		assert!(edges.len() + 1 == n, "a tree of {n} vertices cannot have {} edges", edges.len());
		let mut vertices = vec![Vertex { parent: 0, depth: 0, position: 0, size: 1 }; n];
		// Leaves are peeled off. The XOR of a leaf's remaining neighbours is its parent.
		let mut degrees = vec![0u32; n];
		for edge in edges {
			let (a, b, _) = edge.parts();
			check_index(a.max(b), n);
			for (from, to) in [(a, b), (b, a)] {
				degrees[from] += 1;
				vertices[from].parent ^= to as u32;
			}
		}
		let mut peeled = Vec::with_capacity(n);
		for mut leaf in 0..n {
			while leaf != root && degrees[leaf] == 1 {
				let parent = vertices[leaf].parent as usize;
				(degrees[leaf], degrees[parent]) = (0, degrees[parent] - 1);
				vertices[parent].parent ^= leaf as u32;
				vertices[parent].size += vertices[leaf].size;
				peeled.push(leaf);
				leaf = parent;
			}
		}
		assert!(peeled.len() + 1 == n, "the edges have a cycle");
		vertices[root].parent = root as u32;
		Self::lay_out(vertices, &peeled, root)
	}

	/// The tree with root 0 in which `parents[i]` is the parent of `i + 1`, in O(n).
	///
	/// # Panics
	/// If that is no tree.
	#[track_caller]
	pub fn from_parents(parents: &[usize]) -> Self {
		let edges: Vec<(usize, usize)> = parents.iter().copied().zip(1..).collect();
		Self::new(parents.len() + 1, &edges, 0)
	}

	/// The number of vertices.
	pub fn n(&self) -> usize {
		self.vertices.len()
	}

	/// The vertex above `vertex`; `None` for the root.
	#[track_caller]
	pub fn parent(&self, vertex: usize) -> Option<usize> {
		Some(self.vertex(vertex).parent as usize).filter(|&parent| parent != vertex)
	}

	/// The vertices just below `vertex`, the one with the largest subtree first.
	#[track_caller]
	pub fn children(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
		let mut rest = self.subtree(vertex);
		rest.start += 1;
		std::iter::from_fn(move || {
			let child = *self.preorder[rest.clone()].first()?;
			rest.start += self.size(child);
			Some(child)
		})
	}

	/// The number of edges between `vertex` and the root.
	#[track_caller]
	pub fn depth(&self, vertex: usize) -> usize {
		self.vertex(vertex).depth as usize
	}

	/// The number of vertices in the subtree of `vertex`.
	#[track_caller]
	pub fn size(&self, vertex: usize) -> usize {
		self.vertex(vertex).size as usize
	}

	/// The vertices by position. Each comes before its children; reverse it for a tree DP.
	pub fn preorder(&self) -> &[usize] {
		&self.preorder
	}

	/// The index of `vertex` in [`preorder`](Self::preorder).
	#[track_caller]
	pub fn position(&self, vertex: usize) -> usize {
		self.vertex(vertex).position as usize
	}

	/// The positions of the subtree of `vertex`.
	#[track_caller]
	pub fn subtree(&self, vertex: usize) -> Range<usize> {
		self.position(vertex)..self.position(vertex) + self.size(vertex)
	}

	/// Rearranges one value for each vertex by position, in O(n).
	///
	/// # Panics
	/// If there are not `n` values.
	#[track_caller]
	pub fn arrange<T: Clone>(&self, values: &[T]) -> Vec<T> {
		assert!(values.len() == self.n(), "{} values for {} vertices", values.len(), self.n());
		self.preorder.iter().map(|&vertex| values[vertex].clone()).collect()
	}

	#[inline]
	#[track_caller]
	fn vertex(&self, vertex: usize) -> Vertex {
		check_index(vertex, self.n());
		self.vertices[vertex]
	}

	/// Fills in depths and positions. In `peeled`, every vertex comes before its parent.
	fn lay_out(mut vertices: Vec<Vertex>, peeled: &[usize], root: usize) -> Self {
		// For each vertex, its largest child's size and number.
		let mut heaviest = vec![(0, 0); vertices.len()];
		for &child in peeled {
			let Vertex { parent, size, .. } = vertices[child];
			heaviest[parent as usize] = heaviest[parent as usize].max((size, child as u32));
		}
		let mut preorder = vec![root; vertices.len()];
		for &child in peeled.iter().rev() {
			let parent = vertices[vertices[child].parent as usize];
			let (taken, heavy) = &mut heaviest[vertices[child].parent as usize];
			let vertex = &mut vertices[child];
			(vertex.depth, vertex.position) = (parent.depth + 1, parent.position + 1);
			if *heavy as usize != child {
				vertex.position += *taken;
				*taken += vertex.size;
			}
			preorder[vertex.position as usize] = child;
		}
		Self { vertices, preorder }
	}
}
