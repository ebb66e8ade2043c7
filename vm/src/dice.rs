//! The one source of chance in a battle: SplitMix64, which the rules fix.

use multiversion::multiversion;

use crate::torus::Pair;
use crate::{Point, Size};

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// How many numbers are made at once.
const BATCH: usize = 64;
const RING: usize = 4 * BATCH;

/// Numbers are made ahead, in batches, so that a draw is one load. Whoever draws must [top up](Self::top_up) in time.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    numbers: [u64; RING],
    /// How many numbers have been drawn, and how many made.
    drawn: usize,
    made: usize,
    /// The generator's state after the last number made.
    state: u64,
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        let after_last_draw = |dice: &Self| dice.state.wrapping_sub(GAMMA.wrapping_mul(dice.ready() as u64));
        after_last_draw(self) == after_last_draw(other)
    }
}

impl Dice {
    /// How many numbers can be drawn after a top-up.
    pub const READY: usize = RING - BATCH;

    pub fn new(seed: u64) -> Self {
        Self { numbers: [0; RING], drawn: 0, made: 0, state: seed }
    }

    #[inline(always)]
    pub fn top_up(&mut self) {
        while self.ready() < Self::READY {
            self.add_batch();
        }
    }

    #[inline(always)]
    pub fn below(&mut self, bound: u64) -> u64 {
        let number = self.peek_below(bound);
        self.skip(1);
        number
    }

    /// What [`below`](Self::below) would give.
    #[inline(always)]
    pub fn peek_below(&self, bound: u64) -> u64 {
        debug_assert!(self.ready() > 0, "the dice were not topped up");
        ((u128::from(self.numbers[self.drawn % RING]) * u128::from(bound)) >> 64) as u64
    }

    #[inline(always)]
    pub fn skip(&mut self, numbers: usize) {
        self.drawn = self.drawn.wrapping_add(numbers);
    }

    #[inline(always)]
    pub fn pair_below(&mut self, bound: Pair) -> Pair {
        let x = self.below(bound.x().into());
        let y = self.below(bound.y().into());
        Pair::new(x as u32, y as u32)
    }

    /// A random square. It tops up first.
    pub fn square(&mut self, size: Size) -> Point {
        self.top_up();
        self.pair_below(Pair::new(size.width.into(), size.height.into())).point()
    }

    #[inline(always)]
    fn ready(&self) -> usize {
        self.made.wrapping_sub(self.drawn)
    }

    #[cold]
    #[inline(never)]
    fn add_batch(&mut self) {
        self.state = generate(self.state, &mut self.numbers[self.made % RING..][..BATCH]);
        self.made = self.made.wrapping_add(BATCH);
    }
}

/// Returns the new state. No number depends on another, so each vector instruction works on several.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn generate(mut state: u64, numbers: &mut [u64]) -> u64 {
    for number in numbers {
        state = state.wrapping_add(GAMMA);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        *number = mixed ^ mixed >> 31;
    }
    state
}

#[test]
fn the_numbers_are_those_of_splitmix64_across_batches() {
    // Sebastiano Vigna's generator begins with this from a state of 0. The largest bound gives each number less one.
    let mut dice = Dice::new(0);
    dice.top_up();
    assert_eq!(dice.peek_below(u64::MAX), 0xe220_a839_7b1d_cdaf - 1);
    for draws in 0..1000 {
        let mut skipped = Dice::new(GAMMA.wrapping_mul(draws));
        assert!(skipped == dice);
        skipped.top_up();
        dice.top_up();
        assert_eq!(dice.below(u64::MAX), skipped.below(u64::MAX));
    }
}
