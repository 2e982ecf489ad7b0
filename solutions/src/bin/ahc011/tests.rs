use super::*;
use beam::Beam;
use position::{slide, Position};
use puzzle::generator::{generate, random_tree};
use puzzle::grid::Grid;
use puzzle::score::completes_tree;

fn any_tree(board: &Board, rng: &mut Rng) -> Board {
    find_tree(board, rng, Budget::seconds(f64::INFINITY)).unwrap()
}

/// Makes a random legal move.
fn wander(board: &mut Board, rng: &mut Rng) -> Direction {
    let mut directions = std::iter::repeat_with(|| *rng.choose(&Direction::ALL));
    directions.find(|&direction| board.slide(direction)).unwrap()
}

#[test]
fn completes_the_tree_in_any_time() {
    let mut rng = Rng::new(1);
    for (seed, seconds) in [(0, 0.0), (4, 0.0), (3, 0.02), (5, 0.3)] {
        let board = generate(seed);
        let tree = any_tree(&board, &mut rng);
        let moves = solve(&board, tree, Budget::seconds(seconds), &mut rng);
        assert!(completes_tree(&board, &moves), "seed {seed}");
    }
}

#[test]
fn the_change_of_a_move_is_that_of_the_whole_estimate() {
    let estimator = Estimator::new(&WEIGHTS);
    let mut rng = Rng::new(2);
    for seed in [0, 4] {
        let mut board = generate(seed);
        let plan = plan_for(&board, &any_tree(&board, &mut rng));
        let Position { mut codes, mut gap } = Position::new(&plan).unwrap();
        let mut estimate = estimator.total(&codes);
        for _ in 0..300 {
            let direction = wander(&mut board, &mut rng);
            estimate += estimator.change(&codes, gap, direction);
            gap = slide(&mut codes, gap, direction);
            assert_eq!(estimate, estimator.total(&codes));
        }
    }
}

#[test]
fn a_narrow_beam_is_far_shorter_than_the_rules() {
    let estimator = Estimator::new(&WEIGHTS);
    let board = generate(1);
    let plan = plan_for(&board, &any_tree(&board, &mut Rng::new(3)));
    let start = Position::new(&plan).unwrap();
    let limit = rules::solve(&plan).len() * 2 / 3;
    let found = Beam::new(&estimator, board.grid).run(&[start], limit, |_, _| Some(300));
    assert!(completes_tree(&board, &found.unwrap().moves));
}

#[test]
fn every_annealed_plan_lays_a_tree() {
    let mut rng = Rng::new(4);
    let board = generate(0);
    let tree = any_tree(&board, &mut rng);
    let plans = targets::search(&board, tree, Budget::seconds(0.3), &mut rng);
    assert!(!plans.is_empty());
    for plan in plans {
        let mut laid = board.clone();
        for (cell, &kind) in board.tiles.iter().enumerate() {
            laid.tiles[plan.destination(cell)] = kind;
        }
        laid.gap = plan.destination(board.gap);
        assert!(completes_tree(&laid, &[]), "{laid}");
    }
}

#[test]
fn a_complete_tree_needs_no_move() {
    let mut rng = Rng::new(5);
    let board = random_tree(Grid { side: 6 }, |len| rng.below(len));
    assert_eq!(solve(&board, board.clone(), Budget::seconds(0.1), &mut rng), []);
}
