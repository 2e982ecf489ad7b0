//! AHC011 by rule: finds trees, takes the one nearest to the start, and places tile after tile.

#[path = "../ahc011/mod.rs"]
mod puzzle;

use algo::heuristic::Budget;
use puzzle::board::Board;
use puzzle::grid::letters;
use puzzle::matching::nearest_plan;
use puzzle::rules;

/// The seconds in which to compare trees.
const CHOOSING_TIME: f64 = 0.7;
/// The seconds after which to give up, if there is no tree at all.
const TIME_LIMIT: f64 = 2.7;

fn main() {
    let (budget, choosing) = (Budget::seconds(TIME_LIMIT), Budget::seconds(CHOOSING_TIME));
    let board = Board::read();
    let nearest = nearest_plan(&board, choosing, budget);
    let moves = nearest.map(|plan| rules::solve(&plan)).unwrap_or_default();
    println!("{}", letters(&moves));
}

#[cfg(test)]
mod tests {
    use super::*;
    use algo::random::Rng;
    use puzzle::generator::generate;
    use puzzle::grid::Grid;
    use puzzle::plan::Plan;
    use puzzle::score::completes_tree;

    #[test]
    fn completes_every_tree() {
        for seed in 0..15 {
            let board = generate(seed);
            let endless = Budget::seconds(f64::INFINITY);
            let plan = nearest_plan(&board, Budget::seconds(0.0), endless).unwrap();
            assert!(completes_tree(&board, &rules::solve(&plan)), "seed {seed}");
        }
    }

    #[test]
    fn carries_out_any_reachable_plan() {
        let mut rng = Rng::new(1);
        for _ in 0..150 {
            let side = rng.range(3..=6);
            let grid = Grid { side };
            let solved: Vec<u8> = (0..grid.cells() as u8).collect();
            let mut tiles = solved.clone();
            rng.shuffle(&mut tiles);
            let gap = tiles.iter().position(|&to| to == grid.corner() as u8);
            let mut plan = Plan {
                grid,
                destinations: tiles,
                gap: gap.unwrap(),
            };
            if !plan.is_reachable() {
                let others = [1, 2].map(|step| (plan.gap + step) % grid.cells());
                plan.destinations.swap(others[0], others[1]);
            }
            let mut board = Board {
                grid,
                tiles: plan.destinations.clone(),
                gap: plan.gap,
            };
            assert!(rules::solve(&plan).iter().all(|&next| board.slide(next)));
            assert_eq!(board.tiles, solved);
        }
    }
}
