//! Drawing without putting back, from up to 2^64 numbers.

use std::collections::HashMap;

use super::Generator;

/// A permutation of `0..len` whose first `taken` places hold the numbers drawn. Only moved numbers are stored.
pub(super) struct Urn {
	len: u128,
	taken: u64,
	number_at: HashMap<u64, u64>,
	place_of: HashMap<u64, u64>,
}

impl Urn {
	pub(super) fn new(len: u128) -> Self {
		Self { len, taken: 0, number_at: HashMap::new(), place_of: HashMap::new() }
	}

	/// Takes `wish` if it is still there, else any other. Granting wishes keeps values in place while others shrink.
	pub(super) fn take(&mut self, wish: Option<u64>, generator: &mut Generator) -> u64 {
		let first = self.taken;
		let place = match wish.map(|wish| lookup(&self.place_of, wish)) {
			Some(place) if place >= first => place,
			_ => first + generator.uniform((self.len - 1) as u64 - first),
		};
		let (number, displaced) = (lookup(&self.number_at, place), lookup(&self.number_at, first));
		self.number_at.extend([(place, displaced), (first, number)]);
		self.place_of.extend([(displaced, place), (number, first)]);
		self.taken += 1;
		number
	}
}

fn lookup(moved: &HashMap<u64, u64>, key: u64) -> u64 {
	moved.get(&key).copied().unwrap_or(key)
}
