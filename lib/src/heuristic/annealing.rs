use super::Budget;
use crate::random::Rng;

/// The temperature is renewed about this often, in seconds.
const CLOCK_INTERVAL: f64 = 1e-4;
/// Bounds how far a run overshoots when its steps suddenly turn slow.
const MAX_STRIDE: u64 = 256;

/// Simulated annealing: says how long to go on, and which changes to accept.
///
/// The temperature falls geometrically from `hot` to `cold`. A change that raises the cost by the
/// temperature is accepted with probability 1/e. To maximise a score, pass its fall as the rise.
///
/// ```
/// use algo::heuristic::{Annealer, Budget};
/// use algo::random::Rng;
///
/// // Split the weights into two heaps that differ as little as possible.
/// let mut weights = [31.0, 41.0, 59.0, 26.0, 53.0, 58.0];
/// let mut difference: f64 = weights.iter().sum();
/// let mut best = difference;
/// let mut rng = Rng::new(1);
/// let mut annealer = Annealer::new(Budget::seconds(0.01), 50.0, 1.0);
/// while annealer.step() {
///     let index = rng.below(weights.len());
///     let changed = difference - 2.0 * weights[index];
///     if annealer.accepts(changed.abs() - difference.abs(), &mut rng) {
///         weights[index] = -weights[index];
///         difference = changed;
///         best = best.min(difference.abs());
///     }
/// }
/// println!("{best} after {} steps", annealer.steps());
/// ```
#[derive(Clone, Debug)]
pub struct Annealer {
	limit: Limit,
	hot: f64,
	cold: f64,
	temperature: f64,
	progress: f64,
	steps: u64,
	/// The step at which the progress is next measured.
	next_check: u64,
}

#[derive(Clone, Debug)]
enum Limit {
	Steps(u64),
	Time {
		budget: Budget,
		/// The steps between two looks at the clock, which adapts to their speed.
		stride: u64,
		last_look: f64,
	},
}

impl Annealer {
	/// Anneals for what is left of `budget`.
	///
	/// # Panics
	/// Unless `0 < cold <= hot`.
	#[track_caller]
	pub fn new(budget: Budget, hot: f64, cold: f64) -> Self {
		let limit = Limit::Time { budget: budget.part(1.0), stride: 1, last_look: 0.0 };
		Self::with_limit(limit, hot, cold)
	}

	/// Anneals for exactly `steps` steps, so that a run can be repeated.
	///
	/// # Panics
	/// Unless `0 < cold <= hot`.
	#[track_caller]
	pub fn for_steps(steps: u64, hot: f64, cold: f64) -> Self {
		Self::with_limit(Limit::Steps(steps), hot, cold)
	}

	/// Starts a step, or returns false at the end. Reads the clock only now and then.
	#[inline]
	pub fn step(&mut self) -> bool {
		if self.steps == self.next_check && !self.cool() {
			return false;
		}
		self.steps += 1;
		true
	}

	/// Whether to accept a change that raises the cost by `rise`.
	#[inline]
	pub fn accepts(&self, rise: f64, rng: &mut Rng) -> bool {
		// Beyond 20 temperatures the chance is too small to be worth a logarithm.
		rise <= 0.0 || rise < 20.0 * self.temperature && rise <= self.tolerance(rng)
	}

	/// Draws the largest rise to accept in this step. Use it in place of [`accepts`](Self::accepts)
	/// to give up on a costly evaluation as soon as it passes this bound.
	#[inline]
	pub fn tolerance(&self, rng: &mut Rng) -> f64 {
		-self.temperature * (1.0 - rng.unit()).ln()
	}

	/// The present temperature.
	pub fn temperature(&self) -> f64 {
		self.temperature
	}

	/// The share of the run that is done, from 0 to 1, as last measured.
	pub fn progress(&self) -> f64 {
		self.progress
	}

	/// The number of steps started.
	pub fn steps(&self) -> u64 {
		self.steps
	}

	#[track_caller]
	fn with_limit(limit: Limit, hot: f64, cold: f64) -> Self {
		assert!(
			0.0 < cold && cold <= hot && hot.is_finite(),
			"temperatures need 0 < cold <= hot, but hot is {hot} and cold is {cold}"
		);
		Self { limit, hot, cold, temperature: hot, progress: 0.0, steps: 0, next_check: 0 }
	}

	/// Renews the temperature, and returns whether the run goes on.
	fn cool(&mut self) -> bool {
		let (progress, stride) = self.limit.measure(self.steps);
		self.progress = progress;
		self.temperature = self.hot * (self.cold / self.hot).powf(progress);
		if progress < 1.0 {
			self.next_check += stride;
		}
		progress < 1.0
	}
}

impl Limit {
	/// The progress after `steps` steps, and how many more may pass before the next measurement.
	fn measure(&mut self, steps: u64) -> (f64, u64) {
		match self {
			Self::Steps(total) if steps == *total => (1.0, 0),
			Self::Steps(total) => {
				let stride = (*total / 1000).clamp(1, *total - steps);
				(steps as f64 / *total as f64, stride)
			}
			Self::Time { budget, stride, last_look } => {
				let now = budget.elapsed();
				let fitting = *stride as f64 * CLOCK_INTERVAL / (now - *last_look);
				*stride = (fitting as u64).clamp(1, MAX_STRIDE.min(2 * *stride));
				*last_look = now;
				(budget.progress(), *stride)
			}
		}
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn cools_geometrically_for_exactly_its_steps() {
		for total in [0, 1, 7, 12_345] {
			let mut annealer = Annealer::for_steps(total, 100.0, 1.0);
			while annealer.step() {
				let progress = (annealer.steps() - 1) as f64 / total as f64;
				let expected = 100.0 * 0.01f64.powf(progress);
				assert!((annealer.temperature() / expected - 1.0).abs() < 0.01);
			}
			assert!(!annealer.step());
			assert_eq!((annealer.steps(), annealer.progress()), (total, 1.0));
		}
	}

	#[test]
	fn ends_with_its_budget() {
		assert!(!Annealer::new(Budget::seconds(0.0), 2.0, 1.0).step());
		let budget = Budget::seconds(0.005);
		let mut annealer = Annealer::new(budget, 2.0, 1.0);
		while annealer.step() {}
		assert!(budget.remaining() < 1e-6);
		assert_eq!(annealer.temperature(), 1.0);
	}

	#[test]
	fn visits_states_as_often_as_boltzmann_says() {
		let costs = [0.0, 1.0, 3.0, 5.0];
		let weights = costs.map(|cost: f64| (-cost / 2.0).exp());
		let mut rng = Rng::new(1);
		let mut annealer = Annealer::for_steps(100_000, 2.0, 2.0);
		let (mut state, mut visits) = (0, [0.0; 4]);
		while annealer.step() {
			let next = rng.below(4);
			if annealer.accepts(costs[next] - costs[state], &mut rng) {
				state = next;
			}
			visits[state] += 1e-5;
		}
		for (share, weight) in visits.iter().zip(weights) {
			assert!((share - weight / weights.iter().sum::<f64>()).abs() < 0.01);
		}
	}

	#[test]
	#[should_panic(expected = "hot is 10 and cold is 0")]
	fn a_temperature_of_zero_panics() {
		Annealer::for_steps(1, 10.0, 0.0);
	}
}
