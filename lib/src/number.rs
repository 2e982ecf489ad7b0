//! What the generic algorithms ask of a number.
//!
//! ```
//! # use algo::prelude::*;
//! assert_eq!(Ring::dot_product(&[1, 2], &[3, 4]), 11);
//! ```

use std::ops::{Add, Div, Mul, Rem, Sub};

/// Values that add, subtract and multiply by the usual laws: integers, floats, modular integers.
pub trait Ring:
	Copy + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
	/// Adding it changes nothing.
	fn zero() -> Self;
	/// Multiplying by it changes nothing.
	fn one() -> Self;
	/// The sum of `count` ones.
	fn from_count(count: usize) -> Self;

	/// `self * a + b`. This and the next two let modular integers reduce only once.
	fn times_plus(self, a: Self, b: Self) -> Self {
		self * a + b
	}

	/// `a * b + c * d`.
	fn two_products(a: Self, b: Self, c: Self, d: Self) -> Self {
		a * b + c * d
	}

	/// The sum of `a[i] * b[i]`, as far as both reach.
	fn dot_product(a: &[Self], b: &[Self]) -> Self {
		a.iter().zip(b).fold(Self::zero(), |sum, (&a, &b)| sum + a * b)
	}
}

/// The primitive integers.
pub trait Integer: Ring + Ord + Div<Output = Self> + Rem<Output = Self> {
	/// The least value.
	const MIN: Self;
	/// The greatest value.
	const MAX: Self;
}

macro_rules! ring {
	($($number:ty)*) => {$(
		impl Ring for $number {
			#[inline]
			fn zero() -> Self {
				0 as Self
			}
			#[inline]
			fn one() -> Self {
				1 as Self
			}
			#[inline]
			fn from_count(count: usize) -> Self {
				count as Self
			}
		}
	)*};
}
ring!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

macro_rules! integer {
	($($number:ty)*) => {$(
		impl Integer for $number {
			const MIN: Self = Self::MIN;
			const MAX: Self = Self::MAX;
		}
	)*};
}
integer!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
