//! Longest increasing subsequences, in O(n log n).
//!
//! ```
//! # use algo::prelude::*;
//! assert_eq!(longest_increasing(&[3, 1, 4, 4, 5]), [1, 3, 4]);
//! assert_eq!(longest_non_decreasing(&[3, 1, 4, 4, 5]).len(), 4);
//! ```

/// The indices of a longest strictly increasing subsequence.
pub fn longest_increasing<T: Ord>(values: &[T]) -> Vec<usize> {
	longest_chain(values, T::lt)
}

/// The indices of a longest subsequence that never falls.
pub fn longest_non_decreasing<T: Ord>(values: &[T]) -> Vec<usize> {
	longest_chain(values, T::le)
}

fn longest_chain<T>(values: &[T], may_precede: impl Fn(&T, &T) -> bool) -> Vec<usize> {
	// For each length, the least value that ends a chain of it.
	let mut tails: Vec<&T> = Vec::new();
	let mut places = Vec::with_capacity(values.len());
	for value in values {
		let place = tails.partition_point(|tail| may_precede(tail, value));
		match tails.get_mut(place) {
			Some(tail) => *tail = value,
			None => tails.push(value),
		}
		places.push(place);
	}
	let (mut chain, mut missing) = (vec![0; tails.len()], tails.len());
	for (index, &place) in places.iter().enumerate().rev() {
		if place + 1 == missing {
			(chain[place], missing) = (index, place);
		}
	}
	chain
}
