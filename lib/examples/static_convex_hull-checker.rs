//! Accepts each hull from any of its corners.

use algo::{checker::*, prelude::*};

fn main() {
    check(|input, output, answer| {
        for case in 1..=input.read::<usize>() {
            let (mut hull, expected) = (read!(from output, [Point]), read!(from answer, [Point]));
            let start = hull.iter().position(|corner| Some(corner) == expected.first());
            hull.rotate_left(start.unwrap_or(0));
            ensure!(hull == expected, "hull {case} has other corners, or another order");
        }
    })
}
