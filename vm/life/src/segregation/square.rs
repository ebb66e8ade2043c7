//! A square in eight bytes, and likeness in whole numbers.

use super::MOST_GROUPS;

/// A likeness of 1. Every number of neighbours divides it, so likenesses and their sums are exact.
pub(super) const FULL_LIKENESS: u32 = 840;
/// What each like neighbour adds, by the number of neighbours. The padding spares a bounds check.
const LIKENESS_PER_NEIGHBOUR: [u32; 16] = [0, 840, 420, 280, 210, 168, 140, 120, 105, 0, 0, 0, 0, 0, 0, 0];

/// The neighbours of each group, in four bits each.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours(u32);

impl Neighbours {
    /// One agent of a group; or nobody, given [`EMPTY`] or [`WALL`].
    pub fn one(kind: usize) -> Self {
        Self((1u64 << (4 * kind)) as u32)
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    pub fn negated(self) -> Self {
        Self(self.0.wrapping_neg())
    }

    /// The likeness that an agent of `group` has among them, out of [`FULL_LIKENESS`].
    pub fn likeness(self, group: usize) -> u32 {
        // The product gathers all eight counts in its top four bits. Their sum is at most 8, so nothing carries.
        let total = self.0.wrapping_mul(0x1111_1111) >> 28;
        (self.0 >> (4 * group) & 15) * LIKENESS_PER_NEIGHBOUR[total as usize]
    }
}

pub(super) const EMPTY: usize = MOST_GROUPS;
/// The border round the grid, which spares tests for the edge.
pub(super) const WALL: usize = MOST_GROUPS + 1;

#[derive(Clone, Copy)]
pub(super) struct Square {
    pub neighbours: Neighbours,
    /// The kind in the low four bits, and the slot above them.
    tag: u32,
}

impl Square {
    pub fn new(kind: usize) -> Self {
        Self { neighbours: Neighbours::default(), tag: kind as u32 }
    }

    /// A group, [`EMPTY`] or [`WALL`].
    pub fn kind(self) -> usize {
        (self.tag & 15) as usize
    }

    /// An unhappy agent's place in its group's list, or an empty square's number.
    pub fn slot(self) -> usize {
        (self.tag >> 4) as usize
    }

    pub fn set(&mut self, kind: usize, slot: usize) {
        self.tag = (slot << 4 | kind) as u32;
    }
}
