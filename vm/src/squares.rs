//! The squares of a field, found by [`Pair`] with one multiplication and one shift.
//!
//! This is the VM's only unsafe code. An instruction visits up to six squares, and checking each visit is slow:
//! `docs/speed.md` has the gain.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut};

use crate::Size;
use crate::field::Square;
use crate::torus::{Pair, X_SHIFT};

/// In reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Squares {
    squares: Box<[Square]>,
    /// Multiplying a pair by this leaves its square's index in the top 20 bits, with at least 10 zeros below it.
    indexer: u64,
}

impl Squares {
    pub fn new(size: Size) -> Self {
        Self {
            squares: vec![Square::UNTOUCHED; size.area()].into(),
            indexer: (u64::from(size.width) << X_SHIFT | 1) << (64 - 2 * X_SHIFT),
        }
    }

    /// How many bytes lie before a square.
    #[inline(always)]
    fn offset(&self, at: Pair) -> usize {
        let shift = 64 - X_SHIFT - size_of::<Square>().ilog2();
        let offset = (u64::from(at.word()).wrapping_mul(self.indexer) >> shift) as usize;
        debug_assert!(offset < size_of_val(&*self.squares) && offset.is_multiple_of(size_of::<Square>()));
        offset
    }

    /// The square at a pair that is folded for this field.
    #[inline(always)]
    pub fn at(&self, at: Pair) -> &Square {
        // SAFETY: every pair in a battle is folded. Loading folds what comes from outside, a field's size never
        // changes, and each operation on pairs gives numbers below the sides. The offset of a folded pair is that of
        // a square. Debug builds assert it, and the property tests run every instruction in them.
        unsafe { &*self.squares.as_ptr().byte_add(self.offset(at)) }
    }

    /// As [`at`](Self::at).
    #[inline(always)]
    pub fn at_mut(&mut self, at: Pair) -> &mut Square {
        let offset = self.offset(at);
        // SAFETY: as in `at`.
        unsafe { &mut *self.squares.as_mut_ptr().byte_add(offset) }
    }
}

impl Deref for Squares {
    type Target = [Square];

    #[inline(always)]
    fn deref(&self) -> &[Square] {
        &self.squares
    }
}

impl DerefMut for Squares {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Square] {
        &mut self.squares
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_finds_its_square_at_the_extreme_sizes() {
        for size in [(16, 16), (17, 1024), (1023, 17), (1024, 1024)].map(|(width, height)| Size::new(width, height)) {
            let squares = Squares::new(size);
            assert!(size.points().all(|at| std::ptr::eq(squares.at(at.into()), &squares[size.index(at)])));
        }
    }
}
