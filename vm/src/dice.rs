//! The one source of chance in a battle: SplitMix64, which the rules fix.

use multiversion::multiversion;

use crate::{Point, Size};

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// How many numbers are made at once.
const BATCH: usize = 32;
const RING: usize = 8 * BATCH;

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

    /// No number is this large. The generator's largest is kept as one less, which changes no draw below 2^63.
    pub const ABOVE_ALL: u64 = u64::MAX;

    pub fn new(seed: u64) -> Self {
        Self { numbers: [0; RING], drawn: 0, made: 0, state: seed }
    }

    #[inline(always)]
    pub fn top_up(&mut self) {
        while self.ready() < Self::READY {
            self.add_batch();
        }
    }

    /// Where the next number is.
    #[inline(always)]
    pub fn position(&self) -> usize {
        self.drawn
    }

    /// Takes all numbers before `position` as drawn.
    #[inline(always)]
    pub fn move_to(&mut self, position: usize) {
        self.drawn = position;
    }

    #[inline(always)]
    pub fn number_at(&self, position: usize) -> u64 {
        debug_assert!(position.wrapping_sub(self.drawn) < self.ready(), "the dice were not topped up");
        self.numbers[position % RING]
    }

    /// The number at a position, scaled to be below `bound`.
    #[inline(always)]
    pub fn below_at(&self, position: usize, bound: u64) -> u64 {
        ((u128::from(self.number_at(position)) * u128::from(bound)) >> 64) as u64
    }

    /// For `a` and for `b`, the first number at which a draw below `a + b` is no longer less than it. Neither may be 0.
    #[inline(always)]
    pub fn limits(a: u64, b: u64) -> [u64; 2] {
        // They are the two shares of 2^64, rounded up. So one division gives both.
        let rounded_down = ((u128::from(a) << 64) / u128::from(a + b)) as u64;
        let is_exact = rounded_down.wrapping_mul(a + b) == 0;
        [rounded_down + u64::from(!is_exact), rounded_down.wrapping_neg()]
    }

    /// One draw. It tops up first.
    pub fn below(&mut self, bound: u64) -> u64 {
        self.top_up();
        let number = self.below_at(self.drawn, bound);
        self.drawn = self.drawn.wrapping_add(1);
        number
    }

    /// A random square.
    pub fn square(&mut self, size: Size) -> Point {
        let x = self.below(size.width.into());
        let y = self.below(size.height.into());
        Point::new(x as u16, y as u16)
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
        *number = (mixed ^ mixed >> 31).min(Dice::ABOVE_ALL - 1);
    }
    state
}

#[test]
fn the_numbers_are_those_of_splitmix64_across_batches() {
    // Sebastiano Vigna's generator begins with this from a state of 0. The largest bound gives each number less one.
    let mut dice = Dice::new(0);
    dice.top_up();
    assert_eq!(dice.below_at(0, u64::MAX), 0xe220_a839_7b1d_cdaf - 1);
    for draws in 0..1000 {
        let mut skipped = Dice::new(GAMMA.wrapping_mul(draws));
        assert!(skipped == dice);
        assert_eq!(dice.below(u64::MAX), skipped.below(u64::MAX));
    }
}

#[test]
fn a_limit_is_the_first_number_that_loses() {
    let mut dice = Dice::new(0);
    dice.top_up();
    let sides = [1, 2, 3, 5, 144, 640_000, (1 << 36) - 1, 1 << 36];
    for (a, b) in sides.into_iter().flat_map(|a| sides.map(|b| (a, b))) {
        for (side, limit) in [a, b].into_iter().zip(Dice::limits(a, b)) {
            dice.numbers[..2].copy_from_slice(&[limit - 1, limit]);
            assert_eq!([dice.below_at(0, a + b), dice.below_at(1, a + b)], [side - 1, side], "{a} to {b}");
        }
    }
}

#[test]
fn the_largest_number_is_below_the_limit_that_always_wins() {
    // SplitMix64 gives 2^64 - 1 first from this seed.
    let mut dice = Dice::new(0x3162_8af6_7b21_31ab);
    dice.top_up();
    assert_eq!((dice.number_at(0), dice.below(1 << 40)), (Dice::ABOVE_ALL - 1, (1 << 40) - 1));
}
