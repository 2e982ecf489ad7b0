//! ABC332 D without a search: tries every order of rows and of columns. An order costs its inversions.

use algo::{prelude::*, print, println};

fn main() {
    input! { h: usize, w: usize, start: [[u32; w]; h], goal: [[u32; w]; h] }
    let column_orders = orders(w);
    let mut costs = Vec::new();
    for (rows, row_cost) in orders(h) {
        for (columns, column_cost) in &column_orders {
            if (0..h).all(|i| (0..w).all(|j| start[rows[i]][columns[j]] == goal[i][j])) {
                costs.push(row_cost + column_cost);
            }
        }
    }
    out!(costs.into_iter().min());
}

/// Every order of `0..len`, with its number of inversions.
fn orders(len: usize) -> Vec<(Vec<usize>, usize)> {
    let Some(greatest) = len.checked_sub(1) else {
        return vec![(Vec::new(), 0)];
    };
    let mut longer = Vec::new();
    for (order, inversions) in orders(greatest) {
        for place in 0..len {
            let mut order = order.clone();
            order.insert(place, greatest);
            longer.push((order, inversions + greatest - place));
        }
    }
    longer
}
