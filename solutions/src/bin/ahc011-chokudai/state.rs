//! The board as chokudai search sees it, and the write-up's cost.

use std::ops::Range;

use algo::heuristic::{param, SearchState, Step, Zobrist};

use crate::puzzle::grid::{Direction, Grid, MAX_SIDE};
use crate::puzzle::plan::Plan;

/// The board lies in a larger one, whose other cells count as finished for good.
const FRAME: Grid = Grid { side: 16 };
const MARGIN: usize = 2;
const CELLS: usize = FRAME.side * (MAX_SIDE + 2 * MARGIN);
/// No tile's destination, so the gap's cell is never finished.
const GAP: u8 = 0;

pub struct Costs {
    /// For each step between a tile and its destination.
    distance: i64,
    /// For two neighbours that sit on each other's destinations.
    exchange: i64,
    /// For an unfinished cell between two finished ones.
    hole: i64,
    zobrist: Zobrist,
}

#[derive(Clone)]
pub struct State<'a> {
    costs: &'a Costs,
    /// The rows, and the columns, in which the gap may move.
    open: Range<usize>,
    destinations: [u8; CELLS],
    gap: usize,
    last_move: Option<Direction>,
    /// The sum of the tiles' distances, which is 0 only at the goal.
    distance: i64,
    /// The cost relative to the start.
    cost: i64,
    hash: u64,
}

/// What a move changes.
struct Effect {
    distance: i64,
    cost: i64,
    hash: u64,
}

impl Costs {
    pub fn new() -> Self {
        Self {
            distance: 10,
            exchange: param("EXCHANGE_COST", 30),
            hole: param("HOLE_COST", 5),
            zobrist: Zobrist::new(CELLS, CELLS),
        }
    }
}

impl<'a> State<'a> {
    /// The start of a plan that is carried out but for the bottom right square of `side`.
    pub fn new(plan: &Plan, side: usize, costs: &'a Costs) -> Self {
        let framed = |cell| {
            let (row, column) = plan.grid.row_and_column(cell);
            FRAME.cell(row + MARGIN, column + MARGIN)
        };
        let mut destinations = std::array::from_fn(|cell| cell as u8);
        let mut distance = 0;
        for cell in (0..plan.grid.cells()).filter(|&cell| cell != plan.gap) {
            destinations[framed(cell)] = framed(plan.destination(cell)) as u8;
            distance += plan.grid.distance(cell, plan.destination(cell)) as i64;
        }
        destinations[framed(plan.gap)] = GAP;
        Self {
            costs,
            open: MARGIN + plan.grid.side - side..MARGIN + plan.grid.side,
            destinations,
            gap: framed(plan.gap),
            last_move: None,
            distance,
            cost: 0,
            hash: costs.zobrist.hash(destinations.map(usize::from)),
        }
    }

    /// The effect of sliding the tile in `from` into the gap.
    fn effect(&mut self, from: usize) -> Effect {
        let (to, tile) = (self.gap, usize::from(self.destinations[from]));
        let distance = FRAME.distance(to, tile) as i64 - FRAME.distance(from, tile) as i64;
        let mut cost = distance * self.costs.distance - self.exchange_cost(from);
        // Holes change only where a cell becomes finished, or stops being so.
        let moves_holes = tile == from || tile == to;
        if moves_holes {
            cost -= self.hole_costs_around(tile);
        }
        self.destinations.swap(from, to);
        cost += self.exchange_cost(to);
        if moves_holes {
            cost += self.hole_costs_around(tile);
        }
        self.destinations.swap(from, to);
        let change = |cell| self.costs.zobrist.change(cell, tile, usize::from(GAP));
        Effect { distance, cost, hash: change(from) ^ change(to) }
    }

    fn exchange_cost(&self, cell: usize) -> i64 {
        let other = usize::from(self.destinations[cell]);
        let exchanged = usize::from(self.destinations[other]) == cell && FRAME.distance(cell, other) == 1;
        self.costs.exchange * i64::from(exchanged)
    }

    fn hole_costs_around(&self, centre: usize) -> i64 {
        let mut holes = 0;
        for step in [1, FRAME.side] {
            let finished = [0, 1, 2, 3, 4].map(|index| {
                let cell = centre + index * step - 2 * step;
                usize::from(self.destinations[cell]) == cell
            });
            let triples = finished.windows(3);
            holes += triples.filter(|line| line[0] & !line[1] & line[2]).count();
        }
        self.costs.hole * holes as i64
    }

    fn is_open(&self, cell: usize) -> bool {
        let (row, column) = FRAME.row_and_column(cell);
        self.open.contains(&row) && self.open.contains(&column)
    }
}

impl SearchState for State<'_> {
    type Action = Direction;

    fn expand(&mut self, steps: &mut Vec<Step<Direction>>) {
        for direction in Direction::ALL {
            let from = FRAME.step(self.gap, direction);
            if self.is_open(from) && self.last_move != Some(direction.opposite()) {
                let effect = self.effect(from);
                let step = Step::new(direction, self.cost + effect.cost);
                let is_goal = self.distance + effect.distance == 0;
                steps.push(step.hash(self.hash ^ effect.hash).goal(is_goal));
            }
        }
    }

    fn apply(&mut self, direction: Direction) {
        let from = FRAME.step(self.gap, direction);
        let effect = self.effect(from);
        self.distance += effect.distance;
        self.cost += effect.cost;
        self.hash ^= effect.hash;
        self.destinations.swap(from, self.gap);
        (self.gap, self.last_move) = (from, Some(direction));
    }
}
