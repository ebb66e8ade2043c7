//! The bottom of the tree: 32 × 32 cells as bits.

use std::array::from_fn;

use multiversion::multiversion;

use crate::bits::Square;
use crate::engine::kernel::Stepper;
use crate::engine::square::{self, AnyRule};

/// A leaf is 2^5 cells square.
pub(super) const LEAF_LEVEL: u32 = 5;

/// A quarter of a [`Square`], in the same order: row y is `[y % 8][y / 8]`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Leaf([[u32; 4]; 8]);

impl Leaf {
    /// The 8 × 8 block in a column of blocks and a band.
    pub fn block(&self, column: usize, band: usize) -> u64 {
        u64::from_le_bytes(self.0.map(|lanes| (lanes[band] >> (8 * column)) as u8))
    }

    pub fn from_blocks(block: impl Fn(usize, usize) -> u64) -> Self {
        let blocks: [[[u8; 8]; 4]; 4] = from_fn(|band| from_fn(|column| block(column, band).to_le_bytes()));
        Self(from_fn(|row| from_fn(|band| u32::from_le_bytes(from_fn(|column| blocks[band][column][row])))))
    }

    pub fn population(&self) -> u32 {
        self.0.as_flattened().iter().map(|row| row.count_ones()).sum()
    }

    /// The rows, four at a time.
    #[inline(always)]
    pub fn words(&self) -> &[[u32; 4]; 8] {
        &self.0
    }
}

/// The middle of four leaves after at most 16 generations.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
pub(super) fn middle_after(quarters: [&Leaf; 4], generations: u32, stepper: &Stepper<AnyRule>) -> Leaf {
    let mut square = Square::default();
    for (row, lanes) in square.0.iter_mut().enumerate() {
        let half = |side: usize| -> [u32; 8] { from_fn(|band| quarters[band / 4 * 2 + side].0[row][band % 4]) };
        let west = half(0);
        let east = half(1);
        *lanes = from_fn(|band| u64::from(west[band]) | u64::from(east[band]) << 32);
    }
    square::run(&mut square, generations, stepper);
    Leaf(from_fn(|row| from_fn(|band| (square.0[row][band + 2] >> 16) as u32)))
}

/// The middle of four leaves as it is.
pub(super) fn middle(quarters: [&Leaf; 4]) -> Leaf {
    Leaf(from_fn(|row| {
        from_fn(|band| {
            let west = band / 2 * 2;
            let band = (band + 2) % 4;
            quarters[west].0[row][band] >> 16 | quarters[west + 1].0[row][band] << 16
        })
    }))
}
