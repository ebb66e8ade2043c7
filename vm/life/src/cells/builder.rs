//! Gathers cells in any order.

use super::tree::{EMPTY, Id, LEAF_LEVEL, MOST_GUESSED, TreeBuilder};
use super::{Cells, Frame};
use crate::LifeError;
use crate::arrays::MapEach;
use crate::bits::transpose;
use crate::index::{Index, hash};

/// The column and the row of 8 × 8 cells, and their bits.
type Block = ([i64; 2], u64);

fn hash_block(&([x, y], _): &Block) -> u64 {
    hash([x as u32, (x >> 32) as u32, y as u32, (y >> 32) as u32])
}

/// Live cells in blocks of 8 × 8. Its memory is about 36 bytes a block.
pub(crate) struct CellsBuilder {
    /// The first is unused, as the index asks.
    blocks: Vec<Block>,
    index: Index,
}

impl Default for CellsBuilder {
    fn default() -> Self {
        Self { blocks: vec![Block::default()], index: Index::with_capacity(1) }
    }
}

impl CellsBuilder {
    pub fn add_cell(&mut self, x: i64, y: i64) {
        self.add_block(x >> 3, y >> 3, 1 << ((y & 7) * 8 + (x & 7)));
    }

    /// Adds the cells of the block whose top left is 8 × (`column`, `row`). The one at (x,y) in it is bit 8y + x.
    pub fn add_block(&mut self, column: i64, row: i64, bits: u64) {
        if bits != 0 {
            let block = ([column, row], bits);
            let new = self.blocks.len() as u32;
            let position = self.index.find_or_add(hash_block(&block), new, |other| self.blocks[other].0 == block.0);
            if position == new {
                self.blocks.push(block);
                self.index.make_room(&self.blocks, hash_block);
            }
            self.blocks[position as usize].1 |= bits;
        }
    }

    /// Adds eight rows of 64 cells, with the west cell in bit 0, from the top left of a block.
    pub fn add_rows(&mut self, column: i64, row: i64, mut rows: [u64; 8]) {
        if rows != [0; 8] {
            transpose(&mut rows);
            (column..).zip(rows).for_each(|(column, bits)| self.add_block(column, row, bits));
        }
    }

    /// How many blocks have a live cell.
    pub fn blocks(&self) -> usize {
        self.blocks.len() - 1
    }

    pub fn finish(self) -> Result<Cells, LifeError> {
        self.finish_at(0, 0)
    }

    /// The cells, moved east and south before their range is checked.
    pub fn finish_at(mut self, east: i64, south: i64) -> Result<Cells, LifeError> {
        drop(self.index);
        let blocks = &mut self.blocks[1..];
        let Some([left, top]) = blocks.iter().map(|block| block.0).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])
        else {
            return Ok(Cells::default());
        };
        // A corner on a round number keeps a pattern's own regularities aligned with the tree's.
        let left = left & !7;
        let top = top & !7;
        let mut any = 0;
        for ([x, y], _) in &mut *blocks {
            *x -= left;
            *y -= top;
            any |= *x | *y;
        }
        let depth = i64::BITS - any.leading_zeros();
        let mut tree = TreeBuilder::with_capacity((blocks.len() * 4 / 3).min(MOST_GUESSED));
        let root = build(&mut tree, blocks, depth);
        drop(self.blocks);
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

/// The node that holds `blocks`, whose places differ only in their lowest `depth` bits.
fn build(tree: &mut TreeBuilder, blocks: &mut [Block], depth: u32) -> Id {
    match (&*blocks, depth) {
        ([], _) => EMPTY,
        ([(_, bits), ..], 0) => tree.leaf(*bits),
        _ => {
            let [north, south] = split(blocks, 1, depth - 1);
            let [nw, ne] = split(north, 0, depth - 1);
            let [sw, se] = split(south, 0, depth - 1);
            let children = [nw, ne, sw, se].map_each(|quarter| build(tree, quarter, depth - 1));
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
