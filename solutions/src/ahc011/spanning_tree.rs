//! A tree on every cell but the gap's, which can exchange one edge for another.

use super::board::Board;
use super::grid::{Direction, Grid};

/// The edge on one side of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub cell: usize,
    pub side: Direction,
}

/// A cell that turns from one kind into another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub cell: usize,
    pub old: u8,
    pub new: u8,
}

pub struct SpanningTree {
    board: Board,
    /// The way from each cell to its parent. It means nothing for the root and the gap.
    upward: Vec<Direction>,
    root: usize,
}

impl SpanningTree {
    /// Roots the complete tree on `board` by depth-first search.
    pub fn new(board: Board) -> Self {
        let root = usize::from(board.gap == 0);
        let mut upward = vec![Direction::Up; board.grid.cells()];
        let mut stack = vec![root];
        while let Some(cell) = stack.pop() {
            for (side, child) in board.grid.neighbours(cell) {
                if board.tiles[cell] & side.line() != 0 && (cell == root || side != upward[cell]) {
                    upward[child] = side.opposite();
                    stack.push(child);
                }
            }
        }
        Self { board, upward, root }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether an edge that lies on the grid is absent, and stays clear of the gap.
    pub fn can_add(&self, edge: Edge) -> bool {
        let Board { grid, tiles, gap } = &self.board;
        tiles[edge.cell] & edge.side.line() == 0 && edge.cell != *gap && grid.step(edge.cell, edge.side) != *gap
    }

    /// Lists the tree's edges on the cycle that `added` would close.
    pub fn find_cycle(&mut self, added: Edge, cycle: &mut Vec<Edge>) {
        self.move_root(added.cell);
        cycle.clear();
        let mut cell = self.board.grid.step(added.cell, added.side);
        while cell != self.root {
            let side = self.upward[cell];
            cycle.push(Edge { cell, side });
            cell = self.board.grid.step(cell, side);
        }
    }

    /// The four ends of two edges, as the edges are toggled one after the other. A cell that both
    /// share changes once, and its other entry has `old == new`.
    #[inline]
    pub fn changes(&self, added: Edge, cut: Edge) -> [Change; 4] {
        let [first, second] = ends(self.board.grid, added);
        let [third, fourth] = ends(self.board.grid, cut);
        let mut ends = [first, second, third, fourth];
        for (kept, merged) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
            let shared = ends[merged].1 * u8::from(ends[kept].0 == ends[merged].0);
            ends[kept].1 |= shared;
            ends[merged].1 ^= shared;
        }
        let change = |(cell, lines): (usize, u8)| {
            let old = self.board.tiles[cell];
            let new = old ^ lines;
            Change { cell, old, new }
        };
        [change(ends[0]), change(ends[1]), change(ends[2]), change(ends[3])]
    }

    /// Adds the edge last given to [`find_cycle`](Self::find_cycle), and cuts one that it listed.
    pub fn exchange(&mut self, added: Edge, cut: Edge) {
        let loose = self.board.grid.step(added.cell, added.side);
        self.reverse_path(loose, cut.cell);
        self.upward[loose] = added.side.opposite();
        self.toggle(added);
        self.toggle(cut);
    }

    /// Ties the gap's cell to the tree by `added`, and makes a leaf the gap by cutting its edge.
    /// The two edges must not end in the leaf both.
    pub fn move_gap(&mut self, added: Edge, cut: Edge) {
        self.move_root(self.board.grid.step(cut.cell, cut.side));
        self.upward[added.cell] = added.side;
        self.toggle(added);
        self.toggle(cut);
        self.board.gap = cut.cell;
    }

    fn toggle(&mut self, edge: Edge) {
        for (cell, line) in ends(self.board.grid, edge) {
            self.board.tiles[cell] ^= line;
        }
    }

    fn move_root(&mut self, root: usize) {
        self.reverse_path(root, self.root);
        self.root = root;
    }

    /// Makes the way from `low` up to its ancestor `high` lead down instead.
    fn reverse_path(&mut self, low: usize, high: usize) {
        let (mut cell, mut side) = (low, self.upward[low]);
        while cell != high {
            cell = self.board.grid.step(cell, side);
            side = std::mem::replace(&mut self.upward[cell], side.opposite());
        }
    }
}

/// Every edge of a grid, once.
pub fn all_edges(grid: Grid) -> Vec<Edge> {
    let sides = |cell| [Direction::Right, Direction::Down].map(|side| Edge { cell, side });
    let edges = (0..grid.cells()).flat_map(sides);
    edges.filter(|edge| grid.neighbour(edge.cell, edge.side).is_some()).collect()
}

/// Both cells of an edge, each with its line's bit.
#[inline]
pub fn ends(grid: Grid, Edge { cell, side }: Edge) -> [(usize, u8); 2] {
    [(cell, side.line()), (grid.step(cell, side), side.opposite().line())]
}
