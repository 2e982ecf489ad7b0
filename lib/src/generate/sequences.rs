//! Vectors, strings and permutations.

use std::ops::RangeBounds;

use super::{urn::Urn, Generator};
use crate::random::{ends, Uniform};

impl Generator {
	/// `len` items from `make`. When `len` was drawn too, shrinking can take out any of them.
	pub fn vec<T>(&mut self, len: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
		self.group(|list| (0..len).map(|_| list.group(&mut make)).collect())
	}

	/// `len` integers in `range`.
	///
	/// # Panics
	/// If `range` is empty and `len` is not 0.
	#[track_caller]
	pub fn ints<T: Uniform>(&mut self, len: usize, range: impl RangeBounds<T> + Clone) -> Vec<T> {
		let (low, high) = ends(&range);
		assert!(len == 0 || low <= high, "cannot draw from the empty range {low}..{}", high + 1);
		self.vec(len, |item| item.int(range.clone()))
	}

	/// `len` different integers in `range`, in a random order, in O(len). Shrinks towards the start of `range`.
	///
	/// # Panics
	/// If `range` has fewer values.
	#[track_caller]
	pub fn distinct<T: Uniform>(&mut self, len: usize, range: impl RangeBounds<T>) -> Vec<T> {
		let (low, high) = ends(&range);
		let values = (high - low + 1).max(0);
		assert!(len as i128 <= values, "cannot draw {len} different values out of {values}");
		let mut urn = Urn::new(values as u128);
		self.vec(len, |item| {
			let wish = item.uniform((high - low) as u64);
			T::narrow(low + i128::from(urn.take(Some(wish), item)))
		})
	}

	/// `len` characters of `alphabet`. Shrinks towards its first.
	///
	/// # Panics
	/// If `alphabet` is empty.
	#[track_caller]
	pub fn string(&mut self, len: usize, alphabet: &str) -> String {
		assert!(!alphabet.is_empty(), "the alphabet is empty");
		let letters: Vec<char> = alphabet.chars().collect();
		self.vec(len, |item| item.pick(&letters)).into_iter().collect()
	}

	/// The numbers `0..len` in a random order, in O(len log len). Shrinks towards the sorted order.
	pub fn permutation(&mut self, len: usize) -> Vec<usize> {
		// Ranks of random keys: taking one key out leaves the others' order as it was.
		let keys = self.vec(len, |item| item.uniform(u32::MAX.into()));
		let mut order: Vec<usize> = (0..len).collect();
		order.sort_by_key(|&index| keys[index]);
		let mut ranks = vec![0; len];
		for (rank, index) in order.into_iter().enumerate() {
			ranks[index] = rank;
		}
		ranks
	}

	/// Puts `items` in a random order, in O(n log n). Shrinks towards leaving them alone.
	pub fn shuffle<T>(&mut self, items: &mut [T]) {
		let mut places = self.permutation(items.len());
		for index in 0..items.len() {
			while places[index] != index {
				let place = places[index];
				items.swap(index, place);
				places.swap(index, place);
			}
		}
	}
}
