//! What the estimate looks at: each tile's trip, and each two things that lie close together.
//!
//! Patterns that a turn or a reflection maps onto each other share one feature, and so one weight.

use std::collections::BTreeMap;

use crate::position::{decode, encode, is_tile, Codes, BOARD, GAP, WALL};

type Vector = (i8, i8);

/// From a place to those that pair with it. Entries `2k` and `2k + 1` are opposites.
pub const OFFSETS: [u8; 12] = {
    let (mut offsets, mut index) = ([0; 12], 0);
    while index < 12 {
        offsets[index] = encode(offset(index));
        index += 1;
    }
    offsets
};

/// In a pair, a tile's way is cut down to this many rows and columns.
const REACH: i8 = 2;
const SPAN: i8 = 2 * REACH + 1;
/// A class is a shortened way, the wall or the gap.
pub const CLASSES: usize = (SPAN * SPAN) as usize + 2;
pub const WALL_CLASS: usize = CLASSES - 2;
pub const GAP_CLASS: usize = CLASSES - 1;

pub struct Features {
    pub count: usize,
    /// By code.
    pub classes: [u8; 256],
    /// The feature of a lone code.
    pub singles: [u16; 256],
    /// The feature of an offset, the class here and the class there.
    pub pairs: [[[u16; CLASSES]; CLASSES]; OFFSETS.len()],
}

/// The least of a pattern's images, which names them all.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Pattern {
    Single(Option<Vector>),
    Pair(Vector, usize, usize),
}

impl Features {
    pub fn new() -> Self {
        let mut numbers = BTreeMap::new();
        let mut number = |pattern| {
            let next = numbers.len() as u16;
            *numbers.entry(pattern).or_insert(next)
        };
        let singles = std::array::from_fn(|code| number(single_pattern(code as u8)));
        let mut pairs = [[[0; CLASSES]; CLASSES]; OFFSETS.len()];
        for (index, by_class) in pairs.iter_mut().enumerate() {
            *by_class = std::array::from_fn(|here| {
                std::array::from_fn(|there| number(pair_pattern(offset(index), here, there)))
            });
        }
        Self { count: numbers.len(), classes: std::array::from_fn(|code| class(code as u8) as u8), singles, pairs }
    }

    /// Calls `visit` for each occurrence of a feature.
    pub fn for_each(&self, codes: &Codes, mut visit: impl FnMut(usize)) {
        let class_at = |place: u8| usize::from(self.classes[usize::from(codes[usize::from(place)])]);
        for place in BOARD.filter(|&place| codes[place] != WALL) {
            visit(usize::from(self.singles[usize::from(codes[place])]));
            let here = class_at(place as u8);
            for (index, offset) in OFFSETS.into_iter().enumerate() {
                let there = class_at(offset.wrapping_add(place as u8));
                if index % 2 == 0 || there == WALL_CLASS {
                    visit(usize::from(self.pairs[index][here][there]));
                }
            }
        }
    }
}

const fn offset(index: usize) -> Vector {
    let (down, right) = [(0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 0)][index / 2];
    let sign = 1 - 2 * (index % 2) as i8;
    (sign * down, sign * right)
}

fn class(code: u8) -> usize {
    match code {
        WALL => WALL_CLASS,
        GAP => GAP_CLASS,
        _ => class_of_way(decode(code)),
    }
}

fn class_of_way((down, right): Vector) -> usize {
    let digit = |length: i8| length.clamp(-REACH, REACH) + REACH;
    (digit(down) * SPAN + digit(right)) as usize
}

fn single_pattern(code: u8) -> Pattern {
    let images = (0..8).map(|symmetry| transform(decode(code), symmetry));
    Pattern::Single(images.min().filter(|_| is_tile(code)))
}

fn pair_pattern(offset: Vector, here: usize, there: usize) -> Pattern {
    let image = |symmetry| {
        let turned = |class: usize| {
            let way = (class as i8 / SPAN - REACH, class as i8 % SPAN - REACH);
            if class < WALL_CLASS {
                class_of_way(transform(way, symmetry))
            } else {
                class
            }
        };
        let (down, right) = transform(offset, symmetry);
        let forwards = Pattern::Pair((down, right), turned(here), turned(there));
        forwards.min(Pattern::Pair((-down, -right), turned(there), turned(here)))
    };
    (1..8).map(image).fold(image(0), Pattern::min)
}

/// Applies one of the square's eight symmetries.
fn transform((down, right): Vector, symmetry: u8) -> Vector {
    let flip = |length: i8, bit: u8| if symmetry & bit == 0 { length } else { -length };
    if symmetry & 4 == 0 {
        (flip(down, 1), flip(right, 2))
    } else {
        (flip(right, 2), flip(down, 1))
    }
}
