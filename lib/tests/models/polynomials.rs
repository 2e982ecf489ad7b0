use crate::{for_seeds, vector};
use algo::prelude::*;
use std::ops::Range;

type Mint = ModInt998244353;

fn polynomial<M: Modulus>(rng: &mut Rng, lengths: Range<usize>) -> Vec<Modular<M>> {
    let spread = *rng.choose(&[2, 1 << 40]);
    vector(rng, lengths, -spread..1).into_iter().map(Modular::new).collect()
}

/// Adds up `a[i] * b[j]` at `place(i, j)`, where that is below `len`.
fn gather<T: Ring>(a: &[T], b: &[T], len: usize, place: fn(usize, usize) -> usize) -> Vec<T> {
    let mut sums = vec![T::zero(); len];
    for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
        if let Some(sum) = sums.get_mut(place(i, j)) {
            *sum = *sum + a[i] * b[j];
        }
    }
    sums
}

fn product<T: Ring>(a: &[T], b: &[T]) -> Vec<T> {
    let len = if a.is_empty() || b.is_empty() { 0 } else { a.len() + b.len() - 1 };
    gather(a, b, len, |i, j| i + j)
}

fn truncated(a: &[Mint], b: &[Mint], n: usize) -> Vec<Mint> {
    gather(a, b, n, |i, j| i + j)
}

#[test]
fn convolution_works_under_any_modulus() {
    // With a transform; with short ones only; prime without; composite; above 2^30; tiny.
    for modulus in [998_244_353, 17, 1_000_000_007, 65 * 97, 2_013_265_921, 1 << 31, 1, 2] {
        Modular::<RuntimeModulus<2>>::set_modulus(modulus);
        for_seeds(25, |rng| {
            let (a, b) = (polynomial::<RuntimeModulus<2>>(rng, 0..100), polynomial(rng, 0..100));
            assert_eq!(convolution(&a, &b), product(&a, &b));
        });
    }
}

#[test]
fn integer_convolution_is_exact_to_the_ends_of_the_range() {
    for_seeds(50, |rng| {
        let (a, b) = (vector(rng, 0..60, -1 << 50..1 << 50), vector(rng, 0..60, -128..128));
        assert_eq!(convolution_i64(&a, &b), product(&a, &b));
    });
    assert_eq!(convolution_i64(&[i64::MIN, i64::MAX, -1], &[1]), [i64::MIN, i64::MAX, -1]);
}

#[test]
fn bitwise_convolutions_match_their_definitions() {
    for_seeds(50, |rng| {
        let n = 1 << rng.below(6);
        let (a, b) = (vector(rng, n..n + 1, -99..99), vector(rng, n..n + 1, -99..99));
        assert_eq!(and_convolution(&a, &b), gather(&a, &b, n, |i, j| i & j));
        assert_eq!(or_convolution(&a, &b), gather(&a, &b, n, |i, j| i | j));
        assert_eq!(xor_convolution(&a, &b), gather(&a, &b, n, |i, j| i ^ j));
        let (a, b): (Vec<Mint>, _) = (polynomial(rng, n..n + 1), polynomial(rng, n..n + 1));
        assert_eq!(xor_convolution(&a, &b), gather(&a, &b, n, |i, j| i ^ j));
    });
}

#[test]
fn power_series_match_their_definitions() {
    for_seeds(60, |rng| {
        let (n, mut f): (_, Vec<Mint>) = (rng.below(50), polynomial(rng, 1..50));
        let one = truncated(&[Mint::one()], &[Mint::one()], n);
        let mut power = one.clone();
        for exponent in 0..3 {
            assert_eq!(series_pow(&f, exponent, n), power);
            power = truncated(&power, &f, n);
        }
        f[0] = Mint::new(5);
        assert_eq!(truncated(&series_inv(&f, n), &f, n), one);

        f[0] = Mint::zero();
        // By Horner's rule, exp f = 1 + f (1 + f/2 (1 + f/3 …)).
        let exp = (1..=n).rev().fold(one.clone(), |inner, k| {
            let over_k = Mint::new(k).inv();
            truncated(&inner, &f, n)
                .iter()
                .zip(&one)
                .map(|(&term, one)| term * over_k + one)
                .collect()
        });
        assert_eq!(series_exp(&f, n), exp);
        if n > 0 {
            assert_eq!(series_log(&exp, n), truncated(&f, &one, n));
        }
    });
    assert_eq!(series_pow(&[0, 0, 1].map(Mint::new), 1 << 63, 2), [Mint::zero(); 2]);
}

#[test]
fn recurrences_match_stepping() {
    for_seeds(100, |rng| {
        let coefficients: Vec<Mint> = polynomial(rng, 0..22);
        let d = coefficients.len();
        let mut terms = polynomial(rng, d..d + 1);
        while terms.len() < 70 {
            terms
                .push(coefficients.iter().zip(terms.iter().rev()).map(|(&c, term)| c * term).sum());
        }
        let found = find_recurrence(&terms[..2 * d]);
        assert!(found.len() <= d);
        for k in [rng.below(70), 69] {
            assert_eq!(linear_recurrence(&terms[..d], &coefficients, k as u64), terms[k]);
            assert_eq!(linear_recurrence(&terms, &found, k as u64), terms[k]);
        }
    });
}
