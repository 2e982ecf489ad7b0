//! Turns plans into the positions from which the beam starts.
//!
//! The matching saw only distances. Here tiles of one kind trade destinations to lower the learnt
//! estimate, and to get the parity right.

use algo::heuristic::{param, Budget};

use crate::estimate::Estimator;
use crate::position::{is_tile, place_of, Codes, Position};
use crate::puzzle::board::Board;
use crate::puzzle::matching::twins;
use crate::puzzle::plan::Plan;

/// Reachable positions for as many plans as `budget` allows, the most promising first.
pub fn rank(board: &Board, plans: &[Plan], estimator: &Estimator, budget: Budget) -> Vec<Position> {
    let places = |(a, b)| [a, b].map(|cell| usize::from(place_of(board.grid, cell)));
    let trader = Trader {
        estimator,
        twins: twins(board).map(places).collect(),
        trades: param("TRADES", 4),
        max_detour: param("MAX_DETOUR", 400),
    };
    let in_time = plans.iter().take_while(|_| !budget.is_over());
    let mut rated: Vec<_> = in_time.filter_map(|plan| trader.improve(plan)).collect();
    rated.sort_by_key(|&(estimate, _)| estimate);
    let best = rated.into_iter().take(param("STARTS", 1000));
    best.map(|(_, start)| start).collect()
}

struct Trader<'a> {
    estimator: &'a Estimator,
    /// The places of every two tiles of one kind.
    twins: Vec<[usize; 2]>,
    trades: usize,
    /// A trade that adds more than this to the two trips' own weights is not looked into.
    max_detour: i32,
}

impl Trader<'_> {
    /// The best reachable position, with its estimate, in a short tabu search.
    fn improve(&self, plan: &Plan) -> Option<(i32, Position)> {
        let mut position = Position::new(plan)?;
        let mut estimate = self.estimator.total(&position.codes);
        let mut is_reachable = plan.is_reachable();
        let mut best = is_reachable.then(|| (estimate, position.clone()));
        let mut made = Vec::new();
        while made.len() < self.trades {
            let Some(twins) = self.best_trade(&mut position.codes, &made) else {
                break;
            };
            estimate += self.trade(&mut position.codes, twins);
            made.push(twins);
            is_reachable = !is_reachable;
            if is_reachable && best.as_ref().is_none_or(|best| estimate < best.0) {
                best = Some((estimate, position.clone()));
            }
        }
        best
    }

    fn best_trade(&self, codes: &mut Codes, made: &[[usize; 2]]) -> Option<[usize; 2]> {
        let rate = |&twins: &[usize; 2]| {
            let (old, new) = (twins.map(|place| codes[place]), traded(codes, twins));
            let lone = |[a, b]: [u8; 2]| self.estimator.lone(a) + self.estimator.lone(b);
            let is_short = lone(new) - lone(old) <= self.max_detour;
            if !is_short || made.contains(&twins) || !new.into_iter().all(is_tile) {
                return None;
            }
            let rise = self.trade(codes, twins);
            [codes[twins[0]], codes[twins[1]]] = old;
            Some((rise, twins))
        };
        Some(self.twins.iter().filter_map(rate).min()?.1)
    }

    /// Exchanges two destinations, and returns the rise of the estimate.
    fn trade(&self, codes: &mut Codes, [a, b]: [usize; 2]) -> i32 {
        let [for_a, for_b] = traded(codes, [a, b]);
        self.estimator.replace(codes, a as u8, for_a) + self.estimator.replace(codes, b as u8, for_b)
    }
}

/// The codes that two tiles would have with each other's destinations.
fn traded(codes: &Codes, [a, b]: [usize; 2]) -> [u8; 2] {
    let apart = (b as u8).wrapping_sub(a as u8);
    [codes[b].wrapping_add(apart), codes[a].wrapping_sub(apart)]
}
