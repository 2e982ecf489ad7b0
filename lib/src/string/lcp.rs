//! Longest common prefixes, by Kasai's algorithm.

use crate::sequence::inverse_permutation;

/// For each two neighbours in the suffix array, how long a prefix they share, in O(n).
///
/// ```
/// # use algo::prelude::*;
/// assert_eq!(lcp_array(b"banana", &suffix_array(b"banana")), [1, 3, 0, 0, 2]);
/// ```
///
/// # Panics
/// If `suffixes` is not a permutation of the text's indices.
#[track_caller]
pub fn lcp_array<T: PartialEq>(text: &[T], suffixes: &[usize]) -> Vec<usize> {
	assert!(text.len() == suffixes.len(), "the suffix array is of another text");
	let mut lengths = vec![0; text.len().saturating_sub(1)];
	let mut shared = 0usize;
	for (start, rank) in inverse_permutation(suffixes).into_iter().enumerate() {
		shared = shared.saturating_sub(1);
		if rank > 0 {
			let (a, b) = (&text[start..], &text[suffixes[rank - 1]..]);
			while shared < a.len().min(b.len()) && a[shared] == b[shared] {
				shared += 1;
			}
			lengths[rank - 1] = shared;
		}
	}
	lengths
}
