//! Random choices that are the same on every machine.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(crate) struct Chance(SplitMix64);

impl Chance {
    /// A stream that depends on these numbers alone, so that no state passes between tasks or generations.
    pub fn keyed(keys: &[u64]) -> Self {
        let seed = keys.iter().fold(0, |mixed, key| SplitMix64::seed_from_u64(mixed ^ key).next_u64());
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let count = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(self.0.next_u64()) * count) >> 64) as i64)
    }

    pub fn percent(&mut self, likelihood: usize) -> bool {
        self.below(100) < likelihood
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn weighted<T: Copy>(&mut self, items: &[(usize, T)]) -> T {
        let mut rest = self.below(items.iter().map(|item| item.0).sum());
        for &(weight, item) in items {
            if rest < weight {
                return item;
            }
            rest -= weight;
        }
        unreachable!("the draw is below the sum of the weights")
    }

    /// The lowest of several draws below `bound`: a rank, likelier the better it is.
    pub fn rank(&mut self, bound: usize, draws: usize) -> usize {
        (0..draws).map(|_| self.below(bound)).min().unwrap_or(0)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A battle's seed. Its top bit is set, which that of a [fresh one](Self::fresh_seed) never is.
    pub fn search_seed(&mut self) -> u64 {
        self.0.next_u64() | 1 << 63
    }

    pub fn fresh_seed(&mut self) -> u64 {
        self.0.next_u64() >> 32
    }
}
