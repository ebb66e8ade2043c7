//! The number of squares that each warrior owns.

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

/// A change to the areas: a signed byte for each warrior, added up in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change(u64);

impl Change {
    pub const NONE: Self = Self(0);

    /// One square passes from one owner to another.
    pub fn transfer(from: u8, to: u8) -> Self {
        let one_for = |owner: u8| u64::from_le_bytes(ONE_SQUARE[usize::from(owner) % OWNERS].map(|one| one as u8));
        Self(one_for(to).wrapping_sub(one_for(from)))
    }
}

/// Changes are noted as they happen, and counted later. A store to the old owner's area would have an address that is
/// known late, and the processor would hold later loads back for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Areas {
    counted: [u32; MAX_WARRIORS],
    noted: Change,
}

impl Areas {
    /// How many transfers can be noted before they must be [counted](Self::count).
    pub const MOST_NOTED: usize = i8::MAX as usize;

    /// Those of warriors that have just been given their plots.
    pub fn new(warriors: usize) -> Self {
        let counted =
            std::array::from_fn(|warrior| if warrior < warriors { (PLOT_SIDE * PLOT_SIDE).into() } else { 0 });
        Self { counted, noted: Change::NONE }
    }

    #[inline(always)]
    pub fn of(&self, warrior: usize) -> u32 {
        debug_assert!(self.noted == Change::NONE, "some changes were not counted");
        self.counted[warrior % MAX_WARRIORS]
    }

    /// Counts one transfer at once.
    #[inline(always)]
    pub fn transfer(&mut self, from: u8, to: u8) {
        let [from, to] = [from, to].map(|owner| &ONE_SQUARE[usize::from(owner) % OWNERS]);
        self.counted = std::array::from_fn(|warrior| self.counted[warrior] + to[warrior] - from[warrior]);
    }

    #[inline(always)]
    pub fn note(&mut self, change: Change) {
        self.noted.0 = self.noted.0.wrapping_add(change.0);
    }

    /// Counts the changes that were noted.
    #[inline(always)]
    pub fn count(&mut self) {
        if self.noted != Change::NONE {
            // With 128 added to each, no byte has borrowed from the next.
            let raised = self.noted.0.wrapping_add(u64::from_le_bytes([128; MAX_WARRIORS]));
            for (area, raised) in self.counted.iter_mut().zip(raised.to_le_bytes()) {
                *area = *area + u32::from(raised) - 128;
            }
            self.noted = Change::NONE;
        }
    }
}
