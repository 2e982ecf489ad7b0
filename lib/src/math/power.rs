//! Products and powers under any 64-bit modulus.
//!
//! ```
//! # use algo::prelude::*;
//! assert_eq!(mul_mod(1 << 63, 4, u64::MAX), 2);
//! assert_eq!(pow_mod(2, 10, 1000), 24);
//! ```

/// `a * b` modulo `modulus`, without overflow, in O(1).
///
/// # Panics
/// If `modulus` is 0.
#[inline]
#[track_caller]
pub fn mul_mod(a: u64, b: u64, modulus: u64) -> u64 {
	assert!(modulus > 0, "the modulus is 0");
	match a.checked_mul(b) {
		Some(product) => product % modulus,
		None => (a as u128 * b as u128 % modulus as u128) as u64,
	}
}

/// `base` to the `exponent` modulo `modulus`, in O(log exponent).
///
/// # Panics
/// If `modulus` is 0.
#[track_caller]
pub fn pow_mod(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
	let mut power = mul_mod(1, 1, modulus);
	while exponent > 0 {
		if exponent % 2 == 1 {
			power = mul_mod(power, base, modulus);
		}
		base = mul_mod(base, base, modulus);
		exponent /= 2;
	}
	power
}
