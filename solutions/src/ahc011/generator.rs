//! The official inputs, bit for bit.

use algo::structure::UnionFind;

use super::board::Board;
use super::chacha::ChaCha;
use super::grid::{Direction, Grid};

/// A random tree, scrambled by as many moves as an answer may have.
pub fn generate(seed: u64) -> Board {
    let side = 6 + (seed % 5) as usize;
    let grid = Grid { side };
    let mut rng = ChaCha::new(seed);
    let mut board = random_tree(grid, |len| rng.below(len));
    let mut back = None;
    for _ in 0..grid.move_limit() {
        let directions = grid.neighbours(board.gap).map(|(direction, _)| direction);
        let choices: Vec<_> = directions.filter(|&next| Some(next) != back).collect();
        let direction = choices[rng.below(choices.len())];
        assert!(board.slide(direction));
        back = Some(direction.opposite());
    }
    board
}

/// A spanning tree with the gap in the corner, by Kruskal's method on shuffled edges.
pub fn random_tree(grid: Grid, mut below: impl FnMut(usize) -> usize) -> Board {
    let gap = grid.corner();
    let mut edges = Vec::new();
    for cell in 0..gap {
        for direction in [Direction::Down, Direction::Right] {
            let next = grid.neighbour(cell, direction).filter(|&next| next != gap);
            edges.extend(next.map(|next| (cell, direction, next)));
        }
    }
    for last in (1..edges.len()).rev() {
        edges.swap(last, below(last + 1));
    }
    let mut parts = UnionFind::new(grid.cells());
    let mut tiles = vec![0; grid.cells()];
    for (cell, direction, next) in edges {
        if parts.merge(cell, next) {
            tiles[cell] |= direction.line();
            tiles[next] |= direction.opposite().line();
        }
    }
    Board { grid, tiles, gap }
}
