//! Rules as bitwise logic: 64 cells to a word, and as many words at once as the processor's vectors hold.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::Rule;
use crate::rule::Phases;

/// A bit for each of some cells: one word, or several.
pub(super) trait Bits:
    Copy + From<u64> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl Bits for u64 {}

/// For each cell, a count from 0 to 3.
#[derive(Clone, Copy)]
pub(super) struct Sum<B> {
    pub ones: B,
    pub twos: B,
}

impl<B: Bits> Sum<B> {
    /// A full adder.
    #[inline(always)]
    pub fn of(a: B, b: B, c: B) -> Self {
        Self { ones: a ^ b ^ c, twos: a & b | c & (a ^ b) }
    }
}

/// For each cell, a count from 0 to 6. Two rows share it: one adds the row above them, and one the row below.
#[derive(Clone, Copy)]
pub(super) struct TwoRows<B> {
    ones: B,
    twos: B,
    fours: B,
}

impl<B: Bits> TwoRows<B> {
    #[inline(always)]
    pub fn of(a: Sum<B>, b: Sum<B>) -> Self {
        let high = Sum::of(a.twos, b.twos, a.ones & b.ones);
        Self { ones: a.ones ^ b.ones, twos: high.ones, fours: high.twos }
    }
}

/// A rule that depends only on how many neighbours are alive.
pub(super) trait Counting {
    /// Decides cells from their state, and the live cells in the three rows of their blocks, themselves included.
    fn next<B: Bits>(&self, alive: B, two: TwoRows<B>, third: Sum<B>) -> B;
}

/// B3/S23: a block of three lives, and a block of four stays as it is.
pub(super) struct Conway;

impl Counting for Conway {
    #[inline(always)]
    fn next<B: Bits>(&self, alive: B, two: TwoRows<B>, third: Sum<B>) -> B {
        // The count is 3 or 4 just when half of it, rounded up, is 2.
        let rounded = two.ones | third.ones;
        let is_three_or_four = !(two.twos ^ third.twos ^ rounded) & (two.fours ^ (two.twos | rounded));
        is_three_or_four & (two.ones ^ third.ones | alive)
    }
}

/// Any B/S rule, as an exclusive-or of products of the cell's state and the binary digits of its block's count.
#[derive(Clone, Copy)]
pub(super) struct Totalistic {
    /// Whether each product is in it, in every bit. Bit 0 of an index stands for the state, and the rest for the digits.
    terms: [u64; 20],
}

impl Totalistic {
    fn new(rule: Rule) -> Option<Self> {
        let mut terms = [0; 20];
        for index in 0..terms.len() {
            let alive = index % 2;
            let outcome = rule.next_by_count(alive == 1, (index / 2).saturating_sub(alive).min(8));
            // It makes up for the earlier products that also hold in its case.
            let earlier = (0..index).filter(|other| other & !index == 0).fold(0, |sum, other| sum ^ terms[other]);
            terms[index] = u64::from(outcome).wrapping_neg() ^ earlier;
        }
        rule.is_totalistic().then_some(Self { terms })
    }

    /// The four products that share the higher digits of `first`, without those digits.
    #[inline(always)]
    fn four<B: Bits>(&self, first: usize, alive: B, ones: B) -> B {
        let term = |offset: usize| B::from(self.terms[first + offset]);
        term(0) ^ alive & term(1) ^ ones & (term(2) ^ alive & term(3))
    }
}

impl Counting for Totalistic {
    #[inline(always)]
    fn next<B: Bits>(&self, alive: B, two: TwoRows<B>, third: Sum<B>) -> B {
        let ones = two.ones ^ third.ones;
        let high = Sum::of(two.twos, third.twos, two.ones & third.ones);
        let twos = high.ones;
        let fours = two.fours ^ high.twos;
        let eights = two.fours & high.twos;
        let low = self.four(0, alive, ones) ^ twos & self.four(4, alive, ones);
        let middle = self.four(8, alive, ones) ^ twos & self.four(12, alive, ones);
        low ^ fours & middle ^ eights & self.four(16, alive, ones)
    }
}

/// The quickest logic for each of two [`Phases`], the next generation's first. `G` runs any rule at all.
#[derive(Clone)]
pub(super) enum Kernel<G> {
    Conway,
    Totalistic(Box<[Totalistic; 2]>),
    General([G; 2]),
}

/// A rule that is ready to run, and knows which phase is next.
#[derive(Clone)]
pub(super) struct Stepper<G> {
    pub kernel: Kernel<G>,
    /// Whether the two phases differ.
    alternates: bool,
    /// Whether the next phase is other than the one that it started with.
    pub is_out_of_phase: bool,
}

impl<G: From<Rule> + Clone> Stepper<G> {
    pub fn new(phases: Phases) -> Self {
        let [first, second] = phases.0;
        let kernel = if phases.0 == [Rule::CONWAY; 2] {
            Kernel::Conway
        } else if let Some(pair) = Totalistic::new(first).zip(Totalistic::new(second)) {
            Kernel::Totalistic(Box::new(pair.into()))
        } else {
            let general = G::from(first);
            Kernel::General([general.clone(), if phases.differ() { second.into() } else { general }])
        };
        Self { kernel, alternates: phases.differ(), is_out_of_phase: false }
    }

    /// Moves on to the phase that follows some generations.
    pub fn pass(&mut self, generations: u128) {
        if self.alternates && generations % 2 == 1 {
            self.is_out_of_phase = !self.is_out_of_phase;
            match &mut self.kernel {
                Kernel::Conway => {}
                Kernel::Totalistic(pair) => pair.swap(0, 1),
                Kernel::General(pair) => pair.swap(0, 1),
            }
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn random_words() -> impl FnMut() -> u64 {
        let mut state = 1970_u64;
        move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            state ^ state >> 32
        }
    }

    /// One for each kind of kernel.
    pub fn steppers<G: From<Rule> + Clone>(seed: u64) -> [Stepper<G>; 3] {
        let totalistic = Rule::from_masks(seed as u16 & 0x1fe, (seed >> 16) as u16 & 0x1ff).unwrap();
        let any = Rule::from_fn(&|block| seed >> (block % 61) & 1 != 0);
        [Rule::CONWAY, totalistic, any].map(|rule| Stepper::new(Phases::new(rule, 0)))
    }
}
