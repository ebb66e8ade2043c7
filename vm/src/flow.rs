//! Directions, and the set of them along which a thread leaves a cell.

use std::fmt;

/// A way out of a square. X grows east and Y grows south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards smaller Y.
    North,
    /// Towards larger X.
    East,
    /// Towards larger Y.
    South,
    /// Towards smaller X.
    West,
}

impl Direction {
    /// The four directions, in the order in which a thread's successors are queued.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The change in X and Y of one step this way.
    pub const fn offset(self) -> (i64, i64) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The capital letter that stands for this direction in source.
    pub const fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }
}

/// A set of directions. It prints as its letters, in the order `NESW`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flow(u8);

impl Flow {
    /// No way on: a thread that runs the cell ends.
    pub const NONE: Self = Self(0);

    /// This flow and `direction` too.
    #[must_use]
    pub const fn with(self, direction: Direction) -> Self {
        Self(self.0 | 1 << direction as u8)
    }

    /// This flow less `direction`.
    #[must_use]
    pub const fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    /// Whether the flow has `direction`.
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 & 1 << direction as u8 != 0
    }

    /// Whether the flow has no direction.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// One bit for each direction, from the lowest in the order N, E, S, W.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The directions in the flow, in the order N, E, S, W.
    pub fn directions(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.contains(direction))
    }
}

impl FromIterator<Direction> for Flow {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        directions.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.directions().map(Direction::letter).collect::<String>())
    }
}
