//! Where each square of a field lies in memory.

use crate::{Point, Size};

/// Squares in a word of a bit plane.
pub(crate) const WORD: usize = u64::BITS as usize;

/// The field is cut into strips 64 squares wide. Each is stored from top to bottom, between two spare rows.
///
/// A square's *index* counts squares in that order, so in a bit plane it is bit `index % 64` of word `index / 64`.
/// Words that are neighbours in memory are neighbours in Y, which lets Life run as plain vector loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout(pub Size);

impl Layout {
    pub fn strips(self) -> usize {
        usize::from(self.0.width).div_ceil(WORD)
    }

    /// The rows of a strip, spare ones included.
    pub fn rows(self) -> usize {
        usize::from(self.0.height) + 2
    }

    /// The length of a bit plane.
    pub fn words(self) -> usize {
        self.strips() * self.rows()
    }

    /// How many indices there are, spare ones included.
    #[inline]
    pub fn indices(self) -> usize {
        self.words() * WORD
    }

    /// The bit that holds a strip's east column.
    pub fn last_bit(self, strip: usize) -> usize {
        (usize::from(self.0.width) - strip * WORD).min(WORD) - 1
    }

    #[inline]
    pub fn index(self, at: Point) -> usize {
        let x = usize::from(at.x);
        let y = usize::from(at.y);
        (x / WORD * self.rows() + 1 + y) * WORD + x % WORD
    }

    #[inline]
    pub fn point(self, index: usize) -> Point {
        let strip = index / WORD / self.rows();
        let row = index / WORD % self.rows();
        Point::new((strip * WORD + index % WORD) as u16, row as u16 - 1)
    }
}
