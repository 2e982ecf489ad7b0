//! AHC011 by the method of eijirou's write-up: the nearest of many random trees, an answer by rule
//! to be safe, and chokudai search for a shorter one.

#[path = "../../ahc011/mod.rs"]
mod puzzle;
mod state;

use algo::heuristic::{param, Budget, ChokudaiSearch};
use puzzle::board::Board;
use puzzle::grid::{letters, Direction};
use puzzle::matching::nearest_plans;
use puzzle::plan::Plan;
use puzzle::rules;
use state::{Costs, State};

fn main() {
    let budget = Budget::seconds(param("SECONDS_IN_ALL", 2.7));
    let board = Board::read();
    let plans = nearest_plans(&board, budget.part(0.26), budget);
    let moves = plans
        .first()
        .map(|plan| solve(plan, budget))
        .unwrap_or_default();
    println!("{}", letters(&moves));
}

fn solve(plan: &Plan, budget: Budget) -> Vec<Direction> {
    let certain = rules::solve(plan);
    let costs = Costs::new();
    let start = State::new(plan, &costs);
    let search = ChokudaiSearch::new(param("CAPACITY", 128), certain.len()).skip_revisits();
    let searched = search.run(start.clone(), budget).map(|route| {
        if route.is_goal {
            route.actions
        } else {
            finish_by_rule(
                plan,
                &route.actions[..start.moves_to_cheapest(&route.actions)],
            )
        }
    });
    searched
        .filter(|moves| moves.len() < certain.len())
        .unwrap_or(certain)
}

/// `moves`, and then what the rules need for the tiles that are still out of place.
fn finish_by_rule(plan: &Plan, moves: &[Direction]) -> Vec<Direction> {
    [moves, &rules::solve(&plan.after(moves))].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::generator::generate;
    use puzzle::score::completes_tree;

    #[test]
    fn completes_the_tree_with_no_time_to_search() {
        let (over, endless) = (Budget::seconds(0.0), Budget::seconds(f64::INFINITY));
        for seed in 0..5 {
            let board = generate(seed);
            let plan = nearest_plans(&board, over, endless).remove(0);
            assert!(completes_tree(&board, &solve(&plan, over)), "seed {seed}");
        }
    }
}
