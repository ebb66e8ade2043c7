//! Birth and survival rules.

use std::fmt;

/// For which numbers of neighbours a cell is born, and for which it survives. It prints as `B3/S23`, and
/// [`parse_rule`](crate::format::parse_rule) reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// A rule from two masks, in which bit n stands for n neighbours.
    /// There is none with a count above 8, or with B0, which would fill all of empty space.
    pub const fn from_masks(birth: u16, survival: u16) -> Option<Self> {
        if birth & 1 == 0 && (birth | survival) >> 9 == 0 { Some(Self { birth, survival }) } else { None }
    }

    /// Whether a cell with this many live neighbours is alive in the next generation.
    #[doc(hidden)]
    #[inline]
    pub const fn next(self, alive: bool, neighbours: u8) -> bool {
        neighbours <= 8 && if alive { self.survival } else { self.birth } >> neighbours & 1 != 0
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = |alive| (0..=8).filter(|&n| self.next(alive, n)).map(|n| char::from(b'0' + n)).collect::<String>();
        write!(f, "B{}/S{}", counts(false), counts(true))
    }
}
