//! Maximum bipartite matching, by push-relabel.

use super::{Lists, NONE};
use crate::bounds::check_index;
use std::collections::VecDeque;

/// As many edges as possible that share no end, ascending. Each edge joins a vertex of `0..left`
/// to one of `0..right`. O(nm) is the proven bound; inputs made to slow augmenting-path methods
/// take it nearly linear time.
///
/// ```
/// # use algo::prelude::*;
/// assert_eq!(bipartite_matching(2, 2, &[(0, 0), (0, 1), (1, 0)]), [(0, 1), (1, 0)]);
/// ```
///
/// # Panics
/// If an end is outside its side.
#[track_caller]
pub fn bipartite_matching(
	left: usize,
	right: usize,
	edges: &[(usize, usize)],
) -> Vec<(usize, usize)> {
	for &(a, b) in edges {
		check_index(a, left);
		check_index(b, right);
	}
	let mut matcher = Matcher {
		choices: Lists::group(left, edges.iter().map(|&(a, b)| (a, b as u32))),
		suitors: Lists::group(right, edges.iter().map(|&(a, b)| (b, a as u32))),
		left_mate: vec![NONE; left],
		right_mate: vec![NONE; right],
		labels: vec![0; right],
	};
	let mut free = VecDeque::from_iter(0..left as u32);
	let mut work = 0;
	while let Some(a) = free.pop_front() {
		work += 1 + matcher.choices[a as usize].len();
		free.extend(matcher.grab(a as usize));
		if work > left + right + edges.len() {
			matcher.relabel();
			work = 0;
		}
	}
	let mates = matcher.left_mate.iter().enumerate();
	mates.filter(|&(_, &b)| b != NONE).map(|(a, &b)| (a, b as usize)).collect()
}

struct Matcher {
	choices: Lists<u32>,
	suitors: Lists<u32>,
	left_mate: Vec<u32>,
	right_mate: Vec<u32>,
	/// For each right vertex, a lower bound on how many pairs must change to free it.
	labels: Vec<u32>,
}

impl Matcher {
	/// Matches `a` to its most easily freed neighbour, and returns whom that displaces.
	fn grab(&mut self, a: usize) -> Option<u32> {
		let hopeless = self.labels.len() as u32;
		let (mut best, mut least, mut second) = (0, hopeless, hopeless);
		for &b in &self.choices[a] {
			let label = self.labels[b as usize];
			second = second.min(label.max(least));
			best = if label < least { b } else { best };
			least = least.min(label);
		}
		if least == hopeless {
			return None;
		}
		self.labels[best as usize] = second + 1;
		self.left_mate[a] = best;
		let displaced = std::mem::replace(&mut self.right_mate[best as usize], a as u32);
		*self.left_mate.get_mut(displaced as usize)? = NONE;
		Some(displaced)
	}

	/// Makes every label exact, by a breadth-first search from the free right vertices.
	fn relabel(&mut self) {
		let mut queue = Vec::with_capacity(self.labels.len());
		for (b, label) in self.labels.iter_mut().enumerate() {
			*label = NONE;
			if self.right_mate[b] == NONE {
				*label = 0;
				queue.push(b as u32);
			}
		}
		let mut at = 0;
		while let Some(&b) = queue.get(at) {
			for &a in &self.suitors[b as usize] {
				let mate = self.left_mate[a as usize];
				if self.labels.get(mate as usize) == Some(&NONE) {
					self.labels[mate as usize] = self.labels[b as usize] + 1;
					queue.push(mate);
				}
			}
			at += 1;
		}
	}
}
