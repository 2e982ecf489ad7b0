//! A board on which each tile is known only by the way to its destination.
//!
//! Plans for different trees then look alike, and can compete in one beam.

use crate::puzzle::grid::{Direction, Grid, MAX_SIDE};
use crate::puzzle::plan::Plan;

/// A place is `16 * row + column`, and a tile is its destination's place less its own, wrapped.
pub const ROW: u8 = 16;
/// Neither is a tile: they would lie eight rows and nearly as many columns from home.
pub const WALL: u8 = 0x88;
pub const GAP: u8 = 0x78;

/// The places below two rows of wall that a board can cover.
pub const BOARD: std::ops::Range<usize> = 2 * ROW as usize..(2 + MAX_SIDE) * ROW as usize;

/// What is in each place. A `u8` can index it without a check.
pub type Codes = [u8; 256];

#[derive(Clone)]
pub struct Position {
    pub codes: Codes,
    pub gap: u8,
}

impl Position {
    /// `None` for a plan with a trip so long that it has no code.
    pub fn new(plan: &Plan) -> Option<Self> {
        let place = |cell| place_of(plan.grid, cell);
        let mut codes = [WALL; 256];
        for cell in (0..plan.grid.cells()).filter(|&cell| cell != plan.gap) {
            let code = place(plan.destination(cell)).wrapping_sub(place(cell));
            codes[usize::from(place(cell))] = Some(code).filter(|&code| is_tile(code))?;
        }
        let gap = place(plan.gap);
        codes[usize::from(gap)] = GAP;
        Some(Self { codes, gap })
    }
}

pub fn place_of(grid: Grid, cell: usize) -> u8 {
    let (row, column) = grid.row_and_column(cell);
    BOARD.start as u8 + ROW * row as u8 + column as u8
}

#[inline]
pub fn is_tile(code: u8) -> bool {
    code != WALL && code != GAP
}

/// What a move of the gap adds to its place, and to the code of the tile that slides.
#[inline]
pub fn stride(direction: Direction) -> u8 {
    [u8::MAX, ROW.wrapping_neg(), 1, ROW][direction as usize]
}

/// Moves the gap, and returns its new place.
#[inline]
pub fn slide(codes: &mut Codes, gap: u8, direction: Direction) -> u8 {
    let from = gap.wrapping_add(stride(direction));
    codes[usize::from(gap)] = codes[usize::from(from)].wrapping_add(stride(direction));
    codes[usize::from(from)] = GAP;
    from
}

/// The code of a way of some rows down and columns right.
pub const fn encode((down, right): (i8, i8)) -> u8 {
    down.wrapping_mul(ROW as i8).wrapping_add(right) as u8
}

/// The inverse of [`encode`], for fewer than eight rows and columns.
pub fn decode(code: u8) -> (i8, i8) {
    let right = (code << 4) as i8 >> 4;
    ((code as i8).wrapping_sub(right) >> 4, right)
}
