//! The number of squares that each warrior owns.

use std::ops::AddAssign;

use crate::guard::OWNERS;
use crate::{MAX_WARRIORS, PLOT_SIDE};

/// For each owner, what one square adds to each warrior's area.
const ONE_SQUARE: [[u32; MAX_WARRIORS]; OWNERS] = {
    let mut ones = [[0; MAX_WARRIORS]; OWNERS];
    let mut warrior = 0;
    while warrior < MAX_WARRIORS {
        ones[warrior][warrior] = 1;
        warrior += 1;
    }
    ones
};

/// A change to the areas: a signed byte for each warrior, added up in one word. A crowd's are applied together, since a
/// store to the old owner's area has an address that is known late, and the processor would hold later loads back for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change(u64);

impl Change {
    pub const NONE: Self = Self(0);

    /// How many transfers one can hold.
    pub const MOST_TRANSFERS: usize = i8::MAX as usize;

    /// One square passes from one owner to another.
    pub fn transfer(from: u8, to: u8) -> Self {
        let one_for = |owner: u8| u64::from_le_bytes(ONE_SQUARE[usize::from(owner) % OWNERS].map(|one| one as u8));
        Self(one_for(to).wrapping_sub(one_for(from)))
    }
}

impl AddAssign for Change {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Areas([u32; MAX_WARRIORS]);

impl Areas {
    /// Those of warriors that have just been given their plots.
    pub fn new(warriors: usize) -> Self {
        Self(std::array::from_fn(|warrior| if warrior < warriors { (PLOT_SIDE * PLOT_SIDE).into() } else { 0 }))
    }

    #[inline(always)]
    pub fn of(&self, warrior: usize) -> u32 {
        self.0[warrior % MAX_WARRIORS]
    }

    #[inline(always)]
    pub fn transfer(&mut self, from: u8, to: u8) {
        let [from, to] = [from, to].map(|owner| &ONE_SQUARE[usize::from(owner) % OWNERS]);
        self.0 = std::array::from_fn(|warrior| self.0[warrior] + to[warrior] - from[warrior]);
    }

    #[inline(always)]
    pub fn apply(&mut self, change: Change) {
        if change != Change::NONE {
            // With 128 added to each, no byte has borrowed from the next.
            let raised = change.0.wrapping_add(u64::from_le_bytes([128; MAX_WARRIORS]));
            for (area, raised) in self.0.iter_mut().zip(raised.to_le_bytes()) {
                *area = *area + u32::from(raised) - 128;
            }
        }
    }
}
