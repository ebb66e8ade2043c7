//! 64 × 64 cells that run several generations without leaving the vector registers.

use std::array::from_fn;

use multiversion::multiversion;

use super::kernel::{Conway, Counting, Kernel, Stepper, Sum, TwoRows};
use super::lookup::{self, Lookup};
use crate::bits::{Lanes, Square};

/// Runs fewer than 32 generations from the stepper's phase, which stays as it is. Afterwards the cells within
/// `generations` of an edge mean nothing.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub(super) fn run(square: &mut Square, generations: u32, stepper: &Stepper<Lookup>) {
    run_portably(square, generations, stepper);
}

#[inline(always)]
fn run_portably(square: &mut Square, generations: u32, stepper: &Stepper<Lookup>) {
    match &stepper.kernel {
        Kernel::Conway => run_counting(square, generations, &[Conway, Conway]),
        Kernel::Totalistic(phases) => run_counting(square, generations, phases),
        Kernel::General(phases) => lookup::run(square, generations, phases),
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
    fn run_narrowly(square: &mut Square, generations: u32, stepper: &Stepper<Lookup>) {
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
}
