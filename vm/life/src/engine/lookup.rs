//! Any rule on a [`Square`], by looking up 2 × 2 cells from the 4 × 4 round them, and only where something changes.
//!
//! The square is cut into slices 4 wide and 8 high. A slice's next state is taken one cell to the south-east in even
//! generations, and back to the north-west in odd ones, so that it depends on four slices and not on nine. If those are
//! as they were two generations ago, it already holds that state. Alan Hensel's Life applet and Golly's QuickLife use
//! the same stagger.

use std::hint::select_unpredictable;
use std::sync::Arc;

use crate::Rule;
use crate::bits::Square;

/// For 4 × 4 cells, with (x,y) in bit 4y + x, the next state of the middle 2 × 2, in bits 0, 1, 4 and 5.
#[derive(Clone)]
pub(super) struct Lookup(Arc<[u8; 1 << 16]>);

impl From<Rule> for Lookup {
    fn from(rule: Rule) -> Self {
        let cell = |rows: u16| rule.next((rows & 7 | rows >> 1 & 0o70 | rows >> 2 & 0o700).reverse_bits() >> 7);
        let pairs: Vec<u8> = (0..1 << 12).map(|rows| u8::from(cell(rows)) | u8::from(cell(rows >> 1)) << 1).collect();
        let mut table = Arc::new([0; 1 << 16]);
        for (lower_rows, entries) in Arc::make_mut(&mut table).as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let upper = &pairs[lower_rows % 256 * 16..][..16];
            let lower = pairs[lower_rows] << 4;
            entries.iter_mut().zip(upper).for_each(|(entry, upper)| *entry = upper | lower);
        }
        Self(table)
    }
}

impl Lookup {
    /// The next state of a slice, from the 4 × 10 cells round its west half and those round its east half.
    #[inline(always)]
    fn next(&self, west: u64, east: u64) -> u32 {
        let four = |rows: u64| u32::from(self.0[usize::from(rows as u16)]);
        let two_rows = |first: u32| (four(west >> first) + 4 * four(east >> first)) << first;
        two_rows(0) | two_rows(8) | two_rows(16) | two_rows(24)
    }
}

/// Slices from one column to the next.
const BANDS: usize = 8;
/// Empty slices before and after the square's, for those at its edges to read.
const PAD: usize = 2 * BANDS;

/// The slice in column c and band b is at `PAD + 8c + b`, with its cell (x,y) in bit 4y + x.
type Slices = [u32; 128 + 2 * PAD];
/// A bit for each slice, in the same order.
type Set = u128;

/// After each generation, the slices with a cell that still means something.
static VALID: [Set; 32] = {
    let mut valid = [0; 32];
    let mut index = 0;
    while index < 32 * 128 {
        let lost = index / 128 + 1;
        let slice = index % 128;
        let left = slice / BANDS * 4 + lost % 2;
        let top = slice % BANDS * 8 + lost % 2;
        let is_valid = left + 4 > lost && left + lost < 64 && top + 8 > lost && top + lost < 64;
        valid[lost - 1] |= (is_valid as Set) << slice;
        index += 1;
    }
    valid
};

/// As [`square::run`](super::square::run).
#[inline(always)]
pub(super) fn run(square: &mut Square, generations: u32, phases: [&Lookup; 2]) {
    let mut even: Slices = [0; _];
    let mut odd: Slices = [0; _];
    exchange_rows_and_slices(square);
    let (west, east) = even[PAD..][..128].split_at_mut(64);
    for (index, &two) in square.0.as_flattened().iter().enumerate() {
        west[index] = two as u32;
        east[index] = (two >> 32) as u32;
    }
    let half =
        |slices: &[u32]| slices.iter().enumerate().fold(0, |set, (index, &slice)| set | u64::from(slice != 0) << index);
    // Both earlier generations count as empty, so every slice that has a cell is run twice.
    let occupied = Set::from(half(west)) | Set::from(half(east)) << 64;
    let mut pending = occupied | occupied >> 1 | occupied >> BANDS | occupied >> (BANDS + 1);
    for (generation, valid) in VALID[..generations as usize].iter().enumerate() {
        pending = match generation {
            0 => step::<true>(&even, &mut odd, pending & valid, phases[0]) | occupied,
            _ if generation % 2 == 0 => step::<true>(&even, &mut odd, pending & valid, phases[0]),
            _ => step::<false>(&odd, &mut even, pending & valid, phases[1]),
        };
    }
    let last = if generations.is_multiple_of(2) { &even } else { &odd };
    for (index, two) in square.0.as_flattened_mut().iter_mut().enumerate() {
        *two = u64::from(last[PAD + index]) | u64::from(last[PAD + 64 + index]) << 32;
    }
    exchange_rows_and_slices(square);
    if generations % 2 == 1 {
        move_south_east(square);
    }
}

/// Writes the next state of the `pending` slices, and returns those that must then be run.
#[inline(never)]
fn step<const SOUTH_EAST: bool>(now: &Slices, next: &mut Slices, pending: Set, rule: &Lookup) -> Set {
    const WEST_HALVES: u64 = 0x3333_3333_3333_3333;
    // All of a slice, and the two columns and the two rows of it that its neighbours read in the next step.
    let parts: [u32; 3] = if SOUTH_EAST { [!0, 0xcccc_cccc, 0xff00_0000] } else { [!0, 0x3333_3333, 0xff] };
    let mut changed: [Set; 3] = [0; 3];
    for first in [0, 64] {
        let mut rest = (pending >> first) as u64;
        let mut found = [0; 3];
        while rest != 0 {
            let index = PAD + first + rest.trailing_zeros() as usize;
            let bit = rest & rest.wrapping_neg();
            let north_west = if SOUTH_EAST { index } else { index - BANDS - 1 };
            let column =
                |at: usize| (u64::from(now[at]) | u64::from(now[at + 1]) << 32) >> if SOUTH_EAST { 0 } else { 24 };
            let west = column(north_west);
            let east = column(north_west + BANDS);
            let between = west >> 2 & WEST_HALVES | east << 2 & !WEST_HALVES;
            let slice = if SOUTH_EAST { rule.next(west, between) } else { rule.next(between, east) };
            let difference = std::mem::replace(&mut next[index], slice) ^ slice;
            for (found, part) in found.iter_mut().zip(parts) {
                *found |= select_unpredictable(difference & part != 0, bit, 0);
            }
            rest ^= bit;
        }
        changed.iter_mut().zip(found).for_each(|(changed, found)| *changed |= Set::from(found) << first);
    }
    let [any, columns, rows] = changed;
    let towards = |set: Set, by: usize| if SOUTH_EAST { set << by } else { set >> by };
    any | towards(columns, BANDS) | towards(rows, 1) | towards(columns & rows, BANDS + 1)
}

/// Transposes each 8 × 8 groups of four cells, so that vector k holds the slices of columns k and k + 8, or back.
#[inline(always)]
fn exchange_rows_and_slices(square: &mut Square) {
    for (distance, west) in [(4, 0x0000_ffff_0000_ffff), (2, 0x00ff_00ff_00ff_00ff), (1, 0x0f0f_0f0f_0f0f_0f0f)] {
        for vectors in square.0.as_flattened_mut().chunks_exact_mut(16 * distance) {
            let (north, south) = vectors.split_at_mut(8 * distance);
            for (north, south) in north.iter_mut().zip(south) {
                let difference = (*north >> (4 * distance) ^ *south) & west;
                *north ^= difference << (4 * distance);
                *south ^= difference;
            }
        }
    }
}

#[inline(never)]
fn move_south_east(square: &mut Square) {
    let before = *square;
    (1..64).for_each(|y| square.0[y % 8][y / 8] = before.row(y - 1) << 1);
}
