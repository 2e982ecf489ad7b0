//! The states of one depth.

use algo::heuristic::Zobrist;

use crate::estimate::Estimator;
use crate::position::{is_tile, slide, stride, Codes, Position, BOARD, WALL};
use crate::puzzle::grid::Direction;

/// Boards overlap: the wall above one is the wall below the one before.
const SPACING: usize = BOARD.end;

#[derive(Default)]
pub struct Layer {
    states: Vec<Candidate>,
    boards: Vec<u8>,
}

/// A state without its board.
#[derive(Clone, Copy, Default)]
pub struct Candidate {
    pub hash: u32,
    pub cost: i32,
    pub link: Link,
    pub gap: u8,
    /// The bit of the move that would undo the last.
    barred: u8,
    unfinished: u8,
}

/// The index of a state's parent, and the move from it.
#[derive(Clone, Copy, Default)]
pub struct Link(u32);

impl Layer {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// A state's board. Beyond the walls around it lies the next one.
    #[inline]
    pub fn codes(&self, index: usize) -> &Codes {
        let codes = self.boards[index * SPACING..].first_chunk();
        codes.expect("the last board is padded")
    }

    pub fn start_with(&mut self, starts: &[Position], estimator: &Estimator, zobrist: &Zobrist) {
        self.make_room(starts.len());
        self.states.clear();
        for (index, start) in starts.iter().enumerate() {
            self.boards[index * SPACING..][BOARD].copy_from_slice(&start.codes[BOARD]);
            let tiles = || BOARD.filter(|&place| is_tile(start.codes[place]));
            let keys = tiles().map(|place| key(zobrist, place as u8, start.codes[place]));
            self.states.push(Candidate {
                hash: keys.fold(0, |hash, key| hash ^ key),
                cost: estimator.total(&start.codes),
                gap: start.gap,
                unfinished: tiles().filter(|&place| start.codes[place] != 0).count() as u8,
                ..Candidate::default()
            });
        }
    }

    /// Lists every move from every state.
    pub fn expand(&self, estimator: &Estimator, zobrist: &Zobrist, candidates: &mut Vec<Candidate>) {
        candidates.clear();
        for (index, state) in self.states.iter().enumerate() {
            let codes = self.codes(index);
            for direction in Direction::ALL {
                let from = state.gap.wrapping_add(stride(direction));
                let old = codes[usize::from(from)];
                let new = old.wrapping_add(stride(direction));
                if state.barred == direction.line() || old == WALL || !is_tile(new) {
                    continue;
                }
                candidates.push(Candidate {
                    hash: state.hash ^ key(zobrist, state.gap, new) ^ key(zobrist, from, old),
                    cost: state.cost + estimator.change(codes, state.gap, direction),
                    link: Link((index << 2) as u32 | direction as u32),
                    gap: from,
                    barred: direction.opposite().line(),
                    unfinished: state.unfinished + u8::from(old == 0) - u8::from(new == 0),
                });
            }
        }
    }

    /// Becomes the `chosen` children of `parents`.
    pub fn descend_from(&mut self, parents: &Self, chosen: &[Candidate]) {
        self.make_room(chosen.len());
        self.states.clear();
        self.states.extend_from_slice(chosen);
        for (index, Candidate { link, .. }) in chosen.iter().enumerate() {
            let codes = self.boards[index * SPACING..].first_chunk_mut();
            let codes: &mut Codes = codes.expect("the last board is padded");
            codes[BOARD].copy_from_slice(&parents.codes(link.parent())[BOARD]);
            slide(codes, parents.states[link.parent()].gap, link.direction());
        }
    }

    fn make_room(&mut self, states: usize) {
        let len = self.boards.len().max((states + 1) * SPACING);
        self.boards.resize(len, WALL);
    }
}

impl Candidate {
    pub fn is_goal(&self) -> bool {
        self.unfinished == 0
    }
}

impl Link {
    pub fn parent(self) -> usize {
        self.0 as usize >> 2
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[self.0 as usize % 4]
    }
}

#[inline]
fn key(zobrist: &Zobrist, place: u8, code: u8) -> u32 {
    // With the code as the row, the few common codes keep their keys in few cache lines.
    zobrist.key(usize::from(code), usize::from(place)) as u32
}
