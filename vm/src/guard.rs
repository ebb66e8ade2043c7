//! A square's owner and shield, in one byte.

use crate::MAX_WARRIORS;

/// The owner of an unowned square. It has a slot in the tables by owner, which saves a branch in each write.
pub(crate) const NOBODY: u8 = MAX_WARRIORS as u8;

/// The length of a table by owner. As a power of two, it needs no bounds check.
pub(crate) const OWNERS: usize = (MAX_WARRIORS + 1).next_power_of_two();

/// All of a square that decides a write attempt on it: the owner, plus [`SHIELD`](Self::SHIELD) if that is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guard(u8);

impl Guard {
    pub const SHIELD: u8 = OWNERS as u8;

    /// How many values a guard's [bits](Self::bits) can have.
    pub const COUNT: usize = 2 * OWNERS;

    #[inline(always)]
    pub const fn unshielded(owner: u8) -> Self {
        Self(owner)
    }

    #[inline(always)]
    pub fn owner(self) -> u8 {
        self.0 % Self::SHIELD
    }

    #[inline(always)]
    pub fn is_shielded(self) -> bool {
        self.0 & Self::SHIELD != 0
    }

    /// For a table with [`COUNT`](Self::COUNT) items.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline(always)]
    pub fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0
    }
}
