//! Between cells and the rows that files spell them in.

use super::MAX_BLOCKS;
use super::error::Cause;
use crate::cells::tree::{Id, Node, Nodes, TreeBuilder};
use crate::cells::{CellsBuilder, Frame};
use crate::{Bounds, Cells, LifeError};

/// Gathers cells that come in any order, up to the limit.
#[derive(Default)]
pub(super) struct Scatter(CellsBuilder);

impl Scatter {
    pub fn add(&mut self, x: i64, y: i64) -> Result<(), Cause> {
        if !Bounds::EVERYWHERE.contains(x, y) {
            return Err(LifeError::CoordinateOverflow.into());
        }
        self.0.add_cell(x, y);
        if self.0.blocks() > MAX_BLOCKS { Err(Cause::TooManyBlocks) } else { Ok(()) }
    }

    pub fn finish(self) -> Result<Cells, Cause> {
        Ok(self.0.finish()?)
    }
}

/// Gathers words of 64 cells that come from the north, eight rows at a time, up to the limit.
#[derive(Default)]
pub(super) struct Bands {
    builder: CellsBuilder,
    band: i64,
    /// The X of each word's west cell, its row in the band, and its cells.
    words: Vec<(i64, u8, u64)>,
}

impl Bands {
    /// `x` is a multiple of 64, and the west cell is bit 0.
    #[inline]
    pub fn add(&mut self, x: i64, y: i64, word: u64) -> Result<(), Cause> {
        if word != 0 {
            // A very wide band is stored in parts, so that it meets the limit before it fills memory.
            if y >> 3 != self.band || self.words.len() == MAX_BLOCKS / 64 {
                self.store()?;
                self.band = y >> 3;
            }
            self.words.push((x, (y & 7) as u8, word));
        }
        Ok(())
    }

    fn store(&mut self) -> Result<(), Cause> {
        self.words.sort_by_key(|&(x, ..)| x);
        for column in self.words.chunk_by(|a, b| a.0 == b.0) {
            let mut rows = [0; 8];
            column.iter().for_each(|&(_, row, word)| rows[usize::from(row)] |= word);
            self.builder.add_rows(column[0].0 >> 3, self.band, &rows);
        }
        self.words.clear();
        if self.builder.blocks() > MAX_BLOCKS { Err(Cause::TooManyBlocks) } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<Cells, Cause> {
        self.store()?;
        Ok(self.builder.finish()?)
    }
}

/// Refuses cells that would be too many to read back from their top left, without listing them.
pub(super) fn check_blocks(cells: &Cells, bounds: Bounds) -> Result<(), Cause> {
    let mut blocks = count_leaves(&cells.nodes, cells.root);
    // On another grid, one block may lie across four.
    if (MAX_BLOCKS / 4..=MAX_BLOCKS * 4).contains(&blocks) {
        let mut tree = TreeBuilder::new();
        let root = cells.reframe(&mut tree, Frame::around(bounds));
        blocks = count_leaves(&tree.nodes, root);
    }
    if blocks > MAX_BLOCKS { Err(Cause::TooManyBlocks) } else { Ok(()) }
}

fn count_leaves(nodes: &Nodes, root: Id) -> usize {
    let mut counts: Vec<usize> = Vec::new();
    for node in &nodes.all()[..=root as usize] {
        counts.push(match node {
            Node::Leaf(bits) => usize::from(*bits != 0),
            Node::Branch(children) => children.iter().fold(0, |sum, &id| counts[id as usize].saturating_add(sum)),
        });
    }
    counts[root as usize]
}

/// Calls `visit` with the X, Y and length of each whole run of live cells, in reading order.
pub(super) fn for_each_run(cells: &Cells, mut visit: impl FnMut(i64, i64, u64)) {
    for (top, leaves) in cells.leaf_rows() {
        for row in 0..8 {
            let (mut start, mut end) = (0, 0);
            for &(left, bits) in &leaves {
                for x in crate::bit_grid::set_bits(bits >> (8 * row) & 0xff).map(|bit| left + bit as i64) {
                    if x != end {
                        if start != end {
                            visit(start, top + row, end.abs_diff(start));
                        }
                        start = x;
                    }
                    end = x + 1;
                }
            }
            if start != end {
                visit(start, top + row, end.abs_diff(start));
            }
        }
    }
}
