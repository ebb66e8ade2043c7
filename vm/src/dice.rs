//! The one source of chance in a battle.

use crate::torus::{Pair, Torus};
use crate::{Point, Size};

/// SplitMix64, which the rules fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(bound)) >> 64) as u64
    }

    /// As [`below`](Self::below), but the draw counts only if it is `wanted`, with no branch to foresee.
    #[inline(always)]
    pub fn below_if(&mut self, wanted: bool, bound: u64) -> u64 {
        let mut drawn = self.clone();
        let number = drawn.below(bound);
        *self = std::hint::select_unpredictable(wanted, drawn, self.clone());
        number
    }

    /// A random pair below `bound`, in which 0 stands for the field's side.
    #[inline(always)]
    pub fn pair_below(&mut self, bound: Pair, torus: Torus) -> Pair {
        let bound = torus.as_bound(bound);
        let x = self.below(bound.x().into());
        let y = self.below(bound.y().into());
        Pair::new(x as u32, y as u32)
    }

    pub fn square(&mut self, size: Size) -> Point {
        self.pair_below(Pair::ZERO, Torus::new(size)).point()
    }
}
