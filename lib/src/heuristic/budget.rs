use std::time::Instant;

/// A stretch of wall time that starts when it is made. Make it on the first line of `main`.
///
/// A look at the clock costs tens of nanoseconds, so an inner loop should look only now and then.
///
/// ```
/// use algo::heuristic::Budget;
///
/// let budget = Budget::seconds(0.02);
/// let first_phase = budget.part(0.25);
/// while !first_phase.is_over() { /* construct */ }
/// assert!(budget.progress() >= 0.25);
/// while !budget.is_over() { /* improve */ }
/// assert_eq!(budget.remaining(), 0.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Budget {
	start: Instant,
	seconds: f64,
}

impl Budget {
	/// A budget that ends `seconds` from now, or never for `f64::INFINITY`.
	///
	/// # Panics
	/// If `seconds` is negative or NaN.
	#[track_caller]
	pub fn seconds(seconds: f64) -> Self {
		assert!(seconds >= 0.0, "a budget cannot last {seconds} seconds");
		Self { start: Instant::now(), seconds }
	}

	/// A budget that starts now and takes `share` of what is left of this one.
	///
	/// # Panics
	/// If `share` is not in `0.0..=1.0`.
	#[track_caller]
	pub fn part(&self, share: f64) -> Self {
		assert!(
			(0.0..=1.0).contains(&share),
			"a share of a budget is between 0 and 1, not {share}"
		);
		let start = Instant::now();
		let left = self.seconds - (start - self.start).as_secs_f64();
		// `max` also turns the NaN of no share of an endless budget into 0.
		let seconds = (left * share).max(0.0);
		Self { start, seconds }
	}

	/// The seconds since the start.
	pub fn elapsed(&self) -> f64 {
		self.start.elapsed().as_secs_f64()
	}

	/// The seconds until the end, and 0 after it.
	pub fn remaining(&self) -> f64 {
		(self.seconds - self.elapsed()).max(0.0)
	}

	/// The share that is used up, from 0 to 1.
	pub fn progress(&self) -> f64 {
		// `min` also turns the NaN of an empty budget into 1.
		(self.elapsed() / self.seconds).min(1.0)
	}

	/// Whether the end has come.
	pub fn is_over(&self) -> bool {
		self.elapsed() >= self.seconds
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn an_empty_budget_is_over_and_so_are_its_parts() {
		let budget = Budget::seconds(0.0);
		assert!(budget.is_over() && budget.part(1.0).is_over());
		assert_eq!((budget.progress(), budget.remaining()), (1.0, 0.0));
	}

	#[test]
	fn an_endless_budget_makes_no_progress() {
		let budget = Budget::seconds(f64::INFINITY);
		assert!(!budget.is_over() && !budget.part(0.5).is_over());
		assert!(budget.part(0.0).is_over());
		assert_eq!(budget.progress(), 0.0);
	}

	#[test]
	fn a_part_takes_its_share_of_what_is_left() {
		let budget = Budget::seconds(1e6);
		let before = budget.remaining();
		let part = budget.part(0.25);
		assert!((budget.remaining()..=before).contains(&(part.seconds * 4.0)));
	}

	#[test]
	#[should_panic(expected = "between 0 and 1, not 50")]
	fn a_percentage_is_not_a_share() {
		Budget::seconds(1.0).part(50.0);
	}
}
