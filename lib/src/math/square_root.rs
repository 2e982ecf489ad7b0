//! Square roots of integers and of remainders.
//!
//! ```
//! # use algo::prelude::*;
//! assert_eq!(isqrt(99), 9);
//! assert_eq!((sqrt_mod(2, 7), sqrt_mod(3, 7)), (Some(3), None));
//! ```

use super::{is_prime, mul_mod, pow_mod};

/// The square root rounded down, exactly, in O(1).
pub fn isqrt(n: u64) -> u64 {
	let near = ((n as f64).sqrt() as u64).min(u32::MAX as u64);
	near - (near * near > n) as u64
}

/// The least `x` whose square is `value` modulo `prime`, by Tonelli-Shanks, in O(log² prime).
///
/// # Panics
/// If `prime` is not prime.
#[track_caller]
pub fn sqrt_mod(value: u64, prime: u64) -> Option<u64> {
	assert!(is_prime(prime), "{prime} is not prime");
	let value = value % prime;
	let is_square = |x: u64| pow_mod(x, prime / 2, prime) == 1;
	if value < 2 || !is_square(value) {
		return (value < 2).then_some(value);
	}
	let times = |a: u64, b: u64| mul_mod(a, b, prime);
	let mut twos = (prime - 1).trailing_zeros();
	let odd = (prime - 1) >> twos;
	// Invariants: root² = value · error, `fix` has the order 2^twos, and `error` a lower one.
	let mut fix = pow_mod((2..prime).find(|&x| !is_square(x))?, odd, prime);
	let mut root = pow_mod(value, odd.div_ceil(2), prime);
	let mut error = pow_mod(value, odd, prime);
	while error != 1 {
		let squares = std::iter::successors(Some(error), |&x| Some(times(x, x)));
		let order = squares.take_while(|&x| x != 1).count() as u32;
		let factor = pow_mod(fix, 1 << (twos - order - 1), prime);
		(twos, fix) = (order, times(factor, factor));
		(root, error) = (times(root, factor), times(error, fix));
	}
	Some(root.min(prime - root))
}
