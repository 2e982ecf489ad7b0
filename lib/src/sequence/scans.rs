//! What one pass over a sequence gives.
//!
//! ```
//! # use algo::prelude::*;
//! assert_eq!(prefix_sums(&[3, 1, 4]), [0, 3, 4, 8]);
//! assert_eq!(run_lengths("aab".chars()), [('a', 2), ('b', 1)]);
//! let mut best = 5;
//! assert!(best.chmin(3) && !best.chmax(2));
//! ```

use crate::number::Ring;

/// The sums of the first 0, 1, …, n values, in O(n).
pub fn prefix_sums<T: Ring>(values: &[T]) -> Vec<T> {
	let mut sums = vec![T::zero(); values.len() + 1];
	for (index, &value) in values.iter().enumerate() {
		sums[index + 1] = sums[index] + value;
	}
	sums
}

/// Each run of equal items, with its length, in O(n).
pub fn run_lengths<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
	let mut runs: Vec<(T, usize)> = Vec::new();
	for item in items {
		match runs.last_mut() {
			Some((last, count)) if *last == item => *count += 1,
			_ => runs.push((item, 1)),
		}
	}
	runs
}

/// Keeps the best value so far.
pub trait Improve: PartialOrd + Sized {
	/// Takes `other` if it is less, and tells whether it was.
	fn chmin(&mut self, other: Self) -> bool {
		(other < *self).then(|| *self = other).is_some()
	}

	/// Takes `other` if it is greater, and tells whether it was.
	fn chmax(&mut self, other: Self) -> bool {
		(other > *self).then(|| *self = other).is_some()
	}
}

impl<T: PartialOrd> Improve for T {}
