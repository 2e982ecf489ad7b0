//! Satisfiability with two literals a clause.

use super::scc::component_marks;
use super::Graph;
use crate::bounds::check_index;

/// Clauses over the Boolean variables `x[0..n]`.
///
/// ```
/// # use algo::prelude::*;
/// let mut formula = TwoSat::new(2);
/// formula.add_clause(0, true, 0, true);
/// formula.add_clause(0, false, 1, false);
/// assert_eq!(formula.solve(), Some(vec![true, false]));
/// ```
#[derive(Clone, Debug)]
pub struct TwoSat {
	n: usize,
	/// Between literals: `2i + 1` says that `x[i]` is true, and `2i` that it is false.
	implications: Vec<(usize, usize)>,
}

impl TwoSat {
	/// `n` variables and no clauses.
	pub fn new(n: usize) -> Self {
		Self { n, implications: Vec::new() }
	}

	/// Demands that `x[i] == a` or `x[j] == b`.
	///
	/// # Panics
	/// If a variable is outside `0..n`.
	#[track_caller]
	pub fn add_clause(&mut self, i: usize, a: bool, j: usize, b: bool) {
		check_index(i.max(j), self.n);
		let (first, second) = (2 * i + a as usize, 2 * j + b as usize);
		self.implications.extend([(first ^ 1, second), (second ^ 1, first)]);
	}

	/// Values that satisfy every clause, in O(n + clauses).
	pub fn solve(&self) -> Option<Vec<bool>> {
		let (marks, _) = component_marks(&Graph::directed(2 * self.n, &self.implications));
		marks.chunks(2).map(|pair| (pair[0] != pair[1]).then_some(pair[0] < pair[1])).collect()
	}
}
