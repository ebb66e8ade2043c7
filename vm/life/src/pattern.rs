//! A pattern: live cells, with the rule and the space that they live in.

use std::fmt;

use crate::{Cells, Rule};

/// The plane, or a torus. A side of 0 has no bound, as in Golly, so one such side makes a tube.
///
/// A torus's top left is (-width/2, -height/2), rounded towards zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Space {
    /// Columns, or 0.
    pub width: u32,
    /// Rows, or 0.
    pub height: u32,
}

impl Space {
    /// The unbounded plane.
    pub const PLANE: Self = Self { width: 0, height: 0 };

    /// A torus of this size.
    pub const fn torus(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Whether both sides have a bound.
    pub const fn is_finite(self) -> bool {
        self.width != 0 && self.height != 0
    }

    /// The X of the first column and the Y of the first row, on sides that have a bound.
    pub const fn top_left(self) -> (i64, i64) {
        (-(self.width as i64 / 2), -(self.height as i64 / 2))
    }

    /// The cell of this space that (x,y) wraps to.
    #[inline]
    pub fn wrap(self, x: i64, y: i64) -> (i64, i64) {
        let wrap = |n: i64, first: i64, side: u32| match i64::from(side) {
            side if side == 0 || (first..first + side).contains(&n) => n,
            side => (n % side - first).rem_euclid(side) + first,
        };
        let (left, top) = self.top_left();
        (wrap(x, left, self.width), wrap(y, top, self.height))
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.width, self.height) {
            (0, 0) => write!(f, "the unbounded plane"),
            (width, 0) => write!(f, "a tube {width} wide"),
            (0, height) => write!(f, "a tube {height} high"),
            (width, height) => write!(f, "a torus of {width} × {height}"),
        }
    }
}

/// What a pattern file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The live cells. X grows east and Y grows south.
    pub cells: Cells,
    /// The rule that they live by.
    pub rule: Rule,
    /// Where they live.
    pub space: Space,
    /// The generation that they are at.
    pub generation: u128,
    /// What it is called.
    pub name: Option<String>,
    /// Who found it.
    pub author: Option<String>,
    /// Lines of free text.
    pub comments: Vec<String>,
}

impl Pattern {
    /// These cells at generation 0 of Conway's Life, on the plane.
    pub fn new(cells: Cells) -> Self {
        Self { cells, ..Self::default() }
    }
}
