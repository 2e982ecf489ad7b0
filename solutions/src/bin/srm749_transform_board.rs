//! TopCoder SRM 749, TransformBoardDiv1. Black cells are tokens that move down or right, or cancel
//! in pairs. Each black cell of the target is matched with a token that can reach it; the rest cancel.

use algo::{prelude::*, print, println};

/// Row and column.
pub type Cell = (usize, usize);
/// The near cell and the far one.
pub type Operation = (Cell, Cell);

fn main() {
    input! { h: usize, w: usize, start: [[char; w]; h], target: [[char; w]; h] }
    let is_black = |rows: &[Vec<char>]| rows.iter().map(|row| row.iter().map(|&c| c == '#').collect()).collect();
    match solve(is_black(&start), is_black(&target)) {
        None => out!(-1),
        Some(operations) => {
            let code = |(r, c): Cell| r * 100 + c;
            let codes: Vec<_> = operations.iter().map(|&(near, far)| code(near) * 10_000 + code(far)).collect();
            out!(codes.len());
            out!(codes);
        }
    }
}

/// At most two operations for each token.
pub fn solve(start: Vec<Vec<bool>>, target: Vec<Vec<bool>>) -> Option<Vec<Operation>> {
    let tokens = black_cells(&start);
    let destinations = assign(&tokens, &black_cells(&target))?;
    let journeys = tokens.iter().copied().zip(destinations);
    let spare: Vec<_> = journeys.clone().filter(|(_, to)| to.is_none()).map(|(token, _)| token).collect();
    if spare.len() % 2 == 1 {
        return None;
    }
    let mut board = Board { is_black: start, operations: Vec::new() };
    for pair in spare.chunks(2) {
        board.flip(pair[0], pair[1]);
    }
    // From the last token on, so that each finds its destination white.
    for (token, destination) in journeys.rev() {
        if let Some(destination) = destination.filter(|&destination| destination != token) {
            board.flip(token, destination);
        }
    }
    Some(board.operations)
}

/// Row by row.
fn black_cells(board: &[Vec<bool>]) -> Vec<Cell> {
    let cells = (0..board.len()).flat_map(|r| (0..board[r].len()).map(move |c| (r, c)));
    cells.filter(|&(r, c)| board[r][c]).collect()
}

/// The goal of each token that has one, if every goal can be given a token.
fn assign(tokens: &[Cell], goals: &[Cell]) -> Option<Vec<Option<Cell>>> {
    let source = tokens.len() + goals.len();
    let sink = source + 1;
    let mut network = MaxFlow::<i32>::new(sink + 1);
    let mut routes = Vec::new();
    for (i, token) in tokens.iter().enumerate() {
        network.add_edge(source, i, 1);
        for (j, &goal) in goals.iter().enumerate() {
            if token.0 <= goal.0 && token.1 <= goal.1 {
                routes.push((network.add_edge(i, tokens.len() + j, 1), i, goal));
            }
        }
    }
    for j in 0..goals.len() {
        network.add_edge(tokens.len() + j, sink, 1);
    }
    if network.flow(source, sink) < goals.len() as i32 {
        return None;
    }
    let mut destinations = vec![None; tokens.len()];
    for (edge, i, goal) in routes {
        if network.edge(edge).flow == 1 {
            destinations[i] = Some(goal);
        }
    }
    Some(destinations)
}

struct Board {
    is_black: Vec<Vec<bool>>,
    operations: Vec<Operation>,
}

impl Board {
    /// Whitens the black cell `p` and flips the later cell `q`. A corner on the way keeps its colour.
    fn flip(&mut self, p: Cell, q: Cell) {
        let (right, below) = ((p.0, q.1), (q.0, p.1));
        if p.0 == q.0 || p.1 == q.1 {
            self.operate(p, q);
        } else if q.1 < p.1 {
            // Only tokens that cancel lie like this, so `q` is black too.
            self.operate(p, below);
            self.operate(q, below);
        } else if self.is_black[right.0][right.1] {
            self.operate(right, q);
            self.operate(p, right);
        } else {
            self.operate(p, right);
            self.operate(right, q);
        }
    }

    fn operate(&mut self, near: Cell, far: Cell) {
        self.is_black[far.0][far.1] ^= std::mem::take(&mut self.is_black[near.0][near.1]);
        self.operations.push((near, far));
    }
}
