//! Turns trees into plans, by matching tiles to the cells that need their kind.

use algo::graph::MinCostFlow;
use algo::heuristic::Budget;
use algo::random::Rng;

use super::board::{cells_of_kind, Board, KINDS};
use super::grid::Grid;
use super::plan::Plan;
use super::tree_search::find_tree;

/// Plans for the random trees found during `choosing`, the cheapest matching first. The first tree
/// may take until `deadline`.
pub fn nearest_plans(start: &Board, choosing: Budget, deadline: Budget) -> Vec<Plan> {
    let mut rng = Rng::new(1);
    let first = find_tree(start, &mut rng, deadline);
    let others = std::iter::from_fn(|| find_tree(start, &mut rng, choosing));
    let trees = first.into_iter().chain(others);
    let mut plans: Vec<Plan> = trees.map(|tree| plan_for(start, &tree)).collect();
    plans.sort_by_cached_key(matching_cost);
    plans
}

/// The sum of the tiles' squared Manhattan distances.
pub fn matching_cost(plan: &Plan) -> i64 {
    let tiles = (0..plan.grid.cells()).filter(|&cell| cell != plan.gap);
    tiles.map(|cell| trip_cost(plan.grid, cell, plan.destination(cell))).sum()
}

/// A reachable plan that turns `start` into `tree`.
pub fn plan_for(start: &Board, tree: &Board) -> Plan {
    let mut plan = Plan { grid: start.grid, destinations: vec![0; start.grid.cells()], gap: start.gap };
    for kind in 0..KINDS as u8 {
        let tiles: Vec<usize> = cells_of_kind(&start.tiles, kind).collect();
        let places: Vec<usize> = cells_of_kind(&tree.tiles, kind).collect();
        for (tile, place) in cheapest_pairs(start.grid, &tiles, &places) {
            plan.destinations[tile] = place as u8;
        }
    }
    if !plan.is_reachable() {
        flip_parity(&mut plan, start);
    }
    plan
}

fn trip_cost(grid: Grid, from: usize, to: usize) -> i64 {
    grid.distance(from, to).pow(2) as i64
}

/// A perfect matching of least cost, by min-cost flow.
fn cheapest_pairs(grid: Grid, tiles: &[usize], places: &[usize]) -> Vec<(usize, usize)> {
    let count = tiles.len();
    let (source, sink) = (2 * count, 2 * count + 1);
    let mut network = MinCostFlow::new(2 * count + 2);
    let mut pairs = Vec::new();
    for (from, &tile) in tiles.iter().enumerate() {
        network.add_edge(source, from, 1, 0);
        network.add_edge(count + from, sink, 1, 0);
        for (to, &place) in places.iter().enumerate() {
            let edge = network.add_edge(from, count + to, 1, trip_cost(grid, tile, place));
            pairs.push((edge, (tile, place)));
        }
    }
    network.flow(source, sink);
    pairs.retain(|&(edge, _)| network.edge(edge).flow > 0);
    pairs.into_iter().map(|(_, pair)| pair).collect()
}

/// Exchanges the destinations of the two tiles of one kind for which that costs least.
fn flip_parity(plan: &mut Plan, start: &Board) {
    let cost = |from, owner| trip_cost(plan.grid, from, plan.destination(owner));
    let (a, b) = twins(start)
        .min_by_key(|&(a, b)| cost(a, b) + cost(b, a) - cost(a, a) - cost(b, b))
        .expect("a board has more tiles than there are kinds");
    plan.destinations.swap(a, b);
}

/// Every two cells that hold the same kind.
pub fn twins(board: &Board) -> impl Iterator<Item = (usize, usize)> + '_ {
    let earlier = |b| cells_of_kind(&board.tiles[..b], board.tiles[b]).map(move |a| (a, b));
    (0..board.tiles.len()).flat_map(earlier)
}
