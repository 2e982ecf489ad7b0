use crate::random::Rng;

/// Hashes an arrangement of values in places, and follows a change in O(1).
///
/// The hash is the XOR of one random key for each (place, value).
///
/// ```
/// use algo::heuristic::Zobrist;
///
/// let zobrist = Zobrist::new(3, 10);
/// let before = zobrist.hash([4, 0, 7]);
/// let after = before ^ zobrist.change(1, 0, 9);
/// assert_eq!(after, zobrist.hash([4, 9, 7]));
/// ```
#[derive(Clone, Debug)]
pub struct Zobrist {
	places: usize,
	values: usize,
	keys: Vec<u64>,
}

impl Zobrist {
	/// Keys for `0..places` and `0..values`, the same in every run, in O(places * values).
	pub fn new(places: usize, values: usize) -> Self {
		// Any seed that users are unlikely to give to a generator of their own.
		let mut rng = Rng::new(0x5a6f_6272_6973_7421);
		let keys = (0..places * values).map(|_| rng.next_u64()).collect();
		Self { places, values, keys }
	}

	/// What `value` in `place` adds to a hash by XOR.
	///
	/// # Panics
	/// If either is out of range.
	#[inline]
	#[track_caller]
	pub fn key(&self, place: usize, value: usize) -> u64 {
		if place >= self.places || value >= self.values {
			self.out_of_range(place, value);
		}
		self.keys[place * self.values + value]
	}

	/// What to XOR into a hash when `place` goes from `old` to `new`.
	///
	/// # Panics
	/// If any of them is out of range.
	#[inline]
	#[track_caller]
	pub fn change(&self, place: usize, old: usize, new: usize) -> u64 {
		self.key(place, old) ^ self.key(place, new)
	}

	/// The hash of `values` in places 0, 1 and so on, in O(n).
	///
	/// # Panics
	/// If there are too many values, or one is out of range.
	#[track_caller]
	pub fn hash(&self, values: impl IntoIterator<Item = usize>) -> u64 {
		let mut hash = 0;
		for (place, value) in values.into_iter().enumerate() {
			hash ^= self.key(place, value);
		}
		hash
	}

	#[cold]
	#[track_caller]
	fn out_of_range(&self, place: usize, value: usize) -> ! {
		panic!(
			"no key for value {value} in place {place}: there are {} places and {} values",
			self.places, self.values
		)
	}
}

#[cfg(test)]
mod tests {
	use super::*;
	use std::collections::HashMap;

	#[test]
	fn changes_track_the_hash_and_tell_arrangements_apart() {
		let zobrist = Zobrist::new(5, 4);
		let mut rng = Rng::new(1);
		let mut values = [0; 5];
		let mut hash = zobrist.hash(values);
		let mut owners = HashMap::new();
		for _ in 0..5000 {
			let (place, new) = (rng.below(5), rng.below(4));
			hash ^= zobrist.change(place, values[place], new);
			values[place] = new;
			assert_eq!(hash, zobrist.hash(values));
			assert_eq!(*owners.entry(hash).or_insert(values), values);
		}
	}

	#[test]
	#[should_panic(expected = "no key for value 4 in place 0")]
	fn a_value_cannot_spill_into_the_next_place() {
		Zobrist::new(5, 4).key(0, 4);
	}
}
