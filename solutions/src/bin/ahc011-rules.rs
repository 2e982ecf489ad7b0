//! AHC011 by rule: finds trees, and lays those nearest to the start tile after tile.

#[path = "../ahc011/mod.rs"]
mod puzzle;

use algo::heuristic::{param, Budget};
use puzzle::board::Board;
use puzzle::grid::letters;
use puzzle::matching::nearest_plans;
use puzzle::rules;

fn main() {
    let budget = Budget::seconds(param("SECONDS_IN_ALL", 2.7));
    let board = Board::read();
    let plans = nearest_plans(&board, budget.part(0.26), budget);
    println!("{}", letters(&rules::shortest(&plans, budget.part(0.15))));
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
            let plans = nearest_plans(&board, Budget::seconds(0.0), endless);
            assert!(completes_tree(&board, &rules::shortest(&plans, Budget::seconds(0.0))), "seed {seed}");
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
            let mut plan = Plan { grid, destinations: tiles, gap: gap.unwrap() };
            if !plan.is_reachable() {
                let others = [1, 2].map(|step| (plan.gap + step) % grid.cells());
                plan.destinations.swap(others[0], others[1]);
            }
            let mut board = Board { grid, tiles: plan.destinations.clone(), gap: plan.gap };
            assert!(rules::solve(&plan).iter().all(|&next| board.slide(next)));
            assert_eq!(board.tiles, solved);
        }
    }
}
