//! The cheapest distinct trees met so far.

use algo::structure::FastMap;

use super::layout::Layout;
use crate::puzzle::board::Board;
use crate::puzzle::plan::Plan;

pub struct Shortlist {
    capacity: usize,
    /// Only a cost below this can still make the list.
    limit: i32,
    /// By the tree's tiles.
    plans: FastMap<Vec<u8>, (i32, Plan)>,
}

impl Shortlist {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, limit: i32::MAX, plans: FastMap::default() }
    }

    /// Considers a `tree` that has no misfits in `layout`.
    pub fn offer(&mut self, layout: &Layout, tree: &Board) {
        let cost = layout.cost();
        if cost < self.limit && !self.plans.contains_key(&tree.tiles) {
            self.plans.insert(tree.tiles.clone(), (cost, layout.plan(tree.gap)));
            if self.plans.len() >= 2 * self.capacity {
                self.trim();
            }
        }
    }

    /// The cheapest first.
    pub fn into_plans(self) -> Vec<Plan> {
        let mut plans: Vec<_> = self.plans.into_values().collect();
        plans.sort_unstable_by_key(|&(cost, _)| cost);
        plans.into_iter().take(self.capacity).map(|(_, plan)| plan).collect()
    }

    /// Drops the dearer half.
    fn trim(&mut self) {
        let mut plans: Vec<_> = self.plans.drain().collect();
        plans.select_nth_unstable_by_key(self.capacity, |(_, (cost, _))| *cost);
        let (_, (limit, _)) = plans[self.capacity];
        self.limit = limit;
        self.plans.extend(plans.into_iter().take(self.capacity));
    }
}
