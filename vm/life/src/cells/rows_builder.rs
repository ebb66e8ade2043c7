//! Gathers cells that come in reading order. It makes their tree as they come, and holds only two rows of each level.

use super::tree::{EMPTY, Id, LEAF_LEVEL, MOST_GUESSED, TreeBuilder};
use super::{Cells, Frame};
use crate::LifeError;

/// The nodes of one level that are waiting for their parents.
#[derive(Default)]
struct Waiting {
    /// The row of those parents.
    parent_row: i64,
    /// The northern row and the southern, each with its nodes by column from the west.
    rows: [Vec<(i64, Id)>; 2],
}

pub(crate) struct RowsBuilder {
    tree: TreeBuilder,
    /// From the leaves up.
    levels: Vec<Waiting>,
}

impl RowsBuilder {
    pub fn with_capacity(nodes: usize) -> Self {
        Self { tree: TreeBuilder::with_capacity(nodes.min(MOST_GUESSED)), levels: Vec::new() }
    }

    /// As [`CellsBuilder::add_block`](super::CellsBuilder::add_block), for a block that comes after all before it, and
    /// whose column and row are not negative.
    #[inline]
    pub fn add_block(&mut self, column: i64, row: i64, bits: u64) {
        let leaf = self.tree.leaf(bits);
        self.add(0, column, row, leaf);
    }

    #[inline]
    fn add(&mut self, depth: usize, column: i64, row: i64, id: Id) {
        if self.levels.get(depth).is_none_or(|level| level.parent_row != row >> 1) {
            self.make_parents(depth);
            self.levels[depth].parent_row = row >> 1;
        }
        self.levels[depth].rows[row as usize & 1].push((column, id));
    }

    #[inline(never)]
    fn make_parents(&mut self, depth: usize) {
        if depth == self.levels.len() {
            return self.levels.push(Waiting::default());
        }
        let mut rows = std::mem::take(&mut self.levels[depth].rows);
        let parent_row = self.levels[depth].parent_row;
        let mut rest = [&rows[0][..], &rows[1][..]];
        while let Some(parent) = rest.iter().filter_map(|row| Some(row.first()?.0 >> 1)).min() {
            let mut children = [EMPTY; 4];
            for (side, row) in rest.iter_mut().enumerate() {
                while let Some((&(column, id), later)) = row.split_first().filter(|(first, _)| first.0 >> 1 == parent) {
                    children[2 * side + (column as usize & 1)] = id;
                    *row = later;
                }
            }
            let id = self.tree.branch(children);
            self.add(depth + 1, parent, parent_row, id);
        }
        rows.iter_mut().for_each(Vec::clear);
        self.levels[depth].rows = rows;
    }

    pub fn finish(mut self) -> Result<Cells, LifeError> {
        let mut depth = 0;
        while let Some(Waiting { parent_row, rows: [north, south] }) = self.levels.get(depth) {
            if let (0, &[(0, root)], [], true) = (*parent_row, &north[..], &south[..], depth + 1 == self.levels.len()) {
                return Cells::from_tree(self.tree, root, Frame { left: 0, top: 0, level: LEAF_LEVEL + depth as u32 });
            }
            self.make_parents(depth);
            depth += 1;
        }
        Ok(Cells::default())
    }
}
