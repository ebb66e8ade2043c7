//! One bit for each square of the field.

use std::ops::{Deref, DerefMut};

use crate::layout::{Layout, WORD};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plane(Box<[u64]>);

impl Plane {
    pub fn filled(layout: Layout, word: u64) -> Self {
        Self(vec![word; layout.words()].into())
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> bool {
        self[index / WORD] >> (index % WORD) & 1 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, on: bool) {
        let word = &mut self[index / WORD];
        *word = *word & !(1 << (index % WORD)) | u64::from(on) << (index % WORD);
    }
}

impl Deref for Plane {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl DerefMut for Plane {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}
