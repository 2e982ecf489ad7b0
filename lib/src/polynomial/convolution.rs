//! Products of polynomials.
//!
//! ```
//! # use algo::prelude::*;
//! let a = [1, 2].map(ModInt1000000007::new);
//! assert_eq!(convolution(&a, &a), [1, 4, 4].map(ModInt::new));
//! assert_eq!(convolution_i64(&[1, -2], &[1, 2]), [1, 0, -4]);
//! ```

use super::ntt::Plan;
use crate::math::{pow_mod, Modular, Modulus};
use crate::number::Ring;

/// Up to this length of the shorter factor, the definition is faster than a transform.
const SHORT: usize = 16;

/// Their product exceeds 2^88, and each has transforms of 2^26 coefficients.
const PRIMES: [u64; 3] = [998_244_353, 754_974_721, 469_762_049];

/// The product of `a` and `b`, in O(n log n); empty if either is. Any modulus will do, and one
/// like 998244353 is three times as fast.
///
/// # Panics
/// If the modulus has no transform as long as the product, and that is longer than 2^26.
#[track_caller]
pub fn convolution<M: Modulus>(a: &[Modular<M>], b: &[Modular<M>]) -> Vec<Modular<M>> {
	if a.len().min(b.len()) <= SHORT {
		return by_definition(a, b);
	}
	match by_transform(a, b, M::modulus(), Modular::value) {
		Some(product) => product.into_iter().map(Modular::reduced).collect(),
		None => {
			let upper = Modular::new(PRIMES[0] * PRIMES[1]);
			exactly(a, b, |value| value.value() as i64, |low, high| upper * high + low)
		}
	}
}

/// The product of `a` and `b`, in O(n log n); empty if either is. Its coefficients must fit.
///
/// # Panics
/// If the product is longer than 2^26.
#[track_caller]
pub fn convolution_i64(a: &[i64], b: &[i64]) -> Vec<i64> {
	let join = |low: u64, high: u64| {
		let high = if high > PRIMES[2] / 2 { high.wrapping_sub(PRIMES[2]) } else { high };
		high.wrapping_mul(PRIMES[0] * PRIMES[1]).wrapping_add(low) as i64
	};
	if a.is_empty() || b.is_empty() {
		return Vec::new();
	}
	exactly(a, b, |value| value, join)
}

fn by_definition<T: Ring>(a: &[T], b: &[T]) -> Vec<T> {
	if a.is_empty() || b.is_empty() {
		return Vec::new();
	}
	let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
	let mut product = vec![T::zero(); a.len() + b.len() - 1];
	for (shift, &factor) in short.iter().enumerate() {
		for (sum, &value) in product[shift..].iter_mut().zip(long) {
			*sum = value.times_plus(factor, *sum);
		}
	}
	product
}

fn by_transform<T: Copy>(
	a: &[T],
	b: &[T],
	modulus: u32,
	residue: impl Fn(T) -> u32,
) -> Option<Vec<u32>> {
	let len = a.len() + b.len() - 1;
	let count = len.div_ceil(8).next_power_of_two().max(2);
	let plan = Plan::new(modulus, count)?;
	let [mut a, mut b] = [a, b].map(|values| {
		let mut padded = vec![0; 8 * count];
		padded.iter_mut().zip(values).for_each(|(slot, &value)| *slot = residue(value));
		padded
	});
	plan.multiply(&mut a, &mut b);
	a.truncate(len);
	Some(a)
}

/// Convolves under the three primes. Garner's algorithm gives each coefficient as
/// `low + high * PRIMES[0] * PRIMES[1]`, for `join`.
#[track_caller]
fn exactly<T: Copy>(
	a: &[T],
	b: &[T],
	integer: impl Fn(T) -> i64,
	join: impl Fn(u64, u64) -> T,
) -> Vec<T> {
	let under = |p: u64| by_transform(a, b, p as u32, |x| integer(x).rem_euclid(p as i64) as u32);
	let [Some(xs), Some(ys), Some(zs)] = PRIMES.map(under) else {
		panic!("the product is longer than 2^26")
	};
	let [p, q, r] = PRIMES;
	let (over_p, over_pq) = (pow_mod(p, q - 2, q), pow_mod(p * q, r - 2, r));
	let combine = |((&x, &y), &z): ((&u32, &u32), &u32)| {
		let low = x as u64 + (y as u64 + 2 * q - x as u64) * over_p % q * p;
		join(low, (z as u64 + r - low % r) * over_pq % r)
	};
	xs.iter().zip(&ys).zip(&zs).map(combine).collect()
}
