//! Accepts any matching of the greatest size.

use algo::{checker::*, prelude::*};

fn main() {
    check(|input, output, answer| {
        input! { from input, left: usize, right: usize, edges: [(usize, usize)] }
        let (size, most) = (output.read::<usize>(), answer.read::<usize>());
        ensure!(size == most, "the greatest size is {most}, not {size}");
        let edges = FastSet::from_iter(edges);
        let (mut lefts, mut rights) = (IntegerSet::new(left), IntegerSet::new(right));
        for (a, b) in read!(from output, [(usize, usize); size]) {
            ensure!(edges.contains(&(a, b)), "there is no edge {a} {b}");
            ensure!(lefts.insert(a), "left vertex {a} is used twice");
            ensure!(rights.insert(b), "right vertex {b} is used twice");
        }
    })
}
