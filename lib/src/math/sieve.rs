//! Sieves of Eratosthenes.
//!
//! ```
//! # use algo::prelude::*;
//! assert_eq!(primes_up_to(11).collect::<Vec<_>>(), [2, 3, 5, 7, 11]);
//! let sieve = Sieve::new(100);
//! assert!(sieve.is_prime(97));
//! assert_eq!(sieve.factorize(60), [2, 2, 3, 5]);
//! ```

use super::isqrt;
use crate::bounds::check_index;

/// How many odd numbers are sieved at a time: they fit the first-level cache.
const SEGMENT: usize = 1 << 15;

/// The primes in `2..=n`, ascending, in O(n log log n) time and O(√n) memory.
pub fn primes_up_to(n: usize) -> impl Iterator<Item = usize> {
	// The odd number 2i + 1 has the index i. Each prime comes with its next multiple's index.
	let small = Sieve::new(isqrt(n as u64) as usize).primes;
	let mut strides: Vec<_> = small.iter().skip(1).map(|&p| (p, p * p / 2)).collect();
	let end = n.div_ceil(2);
	let odd = (1..end).step_by(SEGMENT).flat_map(move |start| {
		let mut is_prime = vec![true; SEGMENT.min(end - start)];
		for (prime, next) in &mut strides {
			let mut at = *next - start;
			while at < is_prime.len() {
				is_prime[at] = false;
				at += *prime;
			}
			*next = start + at;
		}
		// Every number is written and only a prime kept, with no branch to mispredict. Beyond the
		// first few, under half of the odd numbers are prime.
		let (mut primes, mut count) = (vec![0; is_prime.len() / 2 + 16], 0);
		for (offset, &is_prime) in is_prime.iter().enumerate() {
			primes[count] = 2 * (start + offset) + 1;
			count += is_prime as usize;
		}
		primes.into_iter().take(count)
	});
	(n >= 2).then_some(2).into_iter().chain(odd)
}

/// The least prime factor of every number up to `n`. Methods panic on a larger number.
#[derive(Clone, Debug)]
pub struct Sieve {
	least_factors: Vec<u32>,
	primes: Vec<usize>,
}

impl Sieve {
	/// Sieves `0..=n`, in O(n).
	pub fn new(n: usize) -> Self {
		let (mut least_factors, mut primes) = (vec![0; n + 1], Vec::new());
		for number in 2..=n {
			if least_factors[number] == 0 {
				least_factors[number] = number as u32;
				primes.push(number);
			}
			let limit = (least_factors[number] as usize).min(n / number);
			for &prime in primes.iter().take_while(|&&prime| prime <= limit) {
				least_factors[number * prime] = prime as u32;
			}
		}
		Self { least_factors, primes }
	}

	/// The primes, ascending.
	pub fn primes(&self) -> &[usize] {
		&self.primes
	}

	/// Whether `number` is prime, in O(1).
	#[track_caller]
	pub fn is_prime(&self, number: usize) -> bool {
		check_index(number, self.least_factors.len());
		number >= 2 && self.least_factors[number] as usize == number
	}

	/// The prime factors, ascending, with repeats, in O(log number).
	///
	/// # Panics
	/// If `number` is 0.
	#[track_caller]
	pub fn factorize(&self, mut number: usize) -> Vec<usize> {
		check_index(number, self.least_factors.len());
		assert!(number > 0, "0 has no factorisation");
		let mut factors = Vec::new();
		while number > 1 {
			factors.push(self.least_factors[number] as usize);
			number /= self.least_factors[number] as usize;
		}
		factors
	}
}
