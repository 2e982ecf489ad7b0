//! Estimates how far a position is from its goal, as a sum of learnt weights.
//!
//! Distances alone mislead: tiles that go the same way are cheap together, and two that must pass
//! each other among finished ones are dear. The weights of pairs know such things.

pub mod features;
mod weights;

use crate::position::{stride, Codes, GAP};
use crate::puzzle::grid::Direction;
use features::{Features, CLASSES, GAP_CLASS, OFFSETS};
pub use weights::WEIGHTS;

/// A row of classes, padded to one cache line.
type Row = [i16; CLASSES.next_power_of_two()];

pub struct Estimator {
    features: Features,
    weights: Vec<i16>,
    /// By class, offset and the class there: the pair's weight, less that with the gap here.
    bonds: Vec<[Row; OFFSETS.len()]>,
    /// By direction and the code of the tile that slides: the part of the change that does not
    /// depend on third places.
    slides: [[i32; 256]; 4],
}

impl Estimator {
    pub fn new(weights: &[i16]) -> Self {
        let features = Features::new();
        assert_eq!(weights.len(), features.count, "one weight a feature");
        let mut bonds = vec![[Row::default(); OFFSETS.len()]; CLASSES.next_power_of_two()];
        for (index, pairs) in features.pairs.iter().enumerate() {
            for (here, there) in (0..CLASSES * CLASSES).map(|both| (both / CLASSES, both % CLASSES)) {
                let weight = |here: usize| weights[usize::from(pairs[here][there])];
                bonds[here][index][there] = weight(here) - weight(GAP_CLASS);
            }
        }
        let mut estimator = Self { features, weights: weights.to_vec(), bonds, slides: [[0; 256]; 4] };
        estimator.slides =
            Direction::ALL.map(|direction| std::array::from_fn(|code| estimator.own_change(direction, code as u8)));
        estimator
    }

    /// The estimate of a whole position. Only differences on one size of board mean anything.
    pub fn total(&self, codes: &Codes) -> i32 {
        let mut total = 0;
        self.features.for_each(codes, |feature| total += i32::from(self.weights[feature]));
        total
    }

    /// What a legal move adds to the estimate.
    #[inline(always)]
    pub fn change(&self, codes: &Codes, gap: u8, direction: Direction) -> i32 {
        let from = gap.wrapping_add(stride(direction));
        let old = codes[usize::from(from)];
        let new = old.wrapping_add(stride(direction));
        self.slides[direction as usize][usize::from(old)] + self.bond(codes, gap, new) - self.bond(codes, from, old)
    }

    /// Puts `code` in `place`, and returns what that adds to the estimate.
    pub fn replace(&self, codes: &mut Codes, place: u8, code: u8) -> i32 {
        let old = std::mem::replace(&mut codes[usize::from(place)], code);
        self.lone(code) - self.lone(old) + self.bond(codes, place, code) - self.bond(codes, place, old)
    }

    /// The weight of a tile's trip alone.
    #[inline]
    pub fn lone(&self, code: u8) -> i32 {
        i32::from(self.weights[usize::from(self.features.singles[usize::from(code)])])
    }

    /// What the pairs gain when `code` stands in `place` instead of the gap.
    #[inline(always)]
    fn bond(&self, codes: &Codes, place: u8, code: u8) -> i32 {
        let bonds = &self.bonds[self.class(code)];
        let mut sum = 0;
        for (row, offset) in bonds.iter().zip(OFFSETS) {
            sum += i32::from(row[self.class(codes[usize::from(place.wrapping_add(offset))])]);
        }
        sum
    }

    #[inline(always)]
    fn class(&self, code: u8) -> usize {
        usize::from(self.features.classes[usize::from(code)]) % CLASSES.next_power_of_two()
    }

    /// The change of the tile's own weight, corrected for the bond that `change` counts between the
    /// tile in its new place and itself in the old one.
    fn own_change(&self, direction: Direction, old: u8) -> i32 {
        let new = old.wrapping_add(stride(direction));
        let index = OFFSETS.iter().position(|&offset| offset == stride(direction));
        let row = &self.bonds[self.class(new)][index.expect("neighbours are pairs")];
        self.lone(new) - self.lone(old) + i32::from(row[self.class(GAP)] - row[self.class(old)])
    }
}
