//! The tiles, and the input's format.

use std::fmt;

use super::grid::{Direction, Grid, MAX_SIDE};

/// A tile's kind is the sum of its lines' bits. Kind 0 is the gap.
pub const KINDS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub grid: Grid,
    /// The kind in each cell.
    pub tiles: Vec<u8>,
    pub gap: usize,
}

impl Board {
    /// The board on standard input.
    ///
    /// # Panics
    /// If that is not an input of AHC011.
    pub fn read() -> Self {
        let text = std::io::read_to_string(std::io::stdin()).map_err(|error| error.to_string());
        let board = text.and_then(|text| Self::parse(&text));
        board.unwrap_or_else(|fault| panic!("not an input of AHC011: {fault}"))
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut tokens = text.split_whitespace();
        let mut number = || tokens.next()?.parse::<usize>().ok();
        let side = number().filter(|side| (6..=MAX_SIDE).contains(side));
        let side = side.ok_or("it must start with N, from 6 to 10")?;
        let grid = Grid { side };
        if number() != Some(grid.move_limit()) {
            return Err(format!("T must be {} for N = {side}", grid.move_limit()));
        }
        let mut tiles = Vec::new();
        for row in 1..=side {
            let kinds = tokens.next().and_then(parse_row);
            let kinds = kinds.filter(|kinds| kinds.len() == side);
            tiles.extend(kinds.ok_or_else(|| format!("row {row} must be {side} hex digits"))?);
        }
        if tokens.next().is_some() {
            return Err(format!("it has more than {side} rows"));
        }
        let gaps: Vec<usize> = cells_of_kind(&tiles, 0).collect();
        match gaps[..] {
            [gap] => Ok(Self { grid, tiles, gap }),
            _ => Err(format!("it must have one 0, not {}", gaps.len())),
        }
    }

    /// Moves the gap, unless it would leave the board.
    #[must_use]
    pub fn slide(&mut self, direction: Direction) -> bool {
        let Some(next) = self.grid.neighbour(self.gap, direction) else {
            return false;
        };
        self.tiles.swap(self.gap, next);
        self.gap = next;
        true
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {}", self.grid.side, self.grid.move_limit())?;
        for row in self.tiles.chunks(self.grid.side) {
            row.iter().try_for_each(|kind| write!(out, "{kind:x}"))?;
            writeln!(out)?;
        }
        Ok(())
    }
}

pub fn cells_of_kind(tiles: &[u8], kind: u8) -> impl Iterator<Item = usize> + '_ {
    (0..tiles.len()).filter(move |&cell| tiles[cell] == kind)
}

/// The number of tiles of each kind.
pub fn count_kinds(tiles: &[u8]) -> [u8; KINDS] {
    let mut counts = [0; KINDS];
    for &kind in tiles {
        counts[usize::from(kind)] += 1;
    }
    counts
}

fn parse_row(row: &str) -> Option<Vec<u8>> {
    let kind = |digit: char| Some(digit.to_digit(16)? as u8);
    row.chars().map(kind).collect()
}
