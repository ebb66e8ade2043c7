//! 64 × 64 cells that run several generations without leaving the vector registers.

use std::array::from_fn;

use multiversion::multiversion;

use crate::Rule;
use crate::kernel::{AnyRule, BlockSum, Conway, RowSum, Transition};

/// One row from each of eight bands of eight rows.
type Lanes = [u64; 8];

/// Row y is `[y % 8][y / 8]`, with its west cell in bit 0. So a row's neighbours are in the same lane of the next
/// vector, and only the first and last vectors need a shuffle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Square(pub [Lanes; 8]);

impl Square {
    /// The 8 × 8 block in a column of blocks and a band. The cell at (x,y) in it is bit 8y + x.
    pub fn block(&self, column: usize, band: usize) -> u64 {
        u64::from_le_bytes(self.0.map(|lanes| (lanes[band] >> (8 * column)) as u8))
    }

    pub fn add_block(&mut self, column: usize, band: usize, bits: u64) {
        for (lanes, row) in self.0.iter_mut().zip(bits.to_le_bytes()) {
            lanes[band] |= u64::from(row) << (8 * column);
        }
    }

    pub fn population(&self) -> u32 {
        self.0.as_flattened().iter().map(|row| row.count_ones()).sum()
    }
}

/// A rule, ready to run squares.
#[derive(Clone, Copy)]
pub(super) struct Stepper(Option<AnyRule>);

impl Stepper {
    pub fn new(rule: Rule) -> Self {
        Self((rule != Rule::CONWAY).then(|| AnyRule::new(rule)))
    }

    /// Afterwards the cells within `generations` of an edge mean nothing.
    #[inline]
    pub fn run(&self, square: &mut Square, generations: u32) {
        match &self.0 {
            None => run(square, generations, &Conway),
            Some(rule) => run(square, generations, rule),
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn run<T: Transition>(square: &mut Square, generations: u32, transition: &T) {
    run_portably(square, generations, *transition);
}

#[inline(always)]
fn run_portably(square: &mut Square, generations: u32, transition: impl Transition) {
    let rows = square.0.as_flattened_mut();
    // Row sums, with a vector before and after for the rows across the edges of the bands.
    let (mut ones, mut twos) = ([0; 80], [0; 80]);
    for _ in 0..generations {
        for (index, &row) in rows.iter().enumerate() {
            let sum = RowSum::of(row << 1, row, row >> 1);
            (ones[index + 8], twos[index + 8]) = (sum.ones, sum.twos);
        }
        for sums in [&mut ones, &mut twos] {
            let before: Lanes = from_fn(|band| sums[64 + (band + 7) % 8]);
            let after: Lanes = from_fn(|band| sums[8 + (band + 1) % 8]);
            sums[..8].copy_from_slice(&before);
            sums[72..].copy_from_slice(&after);
        }
        for (index, row) in rows.iter_mut().enumerate() {
            let sum = |index: usize| RowSum { ones: ones[index], twos: twos[index] };
            *row = transition.next(*row, BlockSum::of(sum(index), sum(index + 8), sum(index + 16)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Dispatch prefers AVX-512, so on a machine that has both this is the only way to reach AVX2.
    #[multiversion(targets("x86_64+avx2"))]
    fn run_narrowly<T: Transition>(square: &mut Square, generations: u32, transition: &T) {
        run_portably(square, generations, *transition);
    }

    fn paths_agree(start: Square, generations: u32, transition: impl Transition) {
        let [mut portable, mut narrow, mut widest] = [start; 3];
        run_portably(&mut portable, generations, transition);
        run_narrowly(&mut narrow, generations, &transition);
        run(&mut widest, generations, &transition);
        assert_ne!(portable, start);
        assert_eq!([narrow, widest], [portable; 2]);
    }

    #[test]
    fn every_vector_path_agrees_with_the_portable_one() {
        let mut state = 1970_u64;
        let mut random = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            state ^ state >> 32
        };
        for generations in (1..=16).cycle().take(200) {
            let start = Square(from_fn(|_| from_fn(|_| random())));
            paths_agree(start, generations, Conway);
            let rule = Rule::from_masks(random() as u16 & 0x1fe, random() as u16 & 0x1ff).unwrap();
            paths_agree(start, generations, AnyRule::new(rule));
        }
    }
}
