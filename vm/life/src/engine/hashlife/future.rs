//! The recursion: a node's middle, some generations on.

use super::HashLife;
use super::leaf::{self, LEAF_LEVEL};
use super::store::{EMPTY, Id, UNKNOWN};
use crate::arrays::MapEach;

/// Counts below this are their own tags.
const FIRST_LISTED_TAG: u32 = 1 << 31;
/// The tag of one generation from the other phase of a rule that alternates.
const OUT_OF_PHASE: u32 = 0;

/// The cost of running four leaves and of splitting a larger node, where a tile's stride costs 1.
const LEAF_WORK: u64 = 2;
const BRANCH_WORK: u64 = 2;

/// The node at (x,y) and those to its east and south, in a grid of `WIDTH` columns.
#[inline(always)]
fn four<const WIDTH: usize>(grid: &[Id], x: usize, y: usize) -> [Id; 4] {
    let first = y * WIDTH + x;
    [grid[first], grid[first + 1], grid[first + WIDTH], grid[first + WIDTH + 1]]
}

impl HashLife {
    /// The middle of a node after 1 to 2^(`level` - 2) generations. If memory fills it is `None`, and the work so far
    /// is in `unfinished`.
    #[inline(always)]
    pub(super) fn future(&mut self, id: Id, level: u32, generations: u128) -> Option<Id> {
        if generations == 1 << (level - 2) {
            return self.full_future(id, level);
        }
        if id == EMPTY {
            return Some(EMPTY);
        }
        let tag = self.tag(generations);
        let known = *self.store.branch(id);
        if known.tag == tag && known.partial != UNKNOWN {
            return Some(known.partial);
        }
        let future = self.compute::<false>(id, level, generations)?;
        let branch = self.store.branch_mut(id);
        branch.partial = future;
        branch.tag = tag;
        Some(future)
    }

    #[inline(always)]
    fn full_future(&mut self, id: Id, level: u32) -> Option<Id> {
        if self.store.branch(id).full == UNKNOWN {
            self.store.branch_mut(id).full = self.compute::<true>(id, level, 1 << (level - 2))?;
        }
        Some(self.store.branch(id).full)
    }

    #[inline(always)]
    fn tag(&mut self, generations: u128) -> u32 {
        if self.stepper.is_out_of_phase {
            return OUT_OF_PHASE;
        }
        if generations < FIRST_LISTED_TAG.into() {
            return generations as u32;
        }
        let new = FIRST_LISTED_TAG + self.tags.len() as u32;
        *self.tags.entry(generations).or_insert(new)
    }

    #[inline(always)]
    fn compute<const FULL: bool>(&mut self, id: Id, level: u32, generations: u128) -> Option<Id> {
        if level == LEAF_LEVEL + 1 {
            Some(self.run_leaves(id, generations as u32))
        } else {
            self.split::<FULL>(id, level, generations)
        }
    }

    fn run_leaves(&mut self, id: Id, generations: u32) -> Id {
        self.work += LEAF_WORK;
        let quarters = self.store.children(id).map_each(|id| self.store.leaf(id));
        let middle = leaf::middle_after(quarters, generations, &self.stepper);
        self.store.add_leaf(&middle)
    }

    /// Nine overlapping parts run for half of the longest time or not at all, and then four run for what is left.
    /// So any count takes one pass, in which each level meets only one count besides its longest. The first
    /// part of the time is even, so every part starts in the same phase of the rule.
    fn split<const FULL: bool>(&mut self, id: Id, level: u32, generations: u128) -> Option<Id> {
        if self.store.memory() > self.collect_at {
            return None;
        }
        self.work += BRANCH_WORK;
        let children = self.store.children(id);
        let [nw, ne, sw, se] = children.map_each(|id| self.store.children(id));
        let grid = [
            nw[0], nw[1], ne[0], ne[1], nw[2], nw[3], ne[2], ne[3], sw[0], sw[1], se[0], se[1], sw[2], sw[3], se[2],
            se[3],
        ];
        let half = 1 << (level - 3);
        let mut left = generations;
        let mut middles = [EMPTY; 9];
        let mut parts = [children[0], EMPTY, children[1], EMPTY, EMPTY, EMPTY, children[2], EMPTY, children[3]];
        if FULL || generations > half {
            left -= half;
            // All are looked up before any is needed, so that their cache misses overlap.
            for part in [1, 3, 4, 5, 7] {
                parts[part] = self.store.join(four::<4>(&grid, part % 3, part / 3));
            }
            for (middle, &part) in middles.iter_mut().zip(&parts) {
                *middle = self.full_future(part, level - 1).or_else(|| self.suspend(&parts))?;
            }
        } else {
            for (part, middle) in middles.iter_mut().enumerate() {
                *middle = self.middle(four::<4>(&grid, part % 3, part / 3), level - 2);
            }
        }
        let mut quarters = [EMPTY; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.store.join(four::<3>(&middles, index % 2, index / 2));
        }
        let mut futures = [EMPTY; 4];
        for (future, &quarter) in futures.iter_mut().zip(&quarters) {
            let found = if FULL { self.full_future(quarter, level - 1) } else { self.future(quarter, level - 1, left) };
            *future = found.or_else(|| self.suspend(&[&parts[..], &quarters].concat()))?;
        }
        Some(self.store.join(futures))
    }

    #[cold]
    fn suspend(&mut self, unfinished: &[Id]) -> Option<Id> {
        self.unfinished.extend(unfinished);
        None
    }

    /// The middle of four nodes of `level`.
    #[inline]
    pub(super) fn middle(&mut self, quarters: [Id; 4], level: u32) -> Id {
        if quarters == [EMPTY; 4] {
            EMPTY
        } else if level == LEAF_LEVEL {
            let middle = leaf::middle(quarters.map_each(|id| self.store.leaf(id)));
            self.store.add_leaf(&middle)
        } else {
            self.store.join(std::array::from_fn(|quarter| self.store.children(quarters[quarter])[3 - quarter]))
        }
    }
}
