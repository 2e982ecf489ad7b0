//! Library Checker: a longest increasing subsequence.

use algo::{prelude::*, print, println};

fn main() {
    let indices = longest_increasing(&read!([u32]));
    out!(indices.len());
    out!(indices);
}
