//! A beam of single moves. It copies boards, which are small, rather than walk a tree as
//! `algo`'s beam does, and it keeps states for every place of the gap.

mod layer;
mod selection;

use algo::heuristic::{param, Zobrist};

use crate::estimate::Estimator;
use crate::position::{Position, BOARD};
use crate::puzzle::grid::{Direction, Grid};
pub use layer::Layer;
use layer::{Candidate, Link};
use selection::Selector;

/// A run ends after this many depths without a new lowest estimate.
const PATIENCE: usize = 60;

pub struct Beam<'a> {
    estimator: &'a Estimator,
    grid: Grid,
    zobrist: Zobrist,
    candidates: Vec<Candidate>,
    selector: Selector,
    layers: [Layer; 2],
    /// How each state came about, depth after depth.
    history: Vec<Link>,
    depth_starts: Vec<usize>,
}

/// The moves that take one of a run's starts to its goal.
pub struct Solution {
    /// The index of that start, which only the trainer needs.
    #[allow(dead_code)]
    pub start: usize,
    pub moves: Vec<Direction>,
}

impl<'a> Beam<'a> {
    pub fn new(estimator: &'a Estimator, grid: Grid) -> Self {
        Self {
            estimator,
            grid,
            zobrist: Zobrist::new(256, BOARD.end),
            candidates: Vec::new(),
            selector: Selector::new(),
            layers: [Layer::default(), Layer::default()],
            history: Vec::new(),
            depth_starts: Vec::new(),
        }
    }

    /// Searches from all `starts` at once, for a solution of at most `max_moves`. Before each depth
    /// `steer` sees the states, and gives the next width or ends the run.
    pub fn run(
        &mut self,
        starts: &[Position],
        max_moves: usize,
        mut steer: impl FnMut(usize, &Layer) -> Option<usize>,
    ) -> Option<Solution> {
        self.history.clear();
        self.depth_starts.clear();
        self.selector.forget();
        self.layers[0].start_with(starts, self.estimator, &self.zobrist);
        let (mut lowest, mut lowest_depth) = (i32::MAX, 0);
        // A place of the gap may take this many times its even share of the width.
        let share: f64 = param("QUOTA", 8.0);
        for depth in 0..max_moves {
            let [layer, next] = &mut self.layers;
            let width = steer(depth, layer)?;
            let quota = ((share * width as f64) as usize / self.grid.cells()).max(2);
            layer.expand(self.estimator, &self.zobrist, &mut self.candidates);
            let chosen = self.selector.choose(&self.candidates, width, quota);
            if let Some(&last) = chosen.iter().find(|candidate| candidate.is_goal()) {
                return Some(self.trace(last));
            }
            let cheapest = chosen.iter().map(|candidate| candidate.cost).min()?;
            if cheapest < lowest {
                (lowest, lowest_depth) = (cheapest, depth);
            } else if depth > lowest_depth + PATIENCE {
                return None;
            }
            next.descend_from(layer, chosen);
            self.depth_starts.push(self.history.len());
            self.history.extend(chosen.iter().map(|candidate| candidate.link));
            self.layers.swap(0, 1);
        }
        None
    }

    fn trace(&self, last: Candidate) -> Solution {
        let mut link = last.link;
        let mut moves = vec![link.direction()];
        for first in self.depth_starts.iter().rev() {
            link = self.history[first + link.parent()];
            moves.push(link.direction());
        }
        moves.reverse();
        Solution { start: link.parent(), moves }
    }
}
