//! The one source of chance in a battle.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::{Point, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::from_seed(seed.to_le_bytes()))
    }

    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// A random pair below `bound`, in which 0 stands for the field's side.
    #[inline]
    pub fn pair_below(&mut self, bound: Point, size: Size) -> Point {
        let bound = size.as_bound(bound);
        let x = self.below(bound.x.into());
        let y = self.below(bound.y.into());
        Point::new(x as u16, y as u16)
    }

    pub fn square(&mut self, size: Size) -> Point {
        self.pair_below(Point::new(0, 0), size)
    }
}
