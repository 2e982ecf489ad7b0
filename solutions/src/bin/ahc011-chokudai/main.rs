//! AHC011 by the method of eijirou's write-up: the nearest of many random trees, an answer by rule
//! to be safe, and chokudai search for a shorter one.

#[path = "../../ahc011/mod.rs"]
mod puzzle;
mod state;

use algo::heuristic::{param, Budget, ChokudaiSearch};
use puzzle::board::Board;
use puzzle::grid::{letters, Direction};
use puzzle::matching::{matching_cost, nearest_plans};
use puzzle::plan::Plan;
use puzzle::rules;
use state::{Costs, State};

/// The largest square that the search nearly always solves.
const EASY_SIDE: usize = 7;

fn main() {
    let budget = Budget::seconds(param("SECONDS_IN_ALL", 2.7));
    let board = Board::read();
    let plans = nearest_plans(&board, budget.part(0.2), budget);
    let moves = choose(&plans, budget.part(0.1)).map(|plan| solve(plan, budget)).unwrap_or_default();
    println!("{}", letters(&moves));
}

/// The plan that is cheapest once the rules have done their part, of those that time allows.
fn choose(plans: &[Plan], budget: Budget) -> Option<&Plan> {
    let others = plans.iter().skip(1).take_while(|_| !budget.is_over());
    plans.first().into_iter().chain(others).min_by_key(|plan| {
        let opening = rules::shrink_to(plan, plan.grid.side.min(EASY_SIDE));
        // A unit of matching cost takes very roughly half a move.
        2 * opening.len() as i64 + matching_cost(&plan.after(&opening))
    })
}

/// The search often finds nothing on a large board. So it gets a small square first, with the rest
/// placed by rule, and then a larger one each time, up to the whole board.
fn solve(plan: &Plan, budget: Budget) -> Vec<Direction> {
    let mut best = rules::solve(plan);
    let (costs, whole) = (Costs::new(), plan.grid.side);
    for side in whole.min(EASY_SIDE)..=whole {
        let opening = rules::shrink_to(plan, side);
        let start = State::new(&plan.after(&opening), side, &costs);
        let max_moves = best.len().saturating_sub(opening.len() + 1);
        let search = ChokudaiSearch::new(param("CAPACITY", 128), max_moves).skip_revisits();
        let route = search.run(start, budget.part(if side == whole { 1.0 } else { 0.5 }));
        if let Some(route) = route.filter(|route| route.is_goal) {
            best = [opening, route.actions].concat();
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::generator::generate;
    use puzzle::grid::Grid;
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

    #[test]
    fn the_search_undoes_a_short_scramble_within_its_square() {
        let grid = Grid { side: 8 };
        let solved = Plan { grid, destinations: (0..64).collect(), gap: grid.corner() };
        let scramble = "UULLDRULLU".chars().filter_map(Direction::from_letter);
        let plan = solved.after(&scramble.collect::<Vec<_>>());
        let costs = Costs::new();
        let start = State::new(&plan, 5, &costs);
        let route = ChokudaiSearch::new(128, 10).run(start, Budget::seconds(f64::INFINITY)).unwrap();
        assert!(route.is_goal);
        assert_eq!(plan.after(&route.actions).destinations, solved.destinations);
    }
}
