//! The binary searches of both segment trees.
//!
//! A tree has `size` leaves, a power of two. Node 1 is the root, and node `i` has the children
//! `2i` and `2i + 1`. `absorb` is offered the nodes next to those that it has taken; when it
//! declines one, it is offered that node's children.

/// How far right of `start`, which is below `size`, the absorbed nodes reach.
pub(super) fn rightward(size: usize, start: usize, mut absorb: impl FnMut(usize) -> bool) -> usize {
	let mut node = start + size;
	loop {
		node >>= node.trailing_zeros();
		if !absorb(node) {
			break;
		}
		node += 1;
		if node.is_power_of_two() {
			return size;
		}
	}
	while node < size {
		node = 2 * node + absorb(2 * node) as usize;
	}
	node - size
}

/// How far left of `end`, which is above 0, the absorbed nodes reach.
pub(super) fn leftward(size: usize, end: usize, mut absorb: impl FnMut(usize) -> bool) -> usize {
	let mut node = end + size;
	loop {
		node = ((node - 1) >> node.trailing_zeros()).max(1);
		if !absorb(node) {
			break;
		}
		if node.is_power_of_two() {
			return 0;
		}
	}
	while node < size {
		node = 2 * node + 1 - absorb(2 * node + 1) as usize;
	}
	node + 1 - size
}

/// Replaces `fold` by `longer` if that is acceptable.
pub(super) fn extend<T: Clone>(fold: &mut T, longer: T, accept: impl FnOnce(T) -> bool) -> bool {
	let accepted = accept(longer.clone());
	if accepted {
		*fold = longer;
	}
	accepted
}
