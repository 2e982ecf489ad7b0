//! Library Checker: convolution over exclusive or.

use algo::{prelude::*, print, println};

type Mint = ModInt998244353;

fn main() {
    input! { n: usize, a: [Mint; 1 << n], b: [Mint; 1 << n] }
    out!(xor_convolution(&a, &b));
}
