//! Where each tile is to go.

use super::grid::{Direction, Grid, MAX_CELLS};

#[derive(Clone, Debug)]
pub struct Plan {
    pub grid: Grid,
    /// For each cell, the destination of what starts there, the gap included.
    pub destinations: Vec<u8>,
    /// Where the gap starts.
    pub gap: usize,
}

impl Plan {
    pub fn destination(&self, cell: usize) -> usize {
        usize::from(self.destinations[cell])
    }

    /// What is left to do after legal `moves`.
    pub fn after(&self, moves: &[Direction]) -> Self {
        let mut rest = self.clone();
        for &direction in moves {
            let next = self.grid.step(rest.gap, direction);
            rest.destinations.swap(rest.gap, next);
            rest.gap = next;
        }
        rest
    }

    /// Whether sliding can carry the plan out. A move is one exchange and one step of the gap, so
    /// the permutation and the gap's journey must have the same parity.
    pub fn is_reachable(&self) -> bool {
        let mut visited = [false; MAX_CELLS];
        let mut exchanges = 0;
        for first in 0..self.grid.cells() {
            let mut cell = self.destination(first);
            while !visited[first] && cell != first {
                visited[cell] = true;
                cell = self.destination(cell);
                exchanges += 1;
            }
        }
        exchanges % 2 == self.grid.distance(self.gap, self.destination(self.gap)) % 2
    }
}
