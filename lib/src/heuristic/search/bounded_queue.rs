/// A priority queue of limited size, which drops its dearest item to make room for a cheaper one.
///
/// A segment tree over the slots finds the cheapest and the dearest, so a change is O(log n).
pub(super) struct BoundedQueue<T> {
	capacity: usize,
	slots: Vec<Option<T>>,
	free: Vec<usize>,
	/// Node `i` covers nodes `2i` and `2i + 1`, and slot `s` is node `tree.len() / 2 + s`.
	tree: Vec<Extremes>,
}

/// The least and the greatest (cost, slot) below a node.
#[derive(Clone, Copy)]
struct Extremes {
	cheapest: (i64, u32),
	dearest: (i64, u32),
}

/// Loses to every item, as slots are numbered from 1 here.
const VACANT: Extremes = Extremes { cheapest: (i64::MAX, u32::MAX), dearest: (i64::MIN, 0) };

impl<T> BoundedQueue<T> {
	pub(super) fn new(capacity: usize) -> Self {
		Self { capacity, slots: Vec::new(), free: Vec::new(), tree: vec![VACANT; 2] }
	}

	/// Whether an item of this cost would be kept.
	pub(super) fn wants(&self, cost: i64) -> bool {
		self.slots.len() - self.free.len() < self.capacity || cost < self.tree[1].dearest.0
	}

	/// Adds an item that the queue [`wants`](Self::wants).
	pub(super) fn push(&mut self, cost: i64, item: T) {
		let slot = match self.free.pop() {
			Some(slot) => slot,
			None if self.slots.len() < self.capacity => self.add_slot(),
			None => self.tree[1].dearest.1 as usize - 1,
		};
		self.slots[slot] = Some(item);
		let key = (cost, slot as u32 + 1);
		let extremes = Extremes { cheapest: key, dearest: key };
		self.set(slot, extremes);
	}

	/// Removes the cheapest item.
	pub(super) fn pop(&mut self) -> Option<T> {
		let slot = self.tree[1].cheapest.1 as usize - 1;
		let item = self.slots.get_mut(slot)?.take();
		self.free.push(slot);
		self.set(slot, VACANT);
		item
	}

	/// Grows on demand, since most depths of a search never fill up.
	fn add_slot(&mut self) -> usize {
		let leaves = self.tree.len() / 2;
		if self.slots.len() == leaves {
			self.tree.resize(4 * leaves, VACANT);
			self.tree.copy_within(leaves..2 * leaves, 2 * leaves);
			(1..2 * leaves).rev().for_each(|node| self.pull(node));
		}
		self.slots.push(None);
		self.slots.len() - 1
	}

	fn set(&mut self, slot: usize, extremes: Extremes) {
		let mut node = self.tree.len() / 2 + slot;
		self.tree[node] = extremes;
		while node > 1 {
			node /= 2;
			self.pull(node);
		}
	}

	fn pull(&mut self, node: usize) {
		let (left, right) = (self.tree[2 * node], self.tree[2 * node + 1]);
		self.tree[node] = Extremes {
			cheapest: left.cheapest.min(right.cheapest),
			dearest: left.dearest.max(right.dearest),
		};
	}
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::random::Rng;

	#[test]
	fn behaves_like_a_truncated_sorted_list() {
		let mut rng = Rng::new(1);
		for capacity in 1..20 {
			let mut queue = BoundedQueue::new(capacity);
			let mut model = Vec::new();
			for _ in 0..500 {
				if rng.chance(0.4) {
					assert_eq!(queue.pop(), (!model.is_empty()).then(|| model.remove(0)));
					continue;
				}
				let small = rng.range(-9..9);
				let cost = *rng.choose(&[small, small, small, i64::MIN, i64::MAX]);
				if queue.wants(cost) {
					queue.push(cost, cost);
				}
				model.push(cost);
				model.sort_unstable();
				model.truncate(capacity);
			}
		}
	}
}
