//! Spends the time for sliding: a narrow run to learn the length, then runs as wide as time allows.

use algo::heuristic::{param, Budget};

use crate::beam::Beam;
use crate::estimate::Estimator;
use crate::position::Position;
use crate::puzzle::board::Board;
use crate::puzzle::grid::Direction;
use crate::puzzle::score::completes_tree;

const NARROW: usize = 300;
/// Bounds the memory, and the time between two looks at the clock.
const WIDEST: usize = 50_000;
/// The number of narrow runs. With several, one is almost sure to end.
const PROBES: usize = 4;

/// The shortest answer found, beginning with `certain`. Each is replayed before it is believed.
pub fn shorten(
    board: &Board,
    certain: Vec<Direction>,
    starts: &[Position],
    estimator: &Estimator,
    budget: Budget,
) -> Vec<Direction> {
    let mut slider = Slider { board, beam: Beam::new(estimator, board.grid), best: certain, deadline: budget };
    for probe in 0..PROBES {
        slider.run(&deal(starts, probe, PROBES), |_, _| NARROW);
    }
    // A run that ends early leaves time for another.
    let planned: usize = param("WIDE_RUNS", 4).max(1);
    for run in (0..planned + 4).take_while(|_| !budget.is_over()) {
        let mut pace = Pace {
            budget: budget.part(1.0 / planned.saturating_sub(run).max(1) as f64),
            depths: slider.best.len(),
            states_done: 0,
        };
        let group = deal(starts, run % planned, planned + run / planned);
        slider.run(&group, |depth, states| pace.width(depth, states));
    }
    slider.best
}

/// Every `hands`th start, so that each hand gets some of the best.
fn deal(starts: &[Position], hand: usize, hands: usize) -> Vec<Position> {
    starts.iter().skip(hand).step_by(hands).cloned().collect()
}

struct Slider<'a> {
    board: &'a Board,
    beam: Beam<'a>,
    best: Vec<Direction>,
    deadline: Budget,
}

impl Slider<'_> {
    /// Looks for a shorter answer. `width` is asked at each depth, with the states held there.
    fn run(&mut self, starts: &[Position], mut width: impl FnMut(usize, usize) -> usize) {
        let max_moves = self.best.len().saturating_sub(1);
        let found = self
            .beam
            .run(starts, max_moves, |depth, layer| (!self.deadline.is_over()).then(|| width(depth, layer.len())));
        if let Some(found) = found.filter(|found| completes_tree(self.board, &found.moves)) {
            self.best = found.moves;
        }
    }
}

/// Sets a run's width from the speed that it has had so far, so a busy machine narrows it.
struct Pace {
    budget: Budget,
    /// The depth at which the budget should be used up.
    depths: usize,
    states_done: usize,
}

impl Pace {
    fn width(&mut self, depth: usize, states: usize) -> usize {
        let states_per_second = self.states_done as f64 / self.budget.elapsed();
        self.states_done += states;
        if depth == 0 {
            return 4 * states;
        }
        let width = states_per_second * self.budget.remaining() / (self.depths - depth) as f64;
        (width as usize).clamp(NARROW, WIDEST)
    }
}
