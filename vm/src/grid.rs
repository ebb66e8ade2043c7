//! Finding a square by its [`Place`], with no bounds check.
//!
//! This is the VM's only unsafe code. An instruction visits up to six squares, and `docs/speed.md` has the gain.
#![allow(unsafe_code)]

use std::ops::{Index, IndexMut};

use crate::layout::WORD;
use crate::torus::{Place, Torus};

/// One item for each square of a field.
pub(crate) struct Grid<'a, T>(&'a mut [T]);

impl<'a, T> Grid<'a, T> {
    /// It may be given only the places of this torus. A battle has just one, which makes all of its places.
    #[inline(always)]
    pub fn new(items: &'a mut [T], torus: &Torus) -> Self {
        assert!(items.len() == torus.indices());
        Self(items)
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Grid<'_, T> {
        Grid(self.0)
    }
}

impl<T> Index<Place> for Grid<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: Place) -> &T {
        // SAFETY: whatever sum a torus folds, the index of the place is below its `indices`, which `new` checked to be
        // the length. Debug builds check each index too, and the property tests run every instruction in them.
        unsafe { self.0.get_unchecked(at.index()) }
    }
}

impl<T> IndexMut<Place> for Grid<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, at: Place) -> &mut T {
        // SAFETY: as in `index`.
        unsafe { self.0.get_unchecked_mut(at.index()) }
    }
}

/// One bit for each square of a field.
pub(crate) struct BitGrid<'a>(&'a mut [u64]);

impl<'a> BitGrid<'a> {
    /// As for a [`Grid`].
    #[inline(always)]
    pub fn new(words: &'a mut [u64], torus: &Torus) -> Self {
        assert!(words.len() * WORD == torus.indices());
        Self(words)
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> BitGrid<'_> {
        BitGrid(self.0)
    }

    #[inline(always)]
    pub fn insert(&mut self, at: Place) {
        // SAFETY: as in `Grid::index`. `new` checked that there is a bit for each index.
        *unsafe { self.0.get_unchecked_mut(at.index() / WORD) } |= 1 << (at.index() % WORD);
    }
}
