//! Finds a tree that can be laid with the tiles at hand.

use algo::heuristic::Budget;
use algo::random::Rng;

use super::board::{count_kinds, Board, KINDS};
use super::generator::random_tree;
use super::spanning_tree::{all_edges, Change, SpanningTree};

/// A search that is stuck for this many exchanges starts afresh.
const STEPS_PER_START: usize = 5000;
/// The chance to take an exchange that raises the cost by 2 (it is always even).
const UPHILL_CHANCE: f64 = 0.1;

/// By kind, how many more a tree needs than there are.
#[derive(Clone, Copy)]
struct Shortage([i16; KINDS]);

/// A complete tree of `start`'s tiles with the gap in the corner, unless the time runs out.
pub fn find_tree(start: &Board, rng: &mut Rng, budget: Budget) -> Option<Board> {
    while !budget.is_over() {
        let tree = SpanningTree::new(random_tree(start.grid, |len| rng.below(len)));
        if let Some(board) = fit_counts(tree, start, rng) {
            return Some(board);
        }
    }
    None
}

/// Adds a random edge and cuts the best on its cycle, again and again, to bring the squared
/// differences of the counts down to 0.
fn fit_counts(mut tree: SpanningTree, start: &Board, rng: &mut Rng) -> Option<Board> {
    let edges = all_edges(start.grid);
    let mut shortage = Shortage::new(tree.board(), start);
    let mut cycle = Vec::new();
    for _ in 0..STEPS_PER_START {
        if shortage.cost() == 0 {
            return Some(tree.board().clone());
        }
        let added = *std::iter::repeat_with(|| rng.choose(&edges)).find(|&&edge| tree.can_add(edge))?;
        tree.find_cycle(added, &mut cycle);
        let cuts = cycle.iter();
        let (cut, next) = cuts
            .map(|&cut| (cut, shortage.after(tree.changes(added, cut))))
            .min_by_key(|(_, next)| (next.cost(), rng.next_u64()))?;
        let rise = next.cost() - shortage.cost();
        if rise <= 0 || rng.chance(UPHILL_CHANCE.powi(rise / 2)) {
            tree.exchange(added, cut);
            shortage = next;
        }
    }
    None
}

impl Shortage {
    fn new(tree: &Board, start: &Board) -> Self {
        let (needed, present) = (count_kinds(&tree.tiles), count_kinds(&start.tiles));
        Self(std::array::from_fn(|kind| i16::from(needed[kind]) - i16::from(present[kind])))
    }

    fn after(mut self, changes: [Change; 4]) -> Self {
        for change in changes {
            self.0[usize::from(change.old)] -= 1;
            self.0[usize::from(change.new)] += 1;
        }
        self
    }

    fn cost(&self) -> i32 {
        self.0.iter().map(|&count| i32::from(count).pow(2)).sum()
    }
}
