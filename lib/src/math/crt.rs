//! The Chinese remainder theorem.

use super::extended_gcd;

/// Solves `x ≡ remainder (mod modulus)` for all the pairs `(remainder, modulus)`, whose moduli
/// need not be coprime. Returns the least `x >= 0` and the period, in O(n log period).
///
/// ```
/// # use algo::prelude::*;
/// assert_eq!(crt([(2, 4), (4, 6)]), Some((10, 12)));
/// assert_eq!(crt([(2, 4), (3, 6)]), None);
/// ```
///
/// # Panics
/// If a modulus is not positive, or the period does not fit an `i64`.
#[track_caller]
pub fn crt(congruences: impl IntoIterator<Item = (i64, i64)>) -> Option<(i64, i64)> {
	let (mut x, mut period) = (0, 1i64);
	for (remainder, modulus) in congruences {
		assert!(modulus > 0, "the modulus {modulus} is not positive");
		let (divisor, inverse, _) = extended_gcd(period, modulus);
		let gap = remainder.rem_euclid(modulus) - x;
		if gap % divisor != 0 {
			return None;
		}
		let growth = modulus / divisor;
		let longer = period.checked_mul(growth).expect("the period overflows i64");
		x += period * ((gap / divisor) as i128 * inverse as i128).rem_euclid(growth as i128) as i64;
		period = longer;
	}
	Some((x, period))
}
