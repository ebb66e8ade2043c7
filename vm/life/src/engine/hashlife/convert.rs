//! Between the store's trees and those of [`Cells`], each node once.

use rustc_hash::FxHashMap;

use super::leaf::{LEAF_LEVEL, Leaf};
use super::store::{EMPTY, Id, Store, UNKNOWN};
use crate::Cells;
use crate::arrays::MapEach;
use crate::cells::Frame;
use crate::cells::tree::{self, Nodes, TreeBuilder};

/// A frame this large holds the whole range of coordinates.
const WIDEST: u32 = 64;

/// Returns a root above the leaves and its frame, or `None` if the store would pass `limit` bytes.
pub(super) fn import(store: &mut Store, cells: &Cells, limit: usize) -> Option<(Id, Frame)> {
    let mut copy = |nodes: &Nodes, root: tree::Id, frame: Frame| {
        let mut importer = Importer { store, nodes, copies: vec![UNKNOWN; root as usize + 1], limit };
        Some((importer.copy(root, frame.level)?, frame))
    };
    if (LEAF_LEVEL + 1..=WIDEST).contains(&cells.frame.level) {
        return copy(&cells.nodes, cells.root, cells.frame);
    }
    let frame = cells.bounds().map_or(Cells::default().frame, Frame::around);
    let frame = Frame { level: frame.level.max(LEAF_LEVEL + 1), ..frame };
    let mut tree = TreeBuilder::new();
    let root = cells.reframe(&mut tree, frame);
    copy(&tree.nodes, root, frame)
}

struct Importer<'a> {
    store: &'a mut Store,
    nodes: &'a Nodes,
    copies: Vec<Id>,
    limit: usize,
}

impl Importer<'_> {
    fn copy(&mut self, id: tree::Id, level: u32) -> Option<Id> {
        if self.copies[id as usize] == UNKNOWN {
            let nodes = self.nodes;
            let mut children = self.nodes.children(id);
            self.copies[id as usize] = if id == tree::EMPTY {
                EMPTY
            } else if level == LEAF_LEVEL {
                let blocks = children.map_each(|child| nodes.children(child));
                self.store.add_leaf(&Leaf::from_blocks(|x, y| nodes.bits(blocks[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2])))
            } else {
                for child in &mut children {
                    *child = self.copy(*child, level - 1)?;
                }
                self.store.join(children)
            };
        }
        (self.store.memory() <= self.limit).then_some(self.copies[id as usize])
    }
}

pub(super) fn export(store: &Store, root: Id, level: u32, tree: &mut TreeBuilder) -> tree::Id {
    Fold::new(store, |part| match part {
        Part::Leaf(leaf) => {
            let quarters = [0, 1, 2, 3].map_each(|outer| {
                let block = |inner: usize| leaf.block(outer % 2 * 2 + inner % 2, outer / 2 * 2 + inner / 2);
                let blocks = [0, 1, 2, 3].map_each(|inner| tree.leaf(block(inner)));
                tree.branch(blocks)
            });
            tree.branch(quarters)
        }
        Part::Branch(children) => tree.branch(children),
    })
    .value(root, level)
}

/// It cannot overflow while the cells are within the range of coordinates.
pub(super) fn population(store: &Store, root: Id, level: u32) -> u128 {
    Fold::new(store, |part| match part {
        Part::Leaf(leaf) => leaf.population().into(),
        Part::Branch(children) => children.into_iter().fold(0, u128::saturating_add),
    })
    .value(root, level)
}

enum Part<'a, T> {
    Leaf(&'a Leaf),
    Branch([T; 4]),
}

/// Gives each node a value from those of its children. The empty node has the default.
struct Fold<'a, T, F> {
    store: &'a Store,
    values: FxHashMap<Id, T>,
    combine: F,
}

impl<'a, T: Copy + Default, F: FnMut(Part<'a, T>) -> T> Fold<'a, T, F> {
    fn new(store: &'a Store, combine: F) -> Self {
        Self { store, values: [(EMPTY, T::default())].into_iter().collect(), combine }
    }

    fn value(&mut self, id: Id, level: u32) -> T {
        if let Some(&value) = self.values.get(&id) {
            return value;
        }
        let part = match level {
            LEAF_LEVEL => Part::Leaf(self.store.leaf(id)),
            _ => Part::Branch(self.store.children(id).map_each(|child| self.value(child, level - 1))),
        };
        let value = (self.combine)(part);
        self.values.insert(id, value);
        value
    }
}
