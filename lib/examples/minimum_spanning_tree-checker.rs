//! Accepts any spanning tree of the least weight.

use algo::{checker::*, prelude::*};

fn main() {
    check(|input, output, answer| {
        input! { from input, n: usize, m: usize, edges: [(usize, usize, u64); m] }
        let (claimed, least) = (output.read::<u64>(), answer.read::<u64>());
        ensure!(claimed == least, "the least weight is {least}, not {claimed}");
        let (mut sets, mut total) = (UnionFind::new(n), 0);
        for _ in 1..n {
            let index = output.read_in(0..m);
            let (a, b, weight) = edges[index];
            ensure!(sets.merge(a, b), "edge {index} closes a cycle");
            total += weight;
        }
        ensure!(total == claimed, "the edges add up to {total}, not {claimed}");
    })
}
