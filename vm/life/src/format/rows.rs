//! Between cells and the rows that files spell them in.

use std::ops::Range;

use super::error::Cause;
use super::limits::MAX_BLOCKS;
use crate::bits::{set_bits, transpose};
use crate::cells::tree::TreeBuilder;
use crate::cells::{CellsBuilder, Frame, RowsBuilder};
use crate::{Bounds, Cells, LifeError};

/// Gathers cells that come in any order, up to the limit.
#[derive(Default)]
pub(super) struct CellCollector(CellsBuilder);

impl CellCollector {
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

/// Gathers words of 64 cells that come in reading order from (0,0), up to the limit.
pub(super) struct WordCollector {
    builder: RowsBuilder,
    /// The row that words last came for.
    y: i64,
    /// The band of eight rows that it is in, by the X of each word. Those that are new in this row come last.
    columns: Vec<(i64, [u64; 8])>,
    /// The columns of earlier rows that this one has not yet passed.
    ahead: Range<usize>,
    blocks: usize,
}

impl WordCollector {
    /// For a text of this many bytes, which are seldom fewer than 32 for each block that is unlike all others.
    pub fn new(bytes: usize) -> Self {
        Self { builder: RowsBuilder::with_capacity(bytes / 32), y: 0, columns: Vec::new(), ahead: 0..0, blocks: 0 }
    }

    /// `x` is a multiple of 64, and the west cell is bit 0.
    #[inline]
    pub fn add(&mut self, x: i64, y: i64, word: u64) -> Result<(), Cause> {
        if word == 0 {
            return Ok(());
        }
        if y != self.y {
            self.end_row(y >> 3 != self.y >> 3)?;
            self.y = y;
        }
        let Self { columns, ahead, .. } = self;
        ahead.start += columns[ahead.clone()].iter().take_while(|column| column.0 < x).count();
        let index = if columns[ahead.clone()].first().is_some_and(|column| column.0 == x) {
            ahead.start
        } else {
            columns.len()
        };
        if index == columns.len() {
            columns.push((x, [0; 8]));
        }
        columns[index].1[(y & 7) as usize] = word;
        // Each column has a block at least, so a very wide band meets the limit before it fills memory.
        if columns.len() > MAX_BLOCKS { Err(Cause::TooManyBlocks) } else { Ok(()) }
    }

    fn end_row(&mut self, ends_band: bool) -> Result<(), Cause> {
        if self.ahead.end < self.columns.len() {
            self.columns.sort_unstable_by_key(|column| column.0);
        }
        if ends_band {
            for (x, mut rows) in self.columns.drain(..) {
                transpose(&mut rows);
                for (column, bits) in (x >> 3..).zip(rows).filter(|&(_, bits)| bits != 0) {
                    self.builder.add_block(column, self.y >> 3, bits);
                    self.blocks += 1;
                }
                if self.blocks > MAX_BLOCKS {
                    return Err(Cause::TooManyBlocks);
                }
            }
        }
        self.ahead = 0..self.columns.len();
        Ok(())
    }

    pub fn finish(&mut self) -> Result<Cells, Cause> {
        self.end_row(true)?;
        Ok(std::mem::replace(&mut self.builder, RowsBuilder::with_capacity(0)).finish()?)
    }
}

/// Refuses cells that would be too many to read back from their top left, without listing them.
pub(super) fn check_blocks(cells: &Cells, bounds: Bounds) -> Result<(), Cause> {
    let mut blocks = u128::from(cells.count_blocks());
    let limit = MAX_BLOCKS as u128;
    // On another grid, one block may lie across four.
    if (limit / 4..=limit * 4).contains(&blocks) {
        let mut tree = TreeBuilder::new();
        let root = cells.reframe(&mut tree, Frame::around(bounds));
        blocks = tree.nodes.total(root, |_| 1);
    }
    if blocks > limit { Err(Cause::TooManyBlocks) } else { Ok(()) }
}

/// Calls `visit` with the X, Y and length of each whole run of live cells, in reading order.
pub(super) fn for_each_run(cells: &Cells, visit: &mut dyn FnMut(i64, i64, u64)) {
    for (top, leaves) in cells.leaf_rows() {
        for row in 0..8 {
            let mut start = 0;
            let mut end = 0;
            for &(left, bits) in &leaves {
                for x in set_bits(bits >> (8 * row) & 0xff).map(|bit| left + bit as i64) {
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
