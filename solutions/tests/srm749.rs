//! The SRM 749 solution against a search of all small boards, and its checker against wrong answers.

#[allow(dead_code)]
#[path = "../src/bin/srm749_transform_board.rs"]
mod solution;

use std::{fs, path::Path, process::Command};

/// A bit for each black cell, row by row.
type Board = usize;

/// The rule as the statement gives it.
fn operate(board: Board, near: usize, far: usize) -> Board {
    let differ = (board >> near ^ board >> far) & 1;
    board & !(1 << near) & !(1 << far) | differ << far
}

fn are_in_line(near: usize, far: usize, w: usize) -> bool {
    near < far && (near / w == far / w || near % w == far % w)
}

fn reachable_from(start: Board, h: usize, w: usize) -> Vec<bool> {
    let mut reached = vec![false; 1 << (h * w)];
    let mut pending = vec![start];
    while let Some(board) = pending.pop() {
        if !std::mem::replace(&mut reached[board], true) {
            let pairs = (0..h * w).flat_map(|far| (0..far).map(move |near| (near, far)));
            pending.extend(
                pairs.filter(|&(near, far)| are_in_line(near, far, w)).map(|(near, far)| operate(board, near, far)),
            );
        }
    }
    reached
}

/// Tries every start with every target.
fn compare_with_search(h: usize, w: usize) {
    let rows = |board: Board| (0..h).map(|r| (0..w).map(|c| board >> (r * w + c) & 1 == 1).collect()).collect();
    for start in 0..1 << (h * w) {
        for (target, is_reachable) in reachable_from(start, h, w).into_iter().enumerate() {
            let end = solution::solve(rows(start), rows(target)).map(|operations| {
                assert!(operations.len() <= 2 * start.count_ones() as usize);
                operations.iter().fold(start, |board, (near, far)| {
                    let (near, far) = (near.0 * w + near.1, far.0 * w + far.1);
                    assert!(are_in_line(near, far, w));
                    operate(board, near, far)
                })
            });
            assert_eq!(end, is_reachable.then_some(target), "{h}x{w}, from {start:b} to {target:b}");
        }
    }
}

#[test]
fn agrees_with_a_search_on_all_boards_of_up_to_8_cells() {
    for h in 1..=8 {
        (1..=8 / h).for_each(|w| compare_with_search(h, w));
    }
}

#[test]
fn agrees_with_a_search_on_all_3_by_3_boards() {
    compare_with_search(3, 3);
}

#[test]
fn the_checker_gives_each_kind_of_answer_its_verdict() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("srm749-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let check = |texts: [&str; 3]| {
        let paths = ["in", "out", "ans"].map(|name| folder.join(name));
        paths.iter().zip(texts).for_each(|(path, text)| fs::write(path, text).unwrap());
        let run = Command::new(env!("CARGO_BIN_EXE_srm749_transform_board-checker")).args(paths).output().unwrap();
        (run.status.code().unwrap(), String::from_utf8(run.stderr).unwrap())
    };
    let (corner_to_corner, answer) = ("2 2\n#.\n..\n..\n.#\n", "2\n1 10101\n");
    let padded = |count: usize| format!("{count}\n1 10101{}\n", " 1".repeat(count - 2));
    for (output, code, words) in [
        (answer, 0, "ok"),
        ("2\n100 1000101", 0, "ok"),
        ("2\n10000 1010001", 0, "ok"),
        (&padded(947), 0, "ok"),
        (&padded(948), 2, "948 is outside"),
        ("", 2, "token 1"),
        ("two\n1 10101", 2, "token 1"),
        ("-2", 2, "-2 is outside"),
        ("-1", 1, "the target is reachable"),
        ("3\n1 10101", 2, "token 4"),
        ("2\n1 10101 1", 2, "expected the end"),
        ("2\n1 -10101", 2, "token 3"),
        ("1\n99999999999999999999999", 2, "token 2"),
        ("1\n2", 1, "operation 1 leaves the board"),
        ("2\n1 10201", 1, "operation 2 leaves the board"),
        ("1\n0", 1, "takes one cell twice"),
        ("1\n101", 1, "different rows and columns"),
        ("2\n10101 1", 1, "cell (0, 1) ends as #, not ."),
        ("0", 1, "cell (0, 0) ends as #"),
    ] {
        let (found, message) = check([corner_to_corner, output, answer]);
        assert!(found == code && message.contains(words), "{output:?}: {found} {message}");
    }
    let backwards = "1 2\n.#\n#.\n";
    assert_eq!(check([backwards, "-1", "-1"]).0, 0);
    assert_eq!(check([backwards, "-1 0", "-1"]).0, 2);
    assert_eq!(check([backwards, "1\n10000", "-1"]).0, 1);
    assert_eq!(check([corner_to_corner, answer, "-1"]).0, 3, "a wrong case is not the solution's fault");
    fs::remove_dir_all(folder).unwrap();
}
