//! The bit-parallel step: 64 cells to a word, and as many words at once as the processor's vectors hold.

use multiversion::multiversion;

use crate::Rule;
use crate::bit_grid::{BitGrid, Words, zeros};

/// For each of 64 cells, how many of it and its two neighbours in the row are alive.
#[derive(Clone, Copy)]
pub(crate) struct RowSum {
    pub ones: u64,
    pub twos: u64,
}

impl RowSum {
    /// A full adder.
    #[inline(always)]
    pub fn of(a: u64, b: u64, c: u64) -> Self {
        Self { ones: a ^ b ^ c, twos: a & b | c & (a ^ b) }
    }
}

/// For each of 64 cells, how many of the 3 × 3 block round it are alive, itself included.
#[derive(Clone, Copy)]
pub(crate) struct BlockSum {
    ones: u64,
    /// Two bits of weight two; most rules are cheaper to decide before they are added.
    twos: [u64; 2],
    fours: u64,
}

impl BlockSum {
    #[inline(always)]
    pub fn of(above: RowSum, level: RowSum, below: RowSum) -> Self {
        let low = RowSum::of(above.ones, level.ones, below.ones);
        let high = RowSum::of(above.twos, level.twos, below.twos);
        Self { ones: low.ones, twos: [low.twos, high.ones], fours: high.twos }
    }
}

/// Decides 64 cells at once from their present state and their block sums.
pub(crate) trait Transition: Copy {
    fn next(self, alive: u64, sum: BlockSum) -> u64;
}

/// B3/S23: a block of three lives, and a block of four stays as it is.
#[derive(Clone, Copy)]
pub(crate) struct Conway;

impl Transition for Conway {
    #[inline(always)]
    fn next(self, alive: u64, BlockSum { ones, twos: [a, b], fours }: BlockSum) -> u64 {
        let one_pair = (a ^ b) & !fours;
        let two_pairs = !(a ^ b) & (a ^ fours);
        ones & one_pair | !ones & alive & two_pairs
    }
}

/// Any rule, as a tree of bitwise choices.
#[derive(Clone, Copy)]
pub(crate) struct AnyRule {
    /// For each block sum, the next state of a dead cell and of a live one, in every bit.
    outcomes: [[u64; 2]; 10],
}

impl AnyRule {
    pub fn new(rule: Rule) -> Self {
        let outcome = |alive: bool, sum: usize| {
            if rule.next(alive, (sum as u8).wrapping_sub(alive.into())) { u64::MAX } else { 0 }
        };
        Self { outcomes: std::array::from_fn(|sum| [outcome(false, sum), outcome(true, sum)]) }
    }
}

impl Transition for AnyRule {
    #[inline(always)]
    fn next(self, alive: u64, BlockSum { ones, twos: [a, b], fours }: BlockSum) -> u64 {
        let choose = |by: u64, clear: u64, set: u64| clear ^ by & (clear ^ set);
        let at = |sum: usize| choose(alive, self.outcomes[sum][0], self.outcomes[sum][1]);
        let pair = |sum: usize| choose(ones, at(sum), at(sum + 1));
        let (twos, carry) = (a ^ b, a & b);
        let below_eight = choose(fours ^ carry, choose(twos, pair(0), pair(2)), choose(twos, pair(4), pair(6)));
        choose(fours & carry, below_eight, pair(8))
    }
}

/// Room for one strip's row sums, with a wrapped row above and below.
#[derive(Clone, Debug)]
pub(crate) struct Scratch {
    ones: Words,
    twos: Words,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { ones: zeros(0), twos: zeros(0) }
    }
}

/// Words left unused, so that the first row's sums, after the wrapped row, begin on a cache line.
const LEAD: usize = 7;

/// Writes the generation after `grid` into `next`, which has the same size.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub(crate) fn step<T: Transition>(grid: &BitGrid, next: &mut BitGrid, transition: T, scratch: &mut Scratch) {
    step_portably(grid, next, transition, scratch);
}

#[inline(always)]
fn step_portably(grid: &BitGrid, next: &mut BitGrid, transition: impl Transition, scratch: &mut Scratch) {
    let height = grid.height();
    scratch.ones.resize(LEAD + height + 2, 0);
    scratch.twos.resize(LEAD + height + 2, 0);
    let (ones, twos) = (&mut scratch.ones[LEAD..], &mut scratch.twos[LEAD..]);
    for (strip, out) in next.words.chunks_exact_mut(height).enumerate() {
        sum_rows(grid, strip, ones, twos);
        decide(grid, strip, ones, twos, transition, out);
    }
}

#[inline(always)]
fn sum_rows(grid: &BitGrid, strip: usize, ones: &mut [u64], twos: &mut [u64]) {
    let height = grid.height();
    let west_strip = strip.checked_sub(1).unwrap_or(grid.strips() - 1);
    let east_strip = if strip + 1 == grid.strips() { 0 } else { strip + 1 };
    let (west_last, own_last) = (grid.last_bit(west_strip), grid.last_bit(strip));
    let words = grid.strip(west_strip).iter().zip(grid.strip(strip)).zip(grid.strip(east_strip));
    for (((west, &own), east), (ones, twos)) in words.zip(ones[1..].iter_mut().zip(&mut twos[1..])) {
        let sum = RowSum::of(own << 1 | west >> west_last, own, own >> 1 | east << own_last);
        (*ones, *twos) = (sum.ones, sum.twos);
    }
    for sums in [ones, twos] {
        (sums[0], sums[height + 1]) = (sums[height], sums[1]);
    }
}

#[inline(always)]
fn decide(grid: &BitGrid, strip: usize, ones: &[u64], twos: &[u64], transition: impl Transition, out: &mut [u64]) {
    let inside = u64::MAX >> (63 - grid.last_bit(strip));
    let sums = |from: usize| ones[from..].iter().zip(&twos[from..]).map(|(&ones, &twos)| RowSum { ones, twos });
    let blocks = sums(0).zip(sums(1)).zip(sums(2));
    for ((out, &alive), ((above, level), below)) in out.iter_mut().zip(grid.strip(strip)).zip(blocks) {
        *out = transition.next(alive, BlockSum::of(above, level, below)) & inside;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Dispatch prefers AVX-512, so on a machine that has both this is the only way to reach AVX2.
    #[multiversion(targets("x86_64+avx2"))]
    fn step_narrowly<T: Transition>(grid: &BitGrid, next: &mut BitGrid, transition: T) {
        step_portably(grid, next, transition, &mut Scratch::default());
    }

    fn paths_agree(grid: &BitGrid, transition: impl Transition) {
        let [mut portable, mut narrow, mut widest] = [grid; 3].map(BitGrid::clone);
        step_portably(grid, &mut portable, transition, &mut Scratch::default());
        step_narrowly(grid, &mut narrow, transition);
        step(grid, &mut widest, transition, &mut Scratch::default());
        assert!(portable != *grid && narrow == portable && widest == portable);
    }

    #[test]
    fn every_vector_path_agrees_with_the_portable_one() {
        for (width, height) in [(17, 5), (64, 64), (100, 100), (193, 77)] {
            let mut grid = BitGrid::new(width, height);
            (0..width * height).for_each(|n| grid.set(n % width, n / width, n * n % 1601 % 2 == 0));
            paths_agree(&grid, Conway);
            paths_agree(&grid, AnyRule::new(Rule::from_masks(0b1_1100_1000, 0b1_0101_1010).unwrap()));
        }
    }
}
