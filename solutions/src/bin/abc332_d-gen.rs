//! Two grids for ABC332 D. The second is a reordering of the first, sometimes with one cell changed.

use algo::{generate::Generator, prelude::*, print, println};

fn main() {
    let mut random = Generator::from_args();
    let (height, width) = (random.int(2..=5), random.int(2..=5));
    // Few values mean repeats, where several reorderings fit and only one is the cheapest.
    let greatest = random.pick(&[2, 3, 9, 1_000_000_000]);
    let start = random.vec(height, |row| row.ints(width, 1..=greatest));

    let (rows, columns) = (random.permutation(height), random.permutation(width));
    let reorder = |&row: &usize| columns.iter().map(|&column| start[row][column]).collect();
    let mut goal: Vec<Vec<u32>> = rows.iter().map(reorder).collect();
    if random.chance(0.25) {
        let (row, column) = (random.int(0..height), random.int(0..width));
        goal[row][column] = random.int(1..=greatest);
    }

    out!(height, width);
    out!(start);
    out!(goal);
}
