//! Library Checker: convex hulls.

use algo::{prelude::*, print, println};

fn main() {
    for _ in 0..read!(usize) {
        let hull = convex_hull(&read!([Point]));
        out!(hull.len());
        for corner in hull {
            out!(corner);
        }
    }
}
