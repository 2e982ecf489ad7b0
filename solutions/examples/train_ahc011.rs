//! Learns the weights of `ahc011`'s estimate, and prints a new `estimate/weights.rs`.
//!
//! The beam solves practice boards with the present weights. At each depth, the state that led to
//! the solution should look better than a random rival in the beam, and a step of logistic
//! regression moves the weights that way. Training goes on from the stored weights; if the
//! features have changed, it starts from plain distances.

// The solver's modules are taken whole.
#![allow(dead_code)]

#[path = "../src/bin/ahc011/beam/mod.rs"]
mod beam;
#[path = "../src/bin/ahc011/estimate/mod.rs"]
mod estimate;
#[path = "../src/bin/ahc011/position.rs"]
mod position;
#[path = "../src/ahc011/mod.rs"]
mod puzzle;
#[path = "../src/bin/ahc011/starts.rs"]
mod starts;
#[path = "../src/bin/ahc011/targets/mod.rs"]
mod targets;

use algo::heuristic::{param, Budget};
use algo::random::Rng;
use beam::Beam;
use estimate::features::{Features, CLASSES, OFFSETS, WALL_CLASS};
use estimate::{Estimator, WEIGHTS};
use position::{decode, is_tile, slide, Codes, Position};
use puzzle::board::Board;
use puzzle::generator::generate;
use puzzle::plan::Plan;
use puzzle::tree_search::find_tree;

/// Practice boards start at this seed, clear of those that are scored.
const FIRST_SEED: u64 = 10_000;
const RUNS_PER_ROUND: usize = 10;
const STARTS_PER_RUN: usize = 20;
const RIVALS_PER_DEPTH: usize = 2;
/// An estimate lower by this much makes a state e times as likely to lead to the solution.
const SCALE: f64 = 64.0;

struct Lesson {
    board: Board,
    plans: Vec<Plan>,
}

/// What one round of runs has found.
struct Round<'a> {
    features: &'a Features,
    estimator: Estimator,
    gradient: Vec<f64>,
    scores: Vec<f64>,
}

fn main() {
    let mut rng = Rng::new(param("SEED", 1));
    let seeds = FIRST_SEED..FIRST_SEED + param("BOARDS", 400);
    let lessons: Vec<_> = seeds.map(|seed| Lesson::new(seed, &mut rng)).collect();
    let features = Features::new();
    let mut weights = first_weights(&features);
    let mut mean_squares = vec![0.0; features.count];
    let rounds = param("ROUNDS", 1500);
    for number in 0..rounds {
        let round = Round::play(&features, &weights, &lessons, &mut rng);
        // RMSProp, with a rate that falls to 0.
        let rate = 2.0 * (1.0 - f64::from(number) / f64::from(rounds));
        for ((weight, square), slope) in weights.iter_mut().zip(&mut mean_squares).zip(round.gradient) {
            *square += (slope * slope - *square) / f64::from(number + 1).min(50.0);
            *weight -= rate * slope / (square.sqrt() + 3.0);
        }
        let mean = round.scores.iter().sum::<f64>() / round.scores.len() as f64;
        eprintln!("round {number}: {} solved, mean score {mean:.0}", round.scores.len());
    }
    print_module(&rounded(&weights));
}

impl Lesson {
    fn new(seed: u64, rng: &mut Rng) -> Self {
        let board = generate(seed);
        let tree = find_tree(&board, rng, Budget::seconds(f64::INFINITY));
        let tree = tree.expect("an endless search ends with a tree");
        let budget = Budget::seconds(0.04 * (board.grid.side - 5) as f64);
        let mut plans = targets::search(&board, tree, budget, rng);
        plans.truncate(500);
        Self { board, plans }
    }
}

impl<'a> Round<'a> {
    fn play(features: &'a Features, weights: &[f64], lessons: &[Lesson], rng: &mut Rng) -> Self {
        let mut round = Self {
            features,
            estimator: Estimator::new(&rounded(weights)),
            gradient: vec![0.0; features.count],
            scores: Vec::new(),
        };
        for _ in 0..RUNS_PER_ROUND {
            round.solve(rng.choose(lessons), rng);
        }
        round
    }

    fn solve(&mut self, Lesson { board, plans }: &Lesson, rng: &mut Rng) {
        let plans = [(); STARTS_PER_RUN].map(|()| rng.choose(plans).clone());
        let starts = starts::rank(board, &plans, &self.estimator, Budget::seconds(f64::INFINITY));
        let (width, limit) = (param("WIDTH", 500), board.grid.move_limit());
        let mut rivals = Vec::new();
        let found = Beam::new(&self.estimator, board.grid).run(&starts, limit, |_, layer| {
            rivals.push([(); RIVALS_PER_DEPTH].map(|()| *layer.codes(rng.below(layer.len()))));
            Some(width)
        });
        let Some(found) = found else { return };
        self.scores.push(5e5 * (2.0 - found.moves.len() as f64 / limit as f64));
        let Position { mut codes, mut gap } = starts[found.start].clone();
        for (&direction, rivals) in found.moves.iter().zip(&rivals) {
            rivals.iter().for_each(|rival| self.compare(&codes, rival));
            gap = slide(&mut codes, gap, direction);
        }
    }

    /// Adds the gradient of the surprise that `winner` beat `rival`.
    fn compare(&mut self, winner: &Codes, rival: &Codes) {
        let lead = self.estimator.total(rival) - self.estimator.total(winner);
        let doubt = 1.0 / (1.0 + (f64::from(lead) / SCALE).exp());
        self.features.for_each(winner, |feature| self.gradient[feature] += doubt);
        self.features.for_each(rival, |feature| self.gradient[feature] -= doubt);
    }
}

fn first_weights(features: &Features) -> Vec<f64> {
    if WEIGHTS.len() == features.count {
        return WEIGHTS.map(f64::from).to_vec();
    }
    let mut weights = vec![0.0; features.count];
    for code in (0..=u8::MAX).filter(|&code| is_tile(code)) {
        let (down, right) = decode(code);
        let distance = f64::from(down).hypot(f64::from(right));
        weights[usize::from(features.singles[usize::from(code)])] = 40.0 * distance.powf(1.6);
    }
    // Without a charge for ragged edges and for exchanged tiles, too few runs would end.
    let class = |code: u8| usize::from(features.classes[usize::from(code)]);
    for unfinished in (0..CLASSES).filter(|&other| other != class(0) && other != WALL_CLASS) {
        for finished in [class(0), WALL_CLASS] {
            weights[usize::from(features.pairs[0][finished][unfinished])] = 16.0;
        }
    }
    for (pairs, offset) in features.pairs.iter().zip(OFFSETS) {
        weights[usize::from(pairs[class(offset)][class(offset.wrapping_neg())])] = 80.0;
    }
    weights
}

fn rounded(weights: &[f64]) -> Vec<i16> {
    weights.iter().map(|weight| weight.round() as i16).collect()
}

fn print_module(weights: &[i16]) {
    println!("//! Printed by the example `train_ahc011`.\n");
    println!("/// One weight for each feature, in the order in which `Features` numbers them.");
    println!("#[rustfmt::skip]\npub const WEIGHTS: [i16; {}] = [", weights.len());
    for line in weights.chunks(16) {
        let numbers: String = line.iter().map(|weight| format!(" {weight},")).collect();
        println!("   {numbers}");
    }
    println!("];");
}
