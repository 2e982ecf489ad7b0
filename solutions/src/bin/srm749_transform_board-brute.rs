//! SRM 749 by a breadth-first search over whole boards, for boards of about 20 cells at most.

use std::collections::{hash_map::Entry, VecDeque};

use algo::{prelude::*, print, println};

/// One bit for each black cell, row by row.
type Board = u32;

fn main() {
    input! { h: usize, w: usize, start: [[char; w]; h], target: [[char; w]; h] }
    assert!(h * w <= 24, "the board is too large for the brute force");
    match search(board(&start), board(&target), h, w) {
        None => out!(-1),
        Some(operations) => {
            out!(operations.len());
            out!(operations);
        }
    }
}

fn board(rows: &[Vec<char>]) -> Board {
    let cells = rows.iter().flatten().enumerate();
    cells.map(|(index, &cell)| Board::from(cell == '#') << index).sum()
}

fn search(start: Board, target: Board, h: usize, w: usize) -> Option<Vec<usize>> {
    let pairs = (0..h * w).flat_map(|far| (0..far).map(move |near| (near, far)));
    let in_line: Vec<_> = pairs.filter(|(near, far)| near / w == far / w || near % w == far % w).collect();
    let code = |cell| cell / w * 100 + cell % w;

    let mut came_from = FastMap::default();
    let mut queue = VecDeque::from([start]);
    while let Some(board) = queue.pop_front() {
        // An operation on a white near cell changes nothing.
        for &(near, far) in in_line.iter().filter(|(near, _)| board >> near & 1 == 1) {
            let next = board ^ (1 << near) ^ (1 << far);
            if let Entry::Vacant(entry) = came_from.entry(next) {
                entry.insert((board, code(near) * 10_000 + code(far)));
                queue.push_back(next);
            }
        }
    }

    let (mut board, mut operations) = (target, Vec::new());
    while board != start {
        let &(before, operation) = came_from.get(&board)?;
        operations.push(operation);
        board = before;
    }
    operations.reverse();
    Some(operations)
}
