//! Accepts any simple shortest path.

use algo::{checker::*, prelude::*};

fn main() {
    check(|input, output, answer| {
        input! { from input, n: usize, m: usize, s: usize, t: usize, edges: [(usize, usize, i64); m] }
        let (length, least) = (output.read::<i64>(), answer.read::<i64>());
        ensure!(length == least, "the length is {least}, not {length}");
        if least == -1 {
            return;
        }
        let weights: FastMap<_, _> = edges.into_iter().map(|(a, b, c)| ((a, b), c)).collect();
        let (mut visited, mut at, mut total) = (FastSet::from_iter([s]), s, 0);
        for _ in 0..output.read_in(1..n) {
            input! { from output, u: usize, v: usize }
            ensure!(u == at, "an edge starts at {u}, but the path is at {at}");
            ensure!(weights.contains_key(&(u, v)), "there is no edge {u} {v}");
            ensure!(visited.insert(v), "the path visits {v} twice");
            (at, total) = (v, total + weights[&(u, v)]);
        }
        ensure!(at == t, "the path ends at {at}, not at {t}");
        ensure!(total == length, "the edges add up to {total}, not {length}");
    })
}
