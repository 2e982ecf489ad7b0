//! AHC011, as well as we can: anneal for trees that lie near the start, then slide by beam search
//! on a learnt estimate. docs/ahc011.md explains each part.

mod beam;
mod estimate;
mod position;
#[path = "../../ahc011/mod.rs"]
mod puzzle;
mod sliding;
mod starts;
mod targets;
#[cfg(test)]
mod tests;

use algo::heuristic::{param, Budget};
use algo::random::Rng;
use estimate::{Estimator, WEIGHTS};
use puzzle::board::Board;
use puzzle::grid::{letters, Direction};
use puzzle::matching::plan_for;
use puzzle::rules;
use puzzle::tree_search::find_tree;

fn main() {
    let budget = Budget::seconds(param("SECONDS_IN_ALL", 2.75));
    let board = Board::read();
    let mut rng = Rng::new(param("SEED", 1));
    let moves = find_tree(&board, &mut rng, budget).map(|tree| solve(&board, tree, budget, &mut rng));
    println!("{}", letters(&moves.unwrap_or_default()));
}

/// Moves that complete `tree` or a better one, however little time there is.
fn solve(board: &Board, tree: Board, budget: Budget, rng: &mut Rng) -> Vec<Direction> {
    let certain = rules::solve(&plan_for(board, &tree));
    let plans = targets::search(board, tree, budget.part(param("TARGET_SHARE", 0.5)), rng);
    let estimator = Estimator::new(&WEIGHTS);
    let starts = starts::rank(board, &plans, &estimator, budget.part(0.2));
    sliding::shorten(board, certain, &starts, &estimator, budget)
}
