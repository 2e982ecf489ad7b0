//! Lowest common ancestors in constant time.

use super::Tree;
use crate::structure::{Min, SparseTable};

/// Answers in O(1). Methods panic on a vertex outside the tree.
///
/// ```
/// # use algo::prelude::*;
/// let tree = Tree::from_parents(&[0, 1, 1]);
/// let ancestors = Lca::new(&tree);
/// assert_eq!((ancestors.lca(2, 3), ancestors.distance(2, 3)), (1, 2));
/// ```
#[derive(Clone, Debug)]
pub struct Lca<'a> {
	tree: &'a Tree,
	/// By position, the position of the parent.
	parents: SparseTable<u32, Min>,
}

impl<'a> Lca<'a> {
	/// Prepares `tree`, in O(n log n) time and memory.
	pub fn new(tree: &'a Tree) -> Self {
		let above = |&vertex: &usize| tree.position(tree.parent(vertex).unwrap_or(vertex)) as u32;
		Self { tree, parents: SparseTable::new(tree.preorder().iter().map(above).collect(), Min) }
	}

	/// The deepest vertex whose subtree holds both `a` and `b`.
	#[track_caller]
	pub fn lca(&self, a: usize, b: usize) -> usize {
		let (i, j) = (self.tree.position(a), self.tree.position(b));
		if i == j {
			return a;
		}
		self.tree.preorder()[self.parents.fold(i.min(j) + 1..=i.max(j)) as usize]
	}

	/// The number of edges between `a` and `b`.
	#[track_caller]
	pub fn distance(&self, a: usize, b: usize) -> usize {
		self.tree.depth(a) + self.tree.depth(b) - 2 * self.tree.depth(self.lca(a, b))
	}
}
