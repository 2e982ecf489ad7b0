//! Breadth-first search over states that are not known beforehand.
//!
//! ```
//! # use algo::prelude::*;
//! let moves = |&x: &u32| [x + 1, 2 * x];
//! assert_eq!(fewest_moves(1, moves, |&x| x == 10), Some(4));
//! assert_eq!(shortest_moves(1, moves, |&x| x == 10), Some(vec![1, 2, 4, 5, 10]));
//! ```
//!
//! Each function hashes every move out of the states that it meets, and stores those states.

use crate::structure::{FastMap, FastSet};
use std::hash::Hash;

/// The fewest moves from `start` to a goal, where `moves` lists the states one move away.
pub fn fewest_moves<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
	start: S,
	moves: impl FnMut(&S) -> I,
	is_goal: impl FnMut(&S) -> bool,
) -> Option<usize> {
	shortest_moves(start, moves, is_goal).map(|path| path.len() - 1)
}

/// The states on a shortest way from `start` to a goal, both included.
pub fn shortest_moves<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
	start: S,
	mut moves: impl FnMut(&S) -> I,
	mut is_goal: impl FnMut(&S) -> bool,
) -> Option<Vec<S>> {
	let mut seen = FastSet::from_iter([start.clone()]);
	// Each state, with the index of the one that it was reached from.
	let mut queue = vec![(start, 0)];
	let mut at = 0;
	while !is_goal(&queue.get(at)?.0) {
		for next in moves(&queue[at].0) {
			if !seen.contains(&next) {
				seen.insert(next.clone());
				queue.push((next, at));
			}
		}
		at += 1;
	}
	let mut path = vec![queue[at].0.clone()];
	while at > 0 {
		at = queue[at].1;
		path.push(queue[at].0.clone());
	}
	path.reverse();
	Some(path)
}

/// The fewest moves from `start` to every state that it can reach.
pub fn distances<S: Clone + Eq + Hash, I: IntoIterator<Item = S>>(
	start: S,
	mut moves: impl FnMut(&S) -> I,
) -> FastMap<S, usize> {
	let mut distances = FastMap::from_iter([(start.clone(), 0)]);
	let mut queue = std::collections::VecDeque::from([(start, 0)]);
	loop {
		let Some((state, distance)) = queue.pop_front() else { return distances };
		for next in moves(&state) {
			if !distances.contains_key(&next) {
				distances.insert(next.clone(), distance + 1);
				queue.push_back((next, distance + 1));
			}
		}
	}
}
