//! Finds trees that lie near the start, by annealing on the cost of the matching itself.
//!
//! Hardly any exchange of edges keeps the tile counts right, so the search may pass through trees
//! with a few misfits. Their price is steered so that it keeps coming back to trees with none.

mod kind_matching;
mod layout;
mod shortlist;

use algo::heuristic::{param, Annealer, Budget};
use algo::random::Rng;

use crate::puzzle::board::Board;
use crate::puzzle::grid::Direction;
use crate::puzzle::plan::Plan;
use crate::puzzle::spanning_tree::{all_edges, Edge, SpanningTree};
use kind_matching::TripCosts;
use layout::Layout;
use shortlist::Shortlist;

const GAP_MOVES_PER_SWEEP: usize = 8;
/// The share of sweeps that should end without misfits.
const FIT_SHARE: f64 = 0.03;
const MAX_SURCHARGE: f64 = 40.0;
/// After this many sweeps with misfits, the walk goes back to its last tree without.
const PATIENCE: u64 = 30;

/// The cheapest plans met while annealing from `tree`, in order. Their parity may be wrong.
pub fn search(start: &Board, tree: Board, budget: Budget, rng: &mut Rng) -> Vec<Plan> {
    let trips = TripCosts::new(start.grid);
    let edges = all_edges(start.grid);
    let mut walk = Walk {
        layout: Layout::new(start, &tree, &trips),
        tree: SpanningTree::new(tree.clone()),
        last_fit: (0, tree),
        shortlist: Shortlist::new(param("PLANS", 3000)),
        annealer: Annealer::new(budget, param("HOT", 22.0), param("COLD", 11.0)),
    };
    walk.note_fit();
    while walk.annealer.step() {
        walk.exchange_edges(&edges, rng);
        walk.move_gap(rng);
        let surcharge = walk.layout.surcharge + FIT_SHARE - f64::from(walk.layout.misfits() == 0);
        // Some misfits cannot be mended at any price.
        if walk.annealer.steps() > walk.last_fit.0 + PATIENCE && walk.layout.misfits() > 0 {
            walk.layout = Layout::new(start, &walk.last_fit.1, &trips);
            walk.tree = SpanningTree::new(walk.last_fit.1.clone());
            walk.note_fit();
        }
        walk.layout.surcharge = surcharge.clamp(-MAX_SURCHARGE, MAX_SURCHARGE);
    }
    walk.shortlist.into_plans()
}

struct Walk<'a> {
    tree: SpanningTree,
    layout: Layout<'a>,
    annealer: Annealer,
    /// The latest tree without misfits, and the sweep that met it.
    last_fit: (u64, Board),
    shortlist: Shortlist,
}

impl Walk<'_> {
    /// Tries each absent edge against the edges on its cycle.
    fn exchange_edges(&mut self, edges: &[Edge], rng: &mut Rng) {
        let mut cuts = Vec::with_capacity(edges.len());
        for &added in edges {
            if !self.tree.can_add(added) {
                continue;
            }
            self.tree.find_cycle(added, &mut cuts);
            self.layout.keep_promising(self.tree.board(), added, &mut cuts);
            if cuts.is_empty() {
                continue;
            }
            let tolerance = self.annealer.tolerance(rng);
            let (before, after) = cuts.split_at(rng.below(cuts.len()));
            let accept = |cut: &&Edge| self.layout.try_changes(&self.tree.changes(added, **cut), tolerance);
            if let Some(&cut) = after.iter().chain(before).find(accept) {
                self.tree.exchange(added, cut);
                self.note_fit();
            }
        }
    }

    fn move_gap(&mut self, rng: &mut Rng) {
        for _ in 0..GAP_MOVES_PER_SWEEP {
            if let Some((added, cut)) = random_gap_move(self.tree.board(), rng) {
                let changes = self.tree.changes(added, cut);
                if self.layout.try_changes(&changes, self.annealer.tolerance(rng)) {
                    self.tree.move_gap(added, cut);
                    self.note_fit();
                }
            }
        }
    }

    fn note_fit(&mut self) {
        if self.layout.misfits() == 0 {
            self.shortlist.offer(&self.layout, self.tree.board());
            self.last_fit = (self.annealer.steps(), self.tree.board().clone());
        }
    }
}

/// An edge that would tie the gap's cell to the tree, and the edge of a leaf to take its place.
fn random_gap_move(board: &Board, rng: &mut Rng) -> Option<(Edge, Edge)> {
    let (side, leaf) = (*rng.choose(&Direction::ALL), rng.below(board.grid.cells()));
    let stem = Direction::ALL.into_iter().find(|stem| board.tiles[leaf] == stem.line())?;
    board.grid.neighbour(board.gap, side).filter(|&anchor| anchor != leaf)?;
    Some((Edge { cell: board.gap, side }, Edge { cell: leaf, side: stem }))
}
