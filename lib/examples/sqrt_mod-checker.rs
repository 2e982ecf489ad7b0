//! Accepts either square root.

use algo::{checker::*, prelude::*};

fn main() {
    check(|input, output, answer| {
        for (y, p) in read!(from input, [(i64, i64)]) {
            let (x, exists) = (output.read_in(-1..p), answer.read::<i64>() != -1);
            if x == -1 {
                ensure!(!exists, "{y} has a square root modulo {p}");
            } else {
                ensure!(x * x % p == y, "{x} is no square root of {y} modulo {p}");
            }
        }
    })
}
