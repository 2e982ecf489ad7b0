//! Library Checker: the cheapest column for each row.

use algo::{prelude::*, print, println};

fn main() {
    input! { n: usize, costs: [[i64; n]; n] }
    let (total, columns) = assignment(&costs);
    out!(total);
    out!(columns);
}
