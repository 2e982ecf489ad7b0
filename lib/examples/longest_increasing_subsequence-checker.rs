//! Accepts any longest strictly increasing subsequence.

use algo::{checker::*, prelude::*};

fn main() {
    check(|input, output, answer| {
        input! { from input, n: usize, values: [u32; n] }
        let (length, longest) = (output.read::<usize>(), answer.read::<usize>());
        ensure!(length == longest, "the greatest length is {longest}, not {length}");
        let indices: Vec<usize> = (0..length).map(|_| output.read_in(0..n)).collect();
        for pair in indices.windows(2) {
            let (i, j) = (pair[0], pair[1]);
            ensure!(i < j, "index {j} follows {i}");
            ensure!(values[i] < values[j], "the value at {j} is not above that at {i}");
        }
    })
}
