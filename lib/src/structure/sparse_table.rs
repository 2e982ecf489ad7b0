//! Range minimum, and any other fold, of a sequence that does not change.

use super::Monoid;
use crate::bounds::check_range;
use std::ops::RangeBounds;

/// A fixed sequence that folds any range in O(1). It is a disjoint sparse table, so any
/// [`Monoid`] will do, not only `Min` and `Max`.
///
/// ```
/// # use algo::prelude::*;
/// let table = SparseTable::new(vec![3, 1, 4, 2], Min);
/// assert_eq!(table.fold(2..), 2);
/// ```
#[derive(Clone, Debug)]
pub struct SparseTable<T, M> {
	/// Row `k` holds, for each block of `2 << k`, the folds from its middle outwards.
	rows: Vec<Vec<T>>,
	monoid: M,
}

impl<T: Clone, M: Monoid<T>> SparseTable<T, M> {
	/// A table of `values`, in O(n log n) time and memory.
	pub fn new(values: Vec<T>, monoid: M) -> Self {
		let mut rows = vec![values];
		while 1 << rows.len() < rows[0].len() {
			let half = 1 << rows.len();
			let mut row = rows[0].clone();
			for block in row.chunks_mut(2 * half).filter(|block| block.len() > half) {
				for i in (1..half).rev() {
					block[i - 1] = monoid.combine(block[i - 1].clone(), block[i].clone());
				}
				for i in half + 1..block.len() {
					block[i] = monoid.combine(block[i - 1].clone(), block[i].clone());
				}
			}
			rows.push(row);
		}
		Self { rows, monoid }
	}

	/// Folds `range` from left to right, in O(1).
	///
	/// # Panics
	/// If `range` reaches past the end.
	#[track_caller]
	pub fn fold(&self, range: impl RangeBounds<usize>) -> T {
		let (start, end) = check_range(range, self.rows[0].len());
		match end - start {
			0 => self.monoid.identity(),
			1 => self.rows[0][start].clone(),
			_ => {
				let row = &self.rows[(start ^ (end - 1)).ilog2() as usize];
				self.monoid.combine(row[start].clone(), row[end - 1].clone())
			}
		}
	}
}
