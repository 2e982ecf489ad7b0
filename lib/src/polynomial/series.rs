//! Formal power series, by Newton's method.
//!
//! ```
//! # use algo::prelude::*;
//! let f = [1, -1].map(ModInt998244353::new);
//! assert_eq!(series_inv(&f, 3), [1, 1, 1].map(ModInt::new));
//! assert_eq!(series_exp(&series_log(&f, 2), 2), f);
//! assert_eq!(series_pow(&f, 2, 4), [1, -2, 1, 0].map(ModInt::new));
//! ```
//!
//! Each function gives the first `n` coefficients, in O(n log n). Coefficients that `f` lacks
//! are 0. All but `series_inv` need a prime modulus of at least `n`.

use super::convolution;
use crate::math::{Modular, Modulus};
use crate::number::Ring;

/// 1 / f.
///
/// # Panics
/// If f(0) has no inverse.
#[track_caller]
pub fn series_inv<M: Modulus>(f: &[Modular<M>], n: usize) -> Vec<Modular<M>> {
	let mut inverse = vec![constant(f).inv()];
	while inverse.len() < n {
		extend_inverse(f, &mut inverse);
	}
	inverse.truncate(n);
	inverse
}

/// log f.
///
/// # Panics
/// Unless f(0) is 1.
#[track_caller]
pub fn series_log<M: Modulus>(f: &[Modular<M>], n: usize) -> Vec<Modular<M>> {
	assert!(constant(f) == Modular::one(), "the logarithm needs f(0) = 1");
	let slope = product(&times_index(f), &series_inv(f, n), n);
	slope.iter().zip(reciprocals(n)).map(|(&term, reciprocal)| term * reciprocal).collect()
}

/// exp f.
///
/// # Panics
/// Unless f(0) is 0.
#[track_caller]
pub fn series_exp<M: Modulus>(f: &[Modular<M>], n: usize) -> Vec<Modular<M>> {
	assert!(constant(f) == Modular::zero(), "the exponential needs f(0) = 0");
	let (slope, reciprocals) = (times_index(f), reciprocals::<M>(n));
	let (mut power, mut inverse) = (vec![Modular::one()], vec![Modular::one()]);
	while power.len() < n {
		let (known, wanted) = (power.len(), n.min(2 * power.len()));
		if inverse.len() < known {
			extend_inverse(&power, &mut inverse);
		}
		// x(f - log g)' = (xf'g - xg') / g, and the numerator's terms below `known` cancel.
		let residual = product(&slope, &power, wanted);
		let mut gap = product(&residual[known..], &inverse, wanted - known);
		gap.iter_mut()
			.zip(&reciprocals[known..])
			.for_each(|(term, reciprocal)| *term *= reciprocal);
		power.extend(product(&gap, &power, wanted - known));
	}
	power.truncate(n);
	power
}

/// f to the `exponent`. 0⁰ is 1.
#[track_caller]
pub fn series_pow<M: Modulus>(f: &[Modular<M>], exponent: u64, n: usize) -> Vec<Modular<M>> {
	let mut power = vec![Modular::zero(); n];
	let one = [Modular::one()];
	let f = if exponent == 0 { &one[..] } else { f };
	let Some(lowest) = f.iter().position(|term| term.value() != 0) else { return power };
	let shift = exponent.saturating_mul(lowest as u64).min(n as u64) as usize;
	let (inverse, scale) = (f[lowest].inv(), f[lowest].pow(exponent));
	let monic: Vec<_> = f[lowest..].iter().map(|&term| term * inverse).collect();
	let log: Vec<_> = series_log(&monic, n - shift).iter().map(|&term| term * exponent).collect();
	for (slot, term) in power[shift..].iter_mut().zip(series_exp(&log, n - shift)) {
		*slot = term * scale;
	}
	power
}

fn constant<M: Modulus>(f: &[Modular<M>]) -> Modular<M> {
	f.first().copied().unwrap_or_default()
}

/// The first `n` coefficients of `a * b`.
fn product<M: Modulus>(a: &[Modular<M>], b: &[Modular<M>], n: usize) -> Vec<Modular<M>> {
	let mut product = convolution(&a[..a.len().min(n)], &b[..b.len().min(n)]);
	product.resize(n, Modular::zero());
	product
}

/// Doubles the known coefficients of 1 / f.
fn extend_inverse<M: Modulus>(f: &[Modular<M>], inverse: &mut Vec<Modular<M>>) {
	let known = inverse.len();
	let correction = product(&product(f, inverse, 2 * known)[known..], inverse, known);
	inverse.extend(correction.into_iter().map(|term| -term));
}

/// x times the derivative.
fn times_index<M: Modulus>(f: &[Modular<M>]) -> Vec<Modular<M>> {
	f.iter().enumerate().map(|(index, &term)| term * index).collect()
}

/// 1 / i for `i` in `1..n`, after a 0.
#[track_caller]
fn reciprocals<M: Modulus>(n: usize) -> Vec<Modular<M>> {
	let modulus = M::modulus() as usize;
	let mut table = vec![Modular::zero(), Modular::one()];
	for i in 2..n {
		assert!(modulus % i != 0, "{i} has no inverse modulo {modulus}");
		table.push(-table[modulus % i] * (modulus / i));
	}
	table
}
