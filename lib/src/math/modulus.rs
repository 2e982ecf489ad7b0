//! Where a modular integer's modulus is kept.
//!
//! ```
//! # use algo::prelude::*;
//! type Second = Modular<RuntimeModulus<1>>; // independent of DynModInt
//! Second::set_modulus(10);
//! assert_eq!((Second::new(7) * 3).value(), 1);
//! ```

use std::hash::Hash;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// A modulus in `1..=2^31`.
pub trait Modulus: Copy + Default + Eq + Hash {
	/// Its value.
	fn modulus() -> u32;
	/// The remainder of `value`.
	fn reduce(value: u64) -> u32;
}

/// The modulus `P`, known when compiling.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FixedModulus<const P: u32>;

impl<const P: u32> FixedModulus<P> {
	const CHECKED: u32 = {
		assert!(1 <= P && P <= 1 << 31, "the modulus is outside 1..=2^31");
		P
	};
}

impl<const P: u32> Modulus for FixedModulus<P> {
	fn modulus() -> u32 {
		Self::CHECKED
	}
	fn reduce(value: u64) -> u32 {
		(value % Self::CHECKED as u64) as u32
	}
}

/// A modulus that is set while running, for all threads. It starts as 998244353. `ID` is below 4.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RuntimeModulus<const ID: usize>;

/// A modulus and its reciprocal, for Barrett reduction.
struct Slot(AtomicU32, AtomicU64);

const fn slot() -> Slot {
	Slot(AtomicU32::new(998_244_353), AtomicU64::new(u64::MAX / 998_244_353))
}

static SLOTS: [Slot; 4] = [slot(), slot(), slot(), slot()];

impl<const ID: usize> RuntimeModulus<ID> {
	#[track_caller]
	pub(super) fn store(modulus: u32) {
		assert!((1..=1 << 31).contains(&modulus), "the modulus {modulus} is outside 1..=2^31");
		SLOTS[ID].0.store(modulus, Relaxed);
		SLOTS[ID].1.store(u64::MAX / modulus as u64, Relaxed);
	}
}

impl<const ID: usize> Modulus for RuntimeModulus<ID> {
	fn modulus() -> u32 {
		SLOTS[ID].0.load(Relaxed)
	}
	fn reduce(value: u64) -> u32 {
		let quotient = ((value as u128 * SLOTS[ID].1.load(Relaxed) as u128) >> 64) as u64;
		let rest = (value - quotient * Self::modulus() as u64) as u32;
		rest.min(rest.wrapping_sub(Self::modulus()))
	}
}
