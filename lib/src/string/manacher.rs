//! Manacher's algorithm.

/// The length of the longest palindrome at each of the 2n - 1 centres, symbols and gaps in turn,
/// in O(n). `text[l..r]` is a palindrome if the entry at `l + r - 1` is at least `r - l`.
///
/// ```
/// # use algo::prelude::*;
/// assert_eq!(palindrome_lengths(b"abaa"), [1, 0, 3, 0, 1, 2, 1]);
/// ```
pub fn palindrome_lengths<T: PartialEq>(text: &[T]) -> Vec<usize> {
	let mut lengths = vec![0; (2 * text.len()).saturating_sub(1)];
	// The centre whose palindrome reaches furthest, and the gap at which that ends.
	let (mut widest, mut reach) = (0, 0);
	for centre in 0..lengths.len() {
		let mut len = 1 - centre % 2;
		if centre + 1 < reach {
			len = lengths[2 * widest - centre].min(reach - centre);
		}
		let (mut start, mut end) = ((centre + 1 - len) / 2, (centre + 1 + len) / 2);
		while start > 0 && end < text.len() && text[start - 1] == text[end] {
			(start, end) = (start - 1, end + 1);
		}
		lengths[centre] = end - start;
		if centre + end - start > reach {
			(widest, reach) = (centre, centre + end - start);
		}
	}
	lengths
}
