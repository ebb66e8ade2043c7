//! The one source of chance in a battle: SplitMix64, which the rules fix.

use multiversion::multiversion;

use crate::torus::Pair;
use crate::{Point, Size};

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// How many numbers are made at once.
const BATCH: u8 = 64;

/// Numbers are made ahead, in batches, so that a draw is one load. Whoever draws must [top up](Self::top_up) in time.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    /// A ring, round which a `u8` counts.
    numbers: [u64; 256],
    next: u8,
    end: u8,
    /// The generator's state after the last number made.
    state: u64,
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        let after_last_draw = |dice: &Self| dice.state.wrapping_sub(GAMMA.wrapping_mul(dice.ready().into()));
        after_last_draw(self) == after_last_draw(other)
    }
}

impl Dice {
    /// How many instructions can run after a top-up. One draws at most 7 times: for four steps, a pair and a write.
    pub const INSTRUCTIONS_PER_TOP_UP: usize = (256 - BATCH as usize) / 7;

    pub fn new(seed: u64) -> Self {
        Self { numbers: [0; 256], next: 0, end: 0, state: seed }
    }

    #[inline(always)]
    pub fn top_up(&mut self) {
        while self.ready() <= u8::MAX - BATCH {
            self.add_batch();
        }
    }

    #[inline(always)]
    pub fn below(&mut self, bound: u64) -> u64 {
        let number = self.peek_below(bound);
        self.advance_if(true);
        number
    }

    /// What [`below`](Self::below) would give.
    #[inline(always)]
    pub fn peek_below(&self, bound: u64) -> u64 {
        debug_assert!(self.ready() > 0, "the dice were not topped up");
        ((u128::from(self.numbers[usize::from(self.next)]) * u128::from(bound)) >> 64) as u64
    }

    #[inline(always)]
    pub fn advance_if(&mut self, condition: bool) {
        self.next = self.next.wrapping_add(condition.into());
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
    fn ready(&self) -> u8 {
        self.end.wrapping_sub(self.next)
    }

    #[cold]
    #[inline(never)]
    fn add_batch(&mut self) {
        self.state = generate(self.state, &mut self.numbers[self.end.into()..][..BATCH.into()]);
        self.end = self.end.wrapping_add(BATCH);
    }
}

/// Returns the new state. No number depends on another, so each vector instruction works on several.
#[multiversion(targets("x86_64+avx2"))]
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
