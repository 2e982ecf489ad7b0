//! Library Checker: a minimum spanning tree.

use algo::{prelude::*, print, println};

fn main() {
    input! { n: usize, m: usize, edges: [(usize, usize, u64); m] }
    let (weight, chosen) = minimum_spanning_tree(n, &edges);
    out!(weight);
    out!(chosen);
}
