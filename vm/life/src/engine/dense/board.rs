//! A grid with what it needs to run, and its step.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use multiversion::multiversion;

use super::border::Border;
use super::circuit::{Circuit, WIDTH};
use super::grid::{Grid, LANES, Vector};
use crate::engine::kernel::{Bits, Conway, Counting, Kernel, Stepper, Sum, TwoRows};

pub(super) struct Board {
    pub grid: Grid,
    next: Grid,
    border: Border,
    pub stepper: Stepper<Circuit>,
}

impl Board {
    pub fn new(grid: Grid, border: Border, stepper: Stepper<Circuit>) -> Self {
        Self { next: Grid::new(grid.width, grid.height), grid, border, stepper }
    }

    pub fn run(&mut self, generations: u32) {
        for _ in 0..generations {
            step(self);
            std::mem::swap(&mut self.grid, &mut self.next);
            self.stepper.pass(1);
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn step(board: &mut Board) {
    step_portably(board);
}

/// Writes the next generation into `next`.
#[inline(always)]
fn step_portably(Board { grid, next, border, stepper }: &mut Board) {
    border.fill(grid);
    match &mut stepper.kernel {
        Kernel::Conway => step_counting(grid, next.vectors_mut(), &Conway),
        Kernel::Totalistic(phases) => step_counting(grid, next.vectors_mut(), &phases[0]),
        Kernel::General(phases) => step_circuit(grid, next.vectors_mut(), &mut phases[0]),
    }
}

/// A vector whose every operation is made on all lanes before the next, which compiles to one instruction.
#[derive(Clone, Copy)]
struct Lanes(Vector);

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self([e, f, g, h]): Self) -> Self {
                let [a, b, c, d] = self.0;
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    )*};
}
lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ u64::MAX.into()
    }
}

impl From<u64> for Lanes {
    #[inline(always)]
    fn from(word: u64) -> Self {
        Self([word; LANES])
    }
}

impl Bits for Lanes {}

/// Goes down each column two lines at a time, with the sums of the two before in registers.
#[inline(always)]
fn step_counting(grid: &Grid, next: &mut [Vector], rule: &impl Counting) {
    let vectors = grid.vectors();
    let pitch = grid.pitch();
    let pairs = grid.lines.div_ceil(2);
    for first in (1..grid.columns + 1).map(|column| column * pitch) {
        let column = |first: usize| &vectors[first..][..2 * pairs + 2].as_chunks::<2>().0[..pairs + 1];
        let west = column(first - pitch);
        let own = column(first);
        let east = column(first + pitch);
        let sums = |pair: usize, line: usize| {
            Sum::of(Lanes(west[pair][line]), Lanes(own[pair][line]), Lanes(east[pair][line]))
        };
        let mut above = sums(0, 0);
        let mut upper = sums(0, 1);
        for (pair, out) in next[first + 1..][..2 * pairs].as_chunks_mut::<2>().0[..pairs].iter_mut().enumerate() {
            let lower = sums(pair + 1, 0);
            let below = sums(pair + 1, 1);
            let both = TwoRows::of(upper, lower);
            out[0] = rule.next(Lanes(own[pair][1]), both, above).0;
            // Without this the compiler makes its vectors across the lines and not the lanes, which is much slower.
            std::hint::black_box(());
            out[1] = rule.next(Lanes(own[pair + 1][0]), both, below).0;
            above = lower;
            upper = below;
        }
    }
}

#[inline(always)]
fn step_circuit(grid: &Grid, next: &mut [Vector], circuit: &mut Circuit) {
    let words = grid.vectors().as_flattened();
    let next = next.as_flattened_mut();
    let pitch = grid.pitch();
    let mut block = [[0; WIDTH]; 9];
    for column in 1..grid.columns + 1 {
        for index in (1..grid.lines + 1).step_by(WIDTH / LANES).map(|line| column * pitch + line) {
            for (bit, cells) in block.iter_mut().enumerate() {
                cells.copy_from_slice(&words[(index + pitch + 1 - bit % 3 * pitch - bit / 3) * LANES..][..WIDTH]);
            }
            next[index * LANES..][..WIDTH].copy_from_slice(&circuit.next(&block));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::kernel::tests::{random_words, steppers};

    /// Dispatch prefers AVX-512, so on a machine that has both this is the only way to reach AVX2.
    #[multiversion(targets("x86_64+avx2"))]
    fn step_narrowly(board: &mut Board) {
        step_portably(board);
    }

    #[test]
    fn every_vector_path_agrees_with_the_portable_one() {
        for (width, height) in [(517, 5), (64, 64), (100, 100), (77, 1193)] {
            for stepper in steppers(0x0123_4567_89ab_cdef) {
                let [portable, narrow, widest] = [step_portably, step_narrowly, step].map(|step| {
                    let mut board = Board::new(Grid::new(width, height), Border::Torus, stepper.clone());
                    let mut random = random_words();
                    board.grid.vectors_mut().as_flattened_mut()[..width * height / 64].fill_with(&mut random);
                    step(&mut board);
                    assert!(!board.next.same_cells(&board.grid));
                    board.next
                });
                assert!(narrow.same_cells(&portable) && widest.same_cells(&portable));
            }
        }
    }
}
