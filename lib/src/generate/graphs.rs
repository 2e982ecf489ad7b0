//! Trees and graphs, as lists of edges between the vertices `0..n`.

use super::{urn::Urn, Generator};

impl Generator {
	/// The parents of the vertices `1..n`, each less than its child, in O(n). Bushy, deep or nearly a star.
	///
	/// # Panics
	/// If `n` is 0.
	#[track_caller]
	pub fn parents(&mut self, n: usize) -> Vec<usize> {
		assert!(n > 0, "a tree needs a vertex");
		let shape = self.uniform(3);
		let mut last = 0;
		self.vec(n - 1, |item| {
			// The shape only bends the odds, so that shrinking can reach any tree from any other.
			let parent = item.choose(last, |rng| match shape {
				0 | 1 => rng.range(0..=last),
				2 => last.saturating_sub(rng.range(0..3)),
				_ => rng.range(0..3),
			});
			last += 1;
			parent as usize
		})
	}

	/// The `n - 1` edges of a tree, in a random order and with random labels, in O(n log n).
	///
	/// # Panics
	/// If `n` is 0.
	#[track_caller]
	pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
		let parents = self.parents(n);
		let labels = self.permutation(n);
		let flips = self.vec(n - 1, |item| item.chance(0.5));
		let edge = |child: usize| {
			let (upper, lower) = (labels[parents[child - 1]], labels[child]);
			match flips[child - 1] {
				false => (upper, lower),
				true => (lower, upper),
			}
		};
		let mut edges: Vec<_> = (1..n).map(edge).collect();
		self.shuffle(&mut edges);
		edges
	}

	/// `m` edges with no loop and no pair of vertices twice, in O(m).
	///
	/// # Panics
	/// If `m` is more than `n (n - 1) / 2`.
	#[track_caller]
	pub fn graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
		assert!(m as u64 <= pairs(n), "{n} vertices cannot have {m} edges");
		self.more_edges(n, m, Vec::new())
	}

	/// Like [`Self::graph`], and connected, in O(m log m).
	///
	/// # Panics
	/// If `m` is not in `n - 1..=n (n - 1) / 2`.
	#[track_caller]
	pub fn connected_graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
		assert!(m + 1 >= n && m as u64 <= pairs(n), "{n} connected vertices cannot have {m} edges");
		let tree = self.tree(n);
		let mut edges = self.more_edges(n, m + 1 - n, tree);
		self.shuffle(&mut edges);
		edges
	}

	fn more_edges(
		&mut self,
		n: usize,
		count: usize,
		mut edges: Vec<(usize, usize)>,
	) -> Vec<(usize, usize)> {
		let mut urn = Urn::new(pairs(n).into());
		for &edge in &edges {
			urn.take(number_of(edge), self);
		}
		edges.extend(self.vec(count, |item| {
			let wish = (item.int(0..n), item.int(0..n));
			let (low, high) = edge_numbered(urn.take(number_of(wish), item));
			match wish.0 <= wish.1 {
				true => (low, high),
				false => (high, low),
			}
		}));
		edges
	}
}

fn pairs(n: usize) -> u64 {
	n as u64 * (n as u64).saturating_sub(1) / 2
}

/// Numbers the edges (0, 1), (0, 2), (1, 2), (0, 3) and so on. A loop has no number.
fn number_of((from, to): (usize, usize)) -> Option<u64> {
	(from != to).then(|| pairs(from.max(to)) + from.min(to) as u64)
}

fn edge_numbered(number: u64) -> (usize, usize) {
	let mut high = (2.0 * number as f64).sqrt() as usize + 2;
	while pairs(high) > number {
		high -= 1;
	}
	((number - pairs(high)) as usize, high)
}
