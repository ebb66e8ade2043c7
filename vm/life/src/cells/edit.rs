//! New sets of cells from old: moved, turned, cut and joined.

use rustc_hash::FxHashMap;

use super::tree::{EMPTY, Id, LEAF_LEVEL, Node, TreeBuilder};
use super::{Bounds, Cells, Frame};
use crate::LifeError;
use crate::arrays::MapEach;
use crate::bits::transposed_block;

impl Cells {
    /// The same cells, moved east and south.
    pub fn translated(&self, east: i64, south: i64) -> Result<Self, LifeError> {
        let Some(bounds) = self.bounds else { return Ok(self.clone()) };
        let moved = |x: i64, y: i64| {
            let corner = x.checked_add(east).zip(y.checked_add(south));
            corner.filter(|&(x, y)| Bounds::EVERYWHERE.contains(x, y)).ok_or(LifeError::CoordinateOverflow)
        };
        let (left, top) = moved(bounds.left, bounds.top)?;
        let (right, bottom) = moved(bounds.right, bounds.bottom)?;
        let frame =
            Frame { left: self.frame.left + i128::from(east), top: self.frame.top + i128::from(south), ..self.frame };
        Ok(Self { frame, bounds: Some(Bounds { left, top, right, bottom }), ..self.clone() })
    }

    /// Mirrored east to west: (x,y) becomes (-x,y).
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let frame = Frame { left: 1 - self.frame.left - self.frame.side(), ..self.frame };
        self.rearranged(frame, [1, 0, 3, 2], |bits| bits.reverse_bits().swap_bytes())
    }

    /// Mirrored north to south: (x,y) becomes (x,-y).
    #[must_use]
    pub fn upside_down(&self) -> Self {
        let frame = Frame { top: 1 - self.frame.top - self.frame.side(), ..self.frame };
        self.rearranged(frame, [2, 3, 0, 1], u64::swap_bytes)
    }

    /// Turned a quarter clockwise: (x,y) becomes (-y,x).
    #[must_use]
    pub fn turned(&self) -> Self {
        let frame = Frame { left: 1 - self.frame.top - self.frame.side(), top: self.frame.left, ..self.frame };
        self.rearranged(frame, [2, 0, 3, 1], |bits| transposed_block(bits.swap_bytes()))
    }

    fn rearranged(&self, frame: Frame, quarters: [usize; 4], leaf: fn(u64) -> u64) -> Self {
        let mut tree = TreeBuilder::new();
        let root = tree.import_changed(&self.nodes, self.root, &|node| match node {
            Node::Leaf(bits) => Node::Leaf(leaf(bits)),
            Node::Branch(children) => Node::Branch(quarters.map_each(|quarter| children[quarter])),
        });
        Self::compacted(&tree, root, frame)
    }

    /// The cells of either.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    /// The cells of this that are not in `other`.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    fn combined(&self, other: &Self, operation: fn(u64, u64) -> u64) -> Self {
        let Some(bounds) = self.bounds.into_iter().chain(other.bounds).reduce(Bounds::union) else {
            return self.clone();
        };
        // Growing our own frame keeps our nodes as they are; only the other's must be shifted.
        let mut frame = self.frame;
        while !frame.holds(bounds) {
            let back = |first: i128, min: i64| if first > min.into() { first - frame.side() } else { first };
            frame =
                Frame { left: back(frame.left, bounds.left), top: back(frame.top, bounds.top), level: frame.level + 1 };
        }
        let mut tree = TreeBuilder::new();
        let pair = [self, other].map_each(|cells| cells.reframe(&mut tree, frame));
        let root = tree.combine(pair, frame.level, operation, &mut FxHashMap::default());
        Self::compacted(&tree, root, frame)
    }

    /// The cells inside a rectangle.
    #[must_use]
    pub fn cropped(&self, bounds: Bounds) -> Self {
        let mut tree = TreeBuilder::new();
        let whole = tree.import(&self.nodes, self.root);
        let root = crop(&mut tree, whole, self.frame, bounds);
        Self::compacted(&tree, root, self.frame)
    }

    /// Whether the two are the same but for their position.
    pub fn same_shape(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (self.bounds, other.bounds) else { return self.bounds == other.bounds };
        let mut tree = TreeBuilder::new();
        (self.population, own.width(), own.height()) == (other.population, others.width(), others.height())
            && self.reframe(&mut tree, Frame::around(own)) == other.reframe(&mut tree, Frame::around(others))
    }

    /// Builds, in `tree`, the node that holds those of these cells that lie in `frame`.
    pub(crate) fn reframe(&self, tree: &mut TreeBuilder, frame: Frame) -> Id {
        let level = frame.level.max(self.frame.level);
        let offset = [frame.left - self.frame.left, frame.top - self.frame.top];
        if offset.iter().any(|n| n.abs() >= 1 << level) {
            return EMPTY;
        }
        let own = tree.import(&self.nodes, self.root);
        let mut quad = [EMPTY; 4];
        quad[usize::from(offset[0] < 0) + 2 * usize::from(offset[1] < 0)] =
            (self.frame.level..level).fold(own, |id, _| tree.branch([id, EMPTY, EMPTY, EMPTY]));
        let shifted =
            tree.window(quad, level, offset.map_each(|n| n.rem_euclid(1 << level) as u128), &mut FxHashMap::default());
        (frame.level..level).fold(shifted, |id, _| tree.nodes.children(id)[0])
    }

    /// The cells of a node that is known to be in range, without the other nodes that were made on the way.
    fn compacted(built: &TreeBuilder, root: Id, frame: Frame) -> Self {
        let mut tree = TreeBuilder::new();
        let root = tree.import(&built.nodes, root);
        Self::from_tree(tree, root, frame).expect("the range of coordinates is symmetric")
    }
}

impl Frame {
    pub fn holds(self, bounds: Bounds) -> bool {
        let spans = |first: i128, min: i64, max: i64| first <= min.into() && first + self.side() > max.into();
        spans(self.left, bounds.left, bounds.right) && spans(self.top, bounds.top, bounds.bottom)
    }
}

fn crop(tree: &mut TreeBuilder, id: Id, frame: Frame, bounds: Bounds) -> Id {
    if id == EMPTY || !frame.meets(bounds) {
        EMPTY
    } else if frame.is_inside(bounds) {
        id
    } else if frame.level == LEAF_LEVEL {
        let inside = (0..64).filter(|bit| bounds.contains(frame.left as i64 + bit % 8, frame.top as i64 + bit / 8));
        tree.leaf(tree.nodes.bits(id) & inside.fold(0, |mask, bit| mask | 1 << bit))
    } else {
        let children = tree.nodes.children(id);
        let cropped = [0, 1, 2, 3].map_each(|quarter| crop(tree, children[quarter], frame.quarter(quarter), bounds));
        tree.branch(cropped)
    }
}
