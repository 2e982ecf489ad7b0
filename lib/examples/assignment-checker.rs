//! Accepts any assignment of the least cost.

use algo::{checker::*, prelude::*};

fn main() {
    check(|input, output, answer| {
        input! { from input, n: usize, costs: [[i64; n]; n] }
        let (claimed, least) = (output.read::<i64>(), answer.read::<i64>());
        ensure!(claimed == least, "the least cost is {least}, not {claimed}");
        let (mut used, mut total) = (IntegerSet::new(n), 0);
        for row in costs {
            let column = output.read_in(0..n);
            ensure!(used.insert(column), "column {column} is used twice");
            total += row[column];
        }
        ensure!(total == claimed, "the costs add up to {total}, not {claimed}");
    })
}
