use super::Step;

/// Remembers recent states in fixed memory. A forgotten one only costs some repeated work.
pub(super) struct Seen {
	/// Hash, depth and cost. Depth 0 marks an empty slot.
	slots: Vec<(u64, usize, i64)>,
	shift: u32,
	across_depths: bool,
}

impl Seen {
	pub(super) fn new(states: usize, across_depths: bool) -> Self {
		let len = states.clamp(1 << 10, 1 << 21).next_power_of_two();
		Self { slots: vec![(0, 0, 0); len], shift: 64 - len.trailing_zeros(), across_depths }
	}

	/// Records a step that ends at `depth`, unless its state was already reached as well.
	#[inline]
	pub(super) fn admit<A>(&mut self, step: &Step<A>, depth: usize) -> bool {
		let Some(hash) = step.hash else {
			return true;
		};
		// The multiplication spreads hashes that are merely small numbers.
		let index = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift;
		let slot = &mut self.slots[index as usize];
		let first_depth = if self.across_depths { 1 } else { depth };
		if slot.0 == hash && (first_depth..=depth).contains(&slot.1) && slot.2 <= step.cost {
			return false;
		}
		*slot = (hash, depth, step.cost);
		true
	}
}
