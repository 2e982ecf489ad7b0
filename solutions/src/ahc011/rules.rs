//! Carries out any reachable plan by rule: the top row, then the left column, and so on inwards.

use std::collections::VecDeque;

use algo::heuristic::Budget;

use super::grid::{Direction, Grid};
use super::plan::Plan;

/// The shortest answer for the first of `plans` and as many more as `budget` allows.
pub fn shortest(plans: &[Plan], budget: Budget) -> Vec<Direction> {
    let numbered = plans.iter().enumerate();
    let in_time = numbered.take_while(|&(index, _)| index == 0 || !budget.is_over());
    in_time.map(|(_, plan)| solve(plan)).min_by_key(Vec::len).unwrap_or_default()
}

/// Moves that carry out a reachable plan whose gap ends in the bottom right corner.
pub fn solve(plan: &Plan) -> Vec<Direction> {
    let mut solver = Solver::new(plan);
    solver.shrink_to(2);
    solver.fill_last_square();
    solver.moves
}

/// Moves that carry out such a plan but for the bottom right square of `side` cells a side.
pub fn shrink_to(plan: &Plan, side: usize) -> Vec<Direction> {
    let mut solver = Solver::new(plan);
    solver.shrink_to(side);
    solver.moves
}

struct Solver {
    grid: Grid,
    /// A tile goes by the name of its destination.
    tiles: Vec<u8>,
    gap: usize,
    /// The cells that the gap must keep out of.
    locked: Vec<bool>,
    moves: Vec<Direction>,
}

/// Where the gap and up to two watched tiles are. The other tiles count as alike.
#[derive(Clone, Copy)]
struct Position {
    gap: usize,
    watched: [usize; 2],
}

impl Solver {
    fn new(plan: &Plan) -> Self {
        Self {
            grid: plan.grid,
            tiles: plan.destinations.clone(),
            gap: plan.gap,
            locked: vec![false; plan.grid.cells()],
            moves: Vec::new(),
        }
    }

    fn shrink_to(&mut self, side: usize) {
        let grid = self.grid;
        for ring in 0..grid.side - side {
            let row: Vec<_> = (ring..grid.side).map(|at| grid.cell(ring, at)).collect();
            self.fill_line(&row, Direction::Down);
            let column: Vec<_> = (ring + 1..grid.side).map(|at| grid.cell(at, ring)).collect();
            self.fill_line(&column, Direction::Right);
        }
    }

    fn fill_line(&mut self, line: &[usize], inwards: Direction) {
        let (singles, pair) = line.split_at(line.len() - 2);
        for &cell in singles {
            self.bring(cell, cell);
            self.locked[cell] = true;
        }
        self.fill_line_end([pair[0], pair[1]], inwards);
    }

    /// Places the last two tiles of a line together, since the last alone could not get in.
    fn fill_line_end(&mut self, pair: [usize; 2], inwards: Direction) {
        let inner = |cell| self.grid.step(cell, inwards);
        let second_line = pair.map(inner);
        let window = [pair, second_line, second_line.map(inner)].concat();
        // Two tiles on the window's third line could shut the gap out.
        if pair.iter().any(|&tile| !window[..4].contains(&self.find(tile))) {
            self.bring(pair[1], pair[0]);
            self.locked[pair[0]] = true;
            if !window.contains(&self.find(pair[0])) {
                self.bring(pair[0], second_line[0]);
            }
            self.locked[pair[0]] = false;
        }
        // Six cells give room to turn the two in, and also to part them if they are exchanged.
        self.search(&pair, |cell| window.contains(&cell), |at| at.watched == pair);
        pair.iter().for_each(|&cell| self.locked[cell] = true);
    }

    /// Turns the last three tiles. With two in place, the plan's parity places the third.
    fn fill_last_square(&mut self) {
        let corner = self.grid.corner();
        let pair = [corner - 1, corner - self.grid.side];
        self.search(&pair, |_| true, |at| at.watched == pair && at.gap == corner);
    }

    fn bring(&mut self, tile: usize, cell: usize) {
        self.search(&[tile], |_| true, |at| at.watched[0] == cell);
    }

    fn find(&self, tile: usize) -> usize {
        let found = self.tiles.iter().position(|&at| usize::from(at) == tile);
        found.expect("a plan has a tile for each cell")
    }

    /// Makes the fewest moves that reach a goal, while `tiles` stay where they are `allowed`.
    fn search(&mut self, tiles: &[usize], allowed: impl Fn(usize) -> bool, is_goal: impl Fn(Position) -> bool) {
        let grid = self.grid;
        let start = Position { gap: self.gap, watched: [tiles[0], tiles[tiles.len() - 1]].map(|tile| self.find(tile)) };
        let index = |at: Position| {
            let watched = at.watched[..tiles.len()].iter();
            watched.fold(0, |index, cell| index * grid.cells() + cell) * grid.cells() + at.gap
        };
        let mut last_moves = vec![None; grid.cells().pow(tiles.len() as u32 + 1)];
        let mut queue = VecDeque::new();
        let mut at = start;
        while !is_goal(at) {
            for (direction, gap) in grid.neighbours(at.gap) {
                let next = at.with_gap(gap);
                let legal = !self.locked[gap] && (next.watched == at.watched || allowed(at.gap));
                if legal && last_moves[index(next)].is_none() {
                    last_moves[index(next)] = Some(direction);
                    queue.push_back(next);
                }
            }
            at = queue.pop_front().expect("the rules always leave a way");
        }
        let mut path = Vec::new();
        while index(at) != index(start) {
            let direction = last_moves[index(at)].expect("a queued position has a last move");
            path.push(direction);
            at = at.with_gap(grid.step(at.gap, direction.opposite()));
        }
        path.into_iter().rev().for_each(|next| self.slide(next));
    }

    fn slide(&mut self, direction: Direction) {
        let next = self.grid.step(self.gap, direction);
        self.tiles.swap(self.gap, next);
        self.gap = next;
        if self.moves.last() == Some(&direction.opposite()) {
            self.moves.pop();
        } else {
            self.moves.push(direction);
        }
    }
}

impl Position {
    fn with_gap(self, gap: usize) -> Self {
        let after = |cell| if cell == gap { self.gap } else { cell };
        Self { gap, watched: self.watched.map(after) }
    }
}
