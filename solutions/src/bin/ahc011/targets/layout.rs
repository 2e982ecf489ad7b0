//! A tree's cells matched to the tiles at hand, even while their counts disagree.

use super::kind_matching::{KindMatching, TripCosts};
use crate::puzzle::board::{cells_of_kind, count_kinds, Board, KINDS};
use crate::puzzle::grid::MAX_CELLS;
use crate::puzzle::plan::Plan;
use crate::puzzle::spanning_tree::{ends, Change, Edge};

/// The most tiles and cells that may be without a partner at once. Fewer would allow hardly any
/// change, and with more the search rarely finds its way back to none.
const MAX_MISFITS: usize = 4;

type Counts = [u8; KINDS];

pub struct Layout<'a> {
    start: &'a Board,
    trips: &'a TripCosts,
    matchings: [KindMatching; KINDS],
    /// Where a change is tried out.
    drafts: [KindMatching; KINDS],
    available: Counts,
    needed: Counts,
    misfits: usize,
    /// What a misfit is charged on top of what the matchings count.
    pub surcharge: f64,
}

impl<'a> Layout<'a> {
    /// Matches `start`'s tiles to a `tree` that needs just those.
    pub fn new(start: &'a Board, tree: &Board, trips: &'a TripCosts) -> Self {
        let matchings = std::array::from_fn(|kind| {
            let mut matching = KindMatching::new(cells_of_kind(&start.tiles, kind as u8));
            cells_of_kind(&tree.tiles, kind as u8).for_each(|cell| matching.add_cell(cell, trips));
            matching.refresh(trips);
            matching
        });
        Self {
            start,
            trips,
            matchings,
            drafts: matchings,
            available: count_kinds(&start.tiles),
            needed: count_kinds(&tree.tiles),
            misfits: 0,
            surcharge: 0.0,
        }
    }

    pub fn misfits(&self) -> usize {
        self.misfits
    }

    /// The cost of all trips. The gap's is free.
    pub fn cost(&self) -> i32 {
        self.matchings[1..].iter().map(KindMatching::cost).sum()
    }

    /// The plan for a tree without misfits. Its parity may be wrong.
    pub fn plan(&self, gap_destination: usize) -> Plan {
        let mut destinations = vec![gap_destination as u8; self.start.grid.cells()];
        for &[tile, cell] in self.matchings[1..].iter().flat_map(KindMatching::pairs) {
            destinations[usize::from(tile)] = cell;
        }
        Plan { grid: self.start.grid, destinations, gap: self.start.gap }
    }

    /// Keeps the `cuts` that leave few enough misfits after `added`: a quick first sieve.
    #[inline(never)]
    pub fn keep_promising(&self, tree: &Board, added: Edge, cuts: &mut Vec<Edge>) {
        let mut kinds = [0; MAX_CELLS];
        kinds[..tree.tiles.len()].copy_from_slice(&tree.tiles);
        let mut needed = self.needed;
        for (cell, line) in ends(tree.grid, added) {
            needed = recount(needed, kinds[cell], kinds[cell] | line);
            kinds[cell] |= line;
        }
        let mut kept = 0;
        let slots = &mut cuts[..];
        for index in 0..slots.len() {
            let mut needed = needed;
            for (cell, line) in ends(tree.grid, slots[index]) {
                needed = recount(needed, kinds[cell], kinds[cell] ^ line);
            }
            // Unlike `retain`, this has no branch to mispredict.
            slots[kept] = slots[index];
            kept += usize::from(difference(&needed, &self.available) <= MAX_MISFITS);
        }
        cuts.truncate(kept);
    }

    /// Makes `changes` if they raise the cost by at most `tolerance`. Nearly all fail on a bound.
    #[inline]
    pub fn try_changes(&mut self, changes: &[Change; 4], tolerance: f64) -> bool {
        let needed = changes.iter().fold(self.needed, |counts, change| recount(counts, change.old, change.new));
        let misfits = difference(&needed, &self.available);
        let new_misfits = misfits as f64 - self.misfits as f64;
        let allowance = (tolerance - self.surcharge * new_misfits) as i32;
        let accepted = misfits <= MAX_MISFITS
            && self.least_rise(changes, |kind| needed[kind] >= self.needed[kind]) <= allowance
            && self.least_rise(changes, |kind| needed[kind] > self.needed[kind]) <= allowance
            && self.rematch(changes, allowance);
        if accepted {
            (self.needed, self.misfits) = (needed, misfits);
        }
        accepted
    }

    /// A lower bound, whichever kinds use their high prices.
    #[inline]
    fn least_rise(&self, changes: &[Change; 4], is_high: impl Fn(usize) -> bool) -> i32 {
        let price = |cell, kind: u8| {
            let kind = usize::from(kind) % KINDS;
            self.matchings[kind].price(cell, is_high(kind)) * i32::from(kind != 0)
        };
        let rise = |change: &Change| price(change.cell, change.new) - price(change.cell, change.old);
        changes.iter().map(rise).sum()
    }

    #[inline(never)]
    fn rematch(&mut self, changes: &[Change; 4], allowance: i32) -> bool {
        let changes = changes.iter().filter(|change| change.old != change.new);
        let touched = changes.clone().fold(0, |set, change| set | 1 << change.old | 1 << change.new);
        let kinds = || (1..KINDS).filter(move |kind| touched >> kind & 1u16 == 1);
        let mut rise = 0;
        for kind in kinds() {
            let draft = &mut self.drafts[kind];
            *draft = self.matchings[kind];
            for change in changes.clone() {
                if usize::from(change.old) == kind {
                    draft.remove_cell(change.cell, self.trips);
                } else if usize::from(change.new) == kind {
                    draft.add_cell(change.cell, self.trips);
                }
            }
            rise += draft.cost() - self.matchings[kind].cost();
        }
        if rise > allowance {
            return false;
        }
        for kind in kinds() {
            self.matchings[kind] = self.drafts[kind];
            self.matchings[kind].refresh(self.trips);
        }
        true
    }
}

/// The counts after a cell of kind `old` becomes `new`, as one vector addition.
#[inline]
fn recount(counts: Counts, old: u8, new: u8) -> Counts {
    const ONE_OF: [Counts; KINDS] = {
        let (mut units, mut kind) = ([[0; KINDS]; KINDS], 0);
        while kind < KINDS {
            units[kind][kind] = 1;
            kind += 1;
        }
        units
    };
    let (less, more) = (&ONE_OF[usize::from(old) % KINDS], &ONE_OF[usize::from(new) % KINDS]);
    let mut counts = counts;
    for kind in 0..KINDS {
        counts[kind] = counts[kind] + more[kind] - less[kind];
    }
    counts
}

#[inline]
fn difference(a: &Counts, b: &Counts) -> usize {
    let gaps = a.iter().zip(b).map(|(&a, &b)| (i32::from(a) - i32::from(b)).unsigned_abs());
    gaps.sum::<u32>() as usize
}
