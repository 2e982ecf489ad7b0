//! Accepts the strongly connected components in any topological order.

use algo::{checker::*, prelude::*};

fn main() {
    check(|input, output, answer| {
        input! { from input, n: usize, edges: [(usize, usize)] }
        input! { from answer, expected: [[usize]] }
        let count = output.read::<usize>();
        ensure!(count == expected.len(), "there are {} components, not {count}", expected.len());
        let mut line_of = vec![None; n];
        for line in 0..count {
            for _ in 0..output.read_in(1..=n) {
                let vertex = output.read_in(0..n);
                ensure!(line_of[vertex].replace(line).is_none(), "{vertex} is listed twice");
            }
        }
        // With as many lines as components, and none of those split, none can be merged.
        for component in &expected {
            for &vertex in component {
                ensure!(line_of[vertex].is_some(), "{vertex} is missing");
                let first = component[0];
                ensure!(line_of[vertex] == line_of[first], "{first} and {vertex} belong together");
            }
        }
        for (a, b) in edges {
            ensure!(line_of[a] <= line_of[b], "the edge {a} {b} leads to an earlier line");
        }
    })
}
