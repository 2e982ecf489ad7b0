//! Heavy-light decomposition.

use super::Tree;
use std::ops::Range;

/// Splits any path of a tree into O(log n) ranges of the tree's positions, for a segment or
/// Fenwick tree over [`Tree::arrange`]. Methods take O(log n), and panic on a vertex outside
/// the tree.
///
/// ```
/// # use algo::prelude::*;
/// let tree = Tree::from_parents(&[0, 0, 1]);
/// let sums = FenwickTree::new(tree.arrange(&[1, 10, 100, 1000]));
/// let chains = HeavyLight::new(&tree);
/// let pieces = chains.path(2, 1).into_iter();
/// assert_eq!(pieces.map(|piece| sums.sum(piece.range)).sum::<i32>(), 111);
/// assert_eq!(chains.jump(3, 2, 2), Some(0));
/// ```
#[derive(Clone, Debug)]
pub struct HeavyLight<'a> {
	tree: &'a Tree,
	/// By position, the positions of the chain's top and of that vertex's parent.
	chains: Vec<(u32, u32)>,
}

/// A part of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathPiece {
	/// Never empty.
	pub range: Range<usize>,
	/// Whether the path climbs here, and so runs through `range` backwards.
	pub reversed: bool,
}

impl<'a> HeavyLight<'a> {
	/// Prepares `tree`, in O(n).
	pub fn new(tree: &'a Tree) -> Self {
		let mut chains = vec![(0, 0); tree.n()];
		for (position, &vertex) in tree.preorder().iter().enumerate().skip(1) {
			let parent = tree.parent(vertex).map_or(0, |parent| tree.position(parent));
			let is_heavy = parent + 1 == position;
			chains[position] =
				if is_heavy { chains[parent] } else { (position as u32, parent as u32) };
		}
		Self { tree, chains }
	}

	/// The vertices from `from` to `to`, both included, in the order walked.
	#[track_caller]
	pub fn path(&self, from: usize, to: usize) -> Vec<PathPiece> {
		self.pieces(from, to, 0)
	}

	/// The edges from `from` to `to`, in the order walked. An edge is at its lower end's position.
	#[track_caller]
	pub fn edge_path(&self, from: usize, to: usize) -> Vec<PathPiece> {
		self.pieces(from, to, 1)
	}

	/// The deepest vertex whose subtree holds both `a` and `b`.
	#[track_caller]
	pub fn lca(&self, a: usize, b: usize) -> usize {
		let (a, b) = self.climb(a, b, |_| {});
		self.tree.preorder()[a.min(b)]
	}

	/// The vertex `steps` edges above `vertex`.
	#[track_caller]
	pub fn ancestor(&self, vertex: usize, mut steps: usize) -> Option<usize> {
		self.tree.depth(vertex).checked_sub(steps)?;
		let mut at = self.tree.position(vertex);
		while steps > at - self.chains[at].0 as usize {
			steps -= at - self.chains[at].0 as usize + 1;
			at = self.chains[at].1 as usize;
		}
		Some(self.tree.preorder()[at - steps])
	}

	/// The vertex `steps` edges along the path from `from` to `to`.
	#[track_caller]
	pub fn jump(&self, from: usize, to: usize, steps: usize) -> Option<usize> {
		let top = self.tree.depth(self.lca(from, to));
		let (up, down) = (self.tree.depth(from) - top, self.tree.depth(to) - top);
		if steps <= up {
			self.ancestor(from, steps)
		} else {
			self.ancestor(to, (up + down).checked_sub(steps)?)
		}
	}

	/// Leaves out the `skip` highest vertices, 0 or 1.
	#[track_caller]
	fn pieces(&self, from: usize, to: usize, skip: usize) -> Vec<PathPiece> {
		let (mut pieces, mut climbed) = (Vec::with_capacity(16), 0);
		let mut add = |piece: PathPiece| {
			let reversed = piece.reversed;
			pieces.insert(climbed, piece);
			climbed += reversed as usize;
		};
		let (a, b) = self.climb(from, to, &mut add);
		let range = a.min(b) + skip..a.max(b) + 1;
		if !range.is_empty() {
			add(PathPiece { range, reversed: a > b });
		}
		pieces
	}

	/// Climbs from both ends until they are on one chain, and returns their positions there.
	#[track_caller]
	fn climb(&self, from: usize, to: usize, mut passed: impl FnMut(PathPiece)) -> (usize, usize) {
		let (mut a, mut b) = (self.tree.position(from), self.tree.position(to));
		while self.chains[a].0 != self.chains[b].0 {
			let reversed = a > b;
			let later = if reversed { &mut a } else { &mut b };
			let (top, above) = self.chains[*later];
			passed(PathPiece { range: top as usize..*later + 1, reversed });
			*later = above as usize;
		}
		(a, b)
	}
}
