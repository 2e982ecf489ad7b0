//! Library Checker: the inverse of a power series.

use algo::{prelude::*, print, println};

type Mint = ModInt998244353;

fn main() {
    input! { n: usize, f: [Mint; n] }
    out!(series_inv(&f, n));
}
