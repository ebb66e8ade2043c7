//! The formats that can be written, and what each holds.

use std::fmt;

use crate::{Bounds, Pattern};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's `#CXRLE` line. It holds everything.
    Rle,
    /// Plaintext: a picture in `.` and `O`. It holds only B3/S23 on the plane, and no position or generation.
    Cells,
    /// A list of coordinates. It holds no generation.
    Life106,
    /// Golly's quadtree, for huge regular patterns. It holds everything.
    Macrocell,
}

impl Format {
    /// Every format that can be written.
    pub const ALL: &'static [Self] = &[Self::Rle, Self::Cells, Self::Life106, Self::Macrocell];

    /// What the names of its files end in, after the dot. The usual ending is the first.
    pub const fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Rle => &["rle"],
            Self::Cells => &["cells"],
            Self::Life106 => &["lif", "life"],
            Self::Macrocell => &["mc"],
        }
    }

    /// The format that has this ending, in any letter case.
    pub fn from_ending(ending: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.endings().iter().any(|own| own.eq_ignore_ascii_case(ending)))
    }

    /// Whether [`write()`](super::write) keeps where the cells are. If not, their top left becomes (0,0).
    pub const fn keeps_position(self) -> bool {
        match self {
            Self::Rle | Self::Life106 | Self::Macrocell => true,
            Self::Cells => false,
        }
    }

    /// Whether [`write()`](super::write) keeps the generation. If not, it becomes 0.
    pub const fn keeps_generation(self) -> bool {
        match self {
            Self::Rle | Self::Macrocell => true,
            Self::Cells | Self::Life106 => false,
        }
    }

    /// Whether Golly would put this pattern's cells in the right places. It reads RLE and Life 1.06 with numbers of 32
    /// bits, and scrambles larger ones without a word.
    pub fn suits_golly(self, pattern: &Pattern) -> bool {
        let fits = |all: Bounds| {
            let numbers = [all.left, all.top, all.right, all.bottom, all.right - all.left, all.bottom - all.top];
            numbers[..if self == Self::Rle { 6 } else { 4 }].iter().all(|number| number.abs() < i32::MAX.into())
        };
        matches!(self, Self::Cells | Self::Macrocell) || pattern.cells.bounds().is_none_or(fits)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "RLE",
            Self::Cells => "plaintext",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
        })
    }
}
