//! Gathers cells in any order.

use rustc_hash::FxHashMap;

use super::tree::{EMPTY, Id, LEAF_LEVEL, TreeBuilder};
use super::{Cells, Frame};
use crate::LifeError;

/// A larger pattern is likely to repeat itself, and so to need far fewer nodes than it has blocks.
const MOST_RESERVED: usize = 1 << 16;

/// Live cells in blocks of 8 × 8, by each block's column and row. Its memory is about 30 bytes a block.
#[derive(Default)]
pub(crate) struct CellsBuilder {
    blocks: FxHashMap<(i64, i64), u64>,
}

impl CellsBuilder {
    pub fn add_cell(&mut self, x: i64, y: i64) {
        self.add_block(x >> 3, y >> 3, 1 << ((y & 7) * 8 + (x & 7)));
    }

    /// Adds the cells of the block whose top left is 8 × (`column`, `row`). The one at (x,y) in it is bit 8y + x.
    #[inline]
    pub fn add_block(&mut self, column: i64, row: i64, bits: u64) {
        if bits != 0 {
            *self.blocks.entry((column, row)).or_default() |= bits;
        }
    }

    /// Adds up to eight rows of 64 cells, with the west cell in bit 0, from the top left of a block.
    pub fn add_rows(&mut self, column: i64, row: i64, rows: &[u64]) {
        if rows.iter().any(|&word| word != 0) {
            for byte in 0..8 {
                let bits = rows.iter().rev().fold(0, |bits, word| bits << 8 | word >> (8 * byte) & 0xff);
                self.add_block(column + byte, row, bits);
            }
        }
    }

    /// How many blocks have a live cell.
    pub fn blocks(&self) -> usize {
        self.blocks.len()
    }

    pub fn finish(self) -> Result<Cells, LifeError> {
        self.finish_at(0, 0)
    }

    /// The cells, moved east and south before their range is checked.
    pub fn finish_at(self, east: i64, south: i64) -> Result<Cells, LifeError> {
        let Some((left, top)) = self.blocks.keys().copied().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))) else {
            return Ok(Cells::default());
        };
        // A corner on a round number keeps a pattern's own regularities aligned with the tree's.
        let (left, top) = (left & !7, top & !7);
        let mut blocks: Vec<_> =
            self.blocks.into_iter().map(|((x, y), bits)| ([x.abs_diff(left), y.abs_diff(top)], bits)).collect();
        let depth = u64::BITS - blocks.iter().fold(0, |any, ([x, y], _)| any | x | y).leading_zeros();
        let mut tree = TreeBuilder::new();
        tree.reserve(blocks.len().min(MOST_RESERVED) * 4 / 3);
        let root = build(&mut tree, &mut blocks, depth);
        Cells::from_tree(
            tree,
            root,
            Frame {
                left: i128::from(left) * 8 + i128::from(east),
                top: i128::from(top) * 8 + i128::from(south),
                level: LEAF_LEVEL + depth,
            },
        )
    }
}

type Block = ([u64; 2], u64);

/// The node that holds `blocks`, whose places differ only in their lowest `depth` bits.
fn build(tree: &mut TreeBuilder, blocks: &mut [Block], depth: u32) -> Id {
    match (&*blocks, depth) {
        ([], _) => EMPTY,
        ([(_, bits), ..], 0) => tree.leaf(*bits),
        _ => {
            let [north, south] = split(blocks, 1, depth - 1);
            let ([nw, ne], [sw, se]) = (split(north, 0, depth - 1), split(south, 0, depth - 1));
            let children = [nw, ne, sw, se].map(|quarter| build(tree, quarter, depth - 1));
            tree.branch(children)
        }
    }
}

/// Those with a bit of one coordinate clear, and those with it set.
fn split(blocks: &mut [Block], axis: usize, bit: u32) -> [&mut [Block]; 2] {
    let mut clear = 0;
    for index in 0..blocks.len() {
        let is_clear = blocks[index].0[axis] >> bit & 1 == 0;
        blocks.swap(clear, index);
        clear += usize::from(is_clear);
    }
    blocks.split_at_mut(clear).into()
}
