//! AtCoder ABC332 D, Swapping Puzzle: a breadth-first search over whole grids.

use algo::{prelude::*, print, println};

type Cells = Vec<Vec<u32>>;

fn main() {
    input! { h: usize, w: usize, start: [[u32; w]; h], goal: [[u32; w]; h] }
    out!(fewest_moves(start, swaps, |grid| *grid == goal));
}

/// Every grid that one swap of neighbouring rows or columns makes.
fn swaps(grid: &Cells) -> Vec<Cells> {
    let mut grids = Vec::new();
    for row in 1..grid.len() {
        let mut next = grid.clone();
        next.swap(row - 1, row);
        grids.push(next);
    }
    for column in 1..grid[0].len() {
        let mut next = grid.clone();
        next.iter_mut().for_each(|row| row.swap(column - 1, column));
        grids.push(next);
    }
    grids
}
