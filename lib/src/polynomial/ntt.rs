//! Cyclic convolution by the number-theoretic transform.
//!
//! A remainder modulo x^2m - r² splits into remainders modulo x^m - r and x^m + r. The splitting
//! stops at blocks of eight coefficients, which are multiplied directly, so no step has to move
//! values between lanes. The tree of splits is walked depth first, to stay in the cache.

use super::lanes::{run_fastest, Field, Job, Lanes};
use crate::math::pow_mod;

type Block = [u32; 8];

fn as_blocks(values: &mut [u32]) -> &mut [Block] {
	// SAFETY: a block is eight values with their alignment, and the blocks lie within `values`.
	unsafe { std::slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len() / 8) }
}

/// What multiplying polynomials of one length under one modulus needs.
pub(super) struct Plan {
	field: Field,
	/// The r of each split, times 2^32. Split `i` is followed by `2i` and `2i + 1`.
	roots: Vec<u32>,
	inverse_roots: Vec<u32>,
	/// Undoes the doubling at each merge, and two Montgomery reductions.
	scale: u32,
}

impl Plan {
	/// A plan for `blocks` blocks, a power of two from 2 up, if the modulus has the roots.
	pub(super) fn new(modulus: u32, blocks: usize) -> Option<Self> {
		let (p, order) = (modulus as u64, blocks as u64);
		if !(3..1 << 30).contains(&p) || (p - 1) % order != 0 {
			return None;
		}
		let generator = (2..50).find(|&g| pow_mod(g, p / 2, p) == p - 1)?;
		let root = pow_mod(generator, (p - 1) / order, p);
		let field = Field::new(modulus);
		Some(Self {
			field,
			roots: root_table(field, root, blocks),
			inverse_roots: root_table(field, pow_mod(root, order - 1, p), blocks),
			scale: ((p - (p - 1) / order) * pow_mod(2, 64, p) % p) as u32,
		})
	}

	/// Multiplies `a` by `b` modulo x^len - 1, and spoils `b`. Both hold reduced values.
	pub(super) fn multiply(&self, a: &mut [u32], b: &mut [u32]) {
		run_fastest(Multiply(self, as_blocks(a), as_blocks(b)));
	}

	/// Keeps values below four times the modulus.
	#[inline(always)]
	fn split<L: Lanes>(&self, blocks: &mut [Block], root: u32) {
		let (field, twice) = (self.field, 2 * self.field.modulus);
		let (lows, highs) = blocks.split_at_mut(blocks.len() / 2);
		for (low, high) in lows.iter_mut().zip(highs) {
			let x = L::load(*low).shrink(twice);
			let y = L::weighted_sum([(L::load(*high), root)], field);
			(*low, *high) = (x.plus(y).unload(), x.plus(L::load([twice; 8])).minus(y).unload());
		}
	}

	/// Keeps values below twice the modulus.
	#[inline(always)]
	fn merge<L: Lanes>(&self, blocks: &mut [Block], inverse_root: u32) {
		let (field, twice) = (self.field, 2 * self.field.modulus);
		let (lows, highs) = blocks.split_at_mut(blocks.len() / 2);
		for (low, high) in lows.iter_mut().zip(highs) {
			let (x, y) = (L::load(*low), L::load(*high));
			let difference = x.plus(L::load([twice; 8])).minus(y);
			*low = x.plus(y).shrink(twice).unload();
			*high = L::weighted_sum([(difference, inverse_root)], field).unload();
		}
	}

	/// Multiplies each block of `a` by that of `b` modulo its x^8 ± r, for the blocks from `first`.
	#[inline(always)]
	fn multiply_blocks<L: Lanes>(&self, a: &mut [Block], b: &mut [Block], first: usize) {
		let (field, p) = (self.field, self.field.modulus);
		// x^j · a is a window of r · a followed by a. All are stored before any is loaded, as a
		// load that straddles two fresh stores stalls.
		let mut strips = [[0; 16]; BATCH];
		for (index, (strip, (a, b))) in strips.iter_mut().zip(a.iter().zip(&mut *b)).enumerate() {
			let root = self.roots[(first + index) / 2];
			let root = if index % 2 == 0 { root } else { p - root };
			let a = L::load(*a).shrink(2 * p).shrink(p);
			strip[..8].copy_from_slice(&L::weighted_sum([(a, root)], field).shrink(p).unload());
			strip[8..].copy_from_slice(&a.unload());
			*b = L::load(*b).shrink(2 * p).shrink(p).unload();
		}
		for (strip, (a, b)) in strips.iter().zip(a.iter_mut().zip(&*b)) {
			let mut terms = [(L::load(*b), 0); 8];
			for (j, term) in terms.iter_mut().enumerate() {
				*term = (L::load(strip[8 - j..16 - j].try_into().unwrap()), b[j]);
			}
			*a = L::weighted_sum(terms, field).shrink(2 * p).unload();
		}
	}
}

/// How many blocks go through the lowest levels together.
const BATCH: usize = 16;

struct Multiply<'a>(&'a Plan, &'a mut [Block], &'a mut [Block]);

impl Job for Multiply<'_> {
	#[inline(always)]
	fn run<L: Lanes>(self) {
		let Self(plan, a, b) = self;
		let batch = BATCH.min(a.len());
		for start in (0..a.len()).step_by(batch) {
			let end = start + batch;
			// The splits that begin in this batch, and then the merges that end in it.
			for level in (1..=(start | a.len()).trailing_zeros()).rev() {
				for node in start >> level..=(end - 1) >> level {
					let span = node << level..(node + 1) << level;
					plan.split::<L>(&mut a[span.clone()], plan.roots[node]);
					plan.split::<L>(&mut b[span], plan.roots[node]);
				}
			}
			plan.multiply_blocks::<L>(&mut a[start..end], &mut b[start..end], start);
			for level in 1..=end.trailing_zeros() {
				for node in start >> level..end >> level {
					let span = node << level..(node + 1) << level;
					plan.merge::<L>(&mut a[span], plan.inverse_roots[node]);
				}
			}
		}
		for block in a {
			let scaled = L::weighted_sum([(L::load(*block), plan.scale)], plan.field);
			*block = scaled.shrink(plan.field.modulus).unload();
		}
	}
}

/// Half of the powers of `root`, which has the order `blocks`, in bit-reversed order.
fn root_table(field: Field, root: u64, blocks: usize) -> Vec<u32> {
	let p = field.modulus as u64;
	let mut table = Vec::with_capacity(blocks / 2);
	table.push(((1 << 32) % p) as u32);
	while table.len() < blocks / 2 {
		let step = (pow_mod(root, (blocks / 4 / table.len()) as u64, p) << 32) % p;
		let known = table.len();
		table.extend_from_within(..);
		for entry in &mut table[known..] {
			let product = field.reduce(*entry as u64 * step);
			*entry = product.min(product.wrapping_sub(field.modulus));
		}
	}
	table
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::random::Rng;

	fn naive(a: &[u32], b: &[u32], modulus: u64) -> Vec<u32> {
		let term = |k: usize, i: usize| a[i] as u64 * b[(k + a.len() - i) % a.len()] as u64;
		let sum = |k| (0..a.len()).map(|i| term(k, i) % modulus).sum::<u64>() % modulus;
		(0..a.len()).map(|k| sum(k) as u32).collect()
	}

	#[test]
	fn the_scalar_and_the_fastest_lanes_match_the_definition() {
		let mut rng = Rng::new(1);
		for modulus in [998_244_353, 1_073_738_753, 257] {
			for (blocks, least) in
				[2, 4, 16, 64].into_iter().flat_map(|n| [(n, 0), (n, modulus - 2)])
			{
				let mut random = || -> Vec<Block> {
					(0..blocks).map(|_| [0; 8].map(|_| rng.range(least..modulus))).collect()
				};
				let (a, b) = (random(), random());
				let expected = naive(&a.concat(), &b.concat(), modulus as u64);
				let plan = Plan::new(modulus, blocks).unwrap();
				let (mut scalar, mut fastest) = (a.clone(), a.concat());
				Multiply(&plan, &mut scalar, &mut b.clone()).run::<[u32; 8]>();
				plan.multiply(&mut fastest, &mut b.concat());
				assert_eq!(scalar.concat(), expected);
				assert_eq!(fastest, expected);
			}
		}
	}
}
