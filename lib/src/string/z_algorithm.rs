//! The Z algorithm.
//!
//! ```
//! # use algo::prelude::*;
//! assert_eq!(z_array(b"abaab"), [5, 0, 1, 2, 0]);
//! assert_eq!(find_all(b"banana", b"ana"), [1, 3]);
//! ```

/// For each suffix, how long a prefix it shares with the whole text, in O(n).
pub fn z_array<T: PartialEq>(text: &[T]) -> Vec<usize> {
	let mut z = vec![text.len(); text.len()];
	// The match that reaches furthest.
	let (mut start, mut end) = (0, 0);
	for at in 1..text.len() {
		let mut len = if at < end { z[at - start].min(end - at) } else { 0 };
		while at + len < text.len() && text[len] == text[at + len] {
			len += 1;
		}
		z[at] = len;
		if at + len > end {
			(start, end) = (at, at + len);
		}
	}
	z
}

/// Every index at which `pattern` starts in `text`, overlaps included, in O(n + m).
pub fn find_all<T: PartialEq>(text: &[T], pattern: &[T]) -> Vec<usize> {
	let z = z_array(&pattern.iter().chain(text).collect::<Vec<_>>());
	let matches = |at: &usize| z.get(pattern.len() + at).unwrap_or(&0) >= &pattern.len();
	(0..=text.len()).filter(matches).collect()
}
