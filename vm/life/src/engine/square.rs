//! 64 × 64 cells that run several generations without leaving the vector registers.

use std::array::from_fn;

use multiversion::multiversion;

use super::kernel::{Conway, Counting, Kernel, Stepper, Sum, TwoRows};
use super::lookup::{self, Lookup};
#[cfg(target_arch = "x86_64")]
use super::shuffle::{self, Shuffle};
use crate::Rule;
use crate::bits::{Lanes, Square};

/// A rule that does not go by counts, in the form that this processor runs fastest.
#[derive(Clone)]
pub(super) enum AnyRule {
    Lookup(Lookup),
    #[cfg(target_arch = "x86_64")]
    Shuffle(Shuffle),
}

impl From<Rule> for AnyRule {
    fn from(rule: Rule) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(shuffle) = Shuffle::new(rule) {
            return Self::Shuffle(shuffle);
        }
        Self::Lookup(rule.into())
    }
}

/// Runs fewer than 32 generations from the stepper's phase, which stays as it is. Afterwards the cells within
/// `generations` of an edge mean nothing.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub(super) fn run(square: &mut Square, generations: u32, stepper: &Stepper<AnyRule>) {
    run_portably(square, generations, stepper);
}

#[inline(always)]
fn run_portably(square: &mut Square, generations: u32, stepper: &Stepper<AnyRule>) {
    match &stepper.kernel {
        Kernel::Conway => run_counting(square, generations, &[Conway, Conway]),
        Kernel::Totalistic(phases) => run_counting(square, generations, phases),
        Kernel::General([AnyRule::Lookup(first), AnyRule::Lookup(second)]) => {
            lookup::run(square, generations, [first, second])
        }
        #[cfg(target_arch = "x86_64")]
        Kernel::General([AnyRule::Shuffle(first), AnyRule::Shuffle(second)]) => {
            shuffle::run(square, generations, [first, second])
        }
        #[cfg(target_arch = "x86_64")]
        Kernel::General(_) => unreachable!("both phases were made on one processor"),
    }
}

#[inline(always)]
fn run_counting(square: &mut Square, generations: u32, phases: &[impl Counting; 2]) {
    let rows = square.0.as_flattened_mut();
    // Row sums, with a vector before and after for the rows across the edges of the bands.
    let mut ones = [0; 80];
    let mut twos = [0; 80];
    for generation in 0..generations as usize {
        for (index, &row) in rows.iter().enumerate() {
            let sum = Sum::of(row << 1, row, row >> 1);
            ones[index + 8] = sum.ones;
            twos[index + 8] = sum.twos;
        }
        for sums in [&mut ones, &mut twos] {
            let before: Lanes = from_fn(|band| sums[64 + (band + 7) % 8]);
            let after: Lanes = from_fn(|band| sums[8 + (band + 1) % 8]);
            sums[..8].copy_from_slice(&before);
            sums[72..].copy_from_slice(&after);
        }
        for (index, row) in rows.iter_mut().enumerate() {
            let sum = |index: usize| Sum { ones: ones[index], twos: twos[index] };
            *row = phases[generation % 2].next(*row, TwoRows::of(sum(index), sum(index + 8)), sum(index + 16));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::kernel::tests::{random_words, steppers};

    /// Dispatch prefers AVX-512, so on a machine that has both this is the only way to reach AVX2.
    #[multiversion(targets("x86_64+avx2"))]
    fn run_narrowly(square: &mut Square, generations: u32, stepper: &Stepper<AnyRule>) {
        run_portably(square, generations, stepper);
    }

    #[test]
    fn every_vector_path_agrees_with_the_portable_one() {
        let mut random = random_words();
        for generations in (1..=16).cycle().take(200) {
            let start = Square(from_fn(|_| from_fn(|_| random())));
            for stepper in steppers(random()) {
                let [mut portable, mut narrow, mut widest] = [start; 3];
                run_portably(&mut portable, generations, &stepper);
                run_narrowly(&mut narrow, generations, &stepper);
                run(&mut widest, generations, &stepper);
                assert_ne!(portable, start);
                assert_eq!([narrow, widest], [portable; 2]);
            }
        }
    }

    /// The engines' tests reach only the form that this processor prefers.
    #[test]
    fn both_forms_of_any_rule_follow_it() {
        let mut random = random_words();
        for generations in (1..=16).cycle().take(64) {
            let words = [random(), random()];
            let rules = words.map(|word| Rule::from_fn(&|block| block != 0 && word >> (block % 61) & 1 != 0));
            let live_rows = random() % 40..24 + random() % 50;
            let is_live = |y: usize| live_rows.contains(&(y as u64));
            let start = Square(from_fn(|row| from_fn(|band| if is_live(8 * band + row) { random() } else { 0 })));
            let mut rows: [u64; 64] = from_fn(|y| start.row(y));
            for rule in rules.iter().cycle().take(generations) {
                let triple =
                    |x: usize, y: usize| (rows[y % 64].rotate_right(x as u32 + 63) as u16).reverse_bits() >> 13;
                let block = |x: usize, y: usize| triple(x, y + 63) << 6 | triple(x, y) << 3 | triple(x, y + 1);
                rows = from_fn(|y| (0..64).fold(0, |row, x| row | u64::from(rule.next(block(x, y))) << x));
            }
            for phases in [rules.map(AnyRule::from), rules.map(|rule| AnyRule::Lookup(rule.into()))] {
                let mut stepper = Stepper::new(crate::rule::Phases(rules));
                stepper.kernel = Kernel::General(phases);
                let mut square = start;
                run(&mut square, generations as u32, &stepper);
                for (y, row) in rows.iter().enumerate().take(64 - generations).skip(generations) {
                    assert_eq!((square.row(y) ^ row) >> generations << (2 * generations), 0);
                }
            }
        }
    }
}
