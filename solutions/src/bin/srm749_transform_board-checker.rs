//! Replays an answer to SRM 749. Of the stored answer only the first token counts: -1 or not.

use algo::{checker::*, prelude::*};

const MOST_OPERATIONS: i64 = 947;

fn main() {
    check(|input, output, answer| {
        input! { from input, h: usize, w: usize, mut board: [[char; w]; h], target: [[char; w]; h] }
        let count = output.read_in(-1..=MOST_OPERATIONS);
        if count == -1 {
            ensure!(answer.read::<i64>() == -1, "the target is reachable, but the output is -1");
            return;
        }
        for number in 1..=count {
            if let Err(fault) = operate(&mut board, output.read::<usize>()) {
                reject(format!("operation {number} {fault}"));
            }
        }
        output.expect_end();
        for (r, c) in (0..h).flat_map(|r| (0..w).map(move |c| (r, c))) {
            let (found, wanted) = (board[r][c], target[r][c]);
            ensure!(found == wanted, "cell ({r}, {c}) ends as {found}, not {wanted}");
        }
        if answer.has_token() && answer.read::<i64>() == -1 {
            fail("the output reaches a target that the stored answer calls unreachable");
        }
    })
}

/// The two cells may come in either order.
fn operate(board: &mut [Vec<char>], code: usize) -> Result<(), String> {
    let (a, b) = ((code / 1_000_000, code / 10_000 % 100), (code / 100 % 100, code % 100));
    let (near, far) = (a.min(b), a.max(b));
    let fault = if far.0 >= board.len() || near.1.max(far.1) >= board[0].len() {
        "leaves the board"
    } else if near == far {
        "takes one cell twice"
    } else if near.0 != far.0 && near.1 != far.1 {
        "takes cells of different rows and columns"
    } else {
        board[far.0][far.1] = if board[near.0][near.1] == board[far.0][far.1] { '.' } else { '#' };
        board[near.0][near.1] = '.';
        return Ok(());
    };
    Err(format!("{fault}: {a:?} and {b:?}"))
}
