//! Two boards for SRM 749, small enough for the brute force to visit every board.

use algo::{generate::Generator, prelude::*, print, println};

const MOST_CELLS: usize = 16;

fn main() {
    let mut random = Generator::from_args();
    let height = random.int(1..=5);
    let width = random.int(1..=MOST_CELLS / height);
    out!(height, width);
    // Black cells are never made, so a target with fewer of them is the interesting kind.
    for black_odds in [0.6, 0.3] {
        let cell = |cell: &mut Generator| if cell.chance(black_odds) { '#' } else { '.' };
        for row in random.vec(height, |row| row.vec(width, cell)) {
            out!(row);
        }
    }
}
