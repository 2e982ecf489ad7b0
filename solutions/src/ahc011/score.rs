//! The official rules for an output.

use algo::structure::UnionFind;

use super::board::Board;
use super::grid::{letters, Direction};

/// What an output does to a board.
pub struct Outcome {
    /// The moves up to the first fault.
    pub moves: Vec<Direction>,
    /// The cells of the largest tree after those moves.
    pub tree: Vec<usize>,
    /// The score, or the official message for an illegal output.
    pub score: Result<u64, String>,
}

pub fn judge(start: &Board, output: &str) -> Outcome {
    let limit = start.grid.move_limit();
    let mut board = start.clone();
    let mut moves = Vec::new();
    let mut fault = None;
    for (turn, letter) in output.trim().chars().enumerate() {
        match Direction::from_letter(letter) {
            Some(direction) if board.slide(direction) => moves.push(direction),
            _ => {
                fault = Some(format!("illegal move: {letter} (turn {turn})"));
                break;
            }
        }
    }
    if moves.len() > limit {
        fault.get_or_insert_with(|| "too many moves".to_owned());
        moves.truncate(limit);
        board = start.clone();
        assert!(moves.iter().all(|&direction| board.slide(direction)));
    }
    let tree = largest_tree(&board);
    let score = match fault {
        Some(message) => Err(message),
        None if tree.len() == board.grid.cells() - 1 => Ok(points(2 * limit - moves.len(), limit)),
        None => Ok(points(tree.len(), board.grid.cells() - 1)),
    };
    Outcome { moves, tree, score }
}

/// Whether `moves` are legal and join all tiles in one tree.
pub fn completes_tree(start: &Board, moves: &[Direction]) -> bool {
    let outcome = judge(start, &letters(moves));
    outcome.score.is_ok() && outcome.tree.len() == start.grid.cells() - 1
}

/// The cells of the largest component that has no cycle.
pub fn largest_tree(board: &Board) -> Vec<usize> {
    let mut parts = UnionFind::new(board.grid.cells());
    let mut spoilt = vec![board.gap];
    for (cell, &kind) in board.tiles.iter().enumerate() {
        for (direction, next) in board.grid.neighbours(cell) {
            let joined = kind & direction.line() != 0 && board.tiles[next] & direction.opposite().line() != 0;
            if cell < next && joined && !parts.merge(cell, next) {
                spoilt.push(cell);
            }
        }
    }
    let components = parts.groups().into_iter();
    let trees = components.filter(|cells| !cells.iter().any(|cell| spoilt.contains(cell)));
    trees.max_by_key(Vec::len).unwrap_or_default()
}

/// 500,000 times a fraction, with halves rounded up.
fn points(numerator: usize, denominator: usize) -> u64 {
    (1_000_000 * numerator as u64 + denominator as u64) / (2 * denominator as u64)
}
