//! A quadtree in which equal parts are stored once.

use rustc_hash::FxHashMap;

use crate::arrays::MapEach;
use crate::index::{Index, hash};

/// A node's number. Children have smaller numbers than their parents.
pub(crate) type Id = u32;

/// The node with no live cell, at every level.
pub(crate) const EMPTY: Id = 0;
/// A node of level n is 2^n cells square.
pub(crate) const LEAF_LEVEL: u32 = 3;
/// The most nodes to make room for on a guess. A larger pattern is likely to repeat itself, and so to need far fewer.
pub(crate) const MOST_GUESSED: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) enum Node {
    /// 8 × 8 cells. The one at (x,y) is bit 8y + x.
    Leaf(u64),
    /// North-west, north-east, south-west, south-east.
    Branch([Id; 4]),
}

/// Stands last in a stored leaf, where a branch has a child.
const LEAF_MARK: Id = Id::MAX;

/// Nodes by number, in 16 bytes each.
pub(crate) struct Nodes(Vec<[u32; 4]>);

impl Nodes {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    #[inline]
    pub fn get(&self, id: Id) -> Node {
        match self.0[id as usize] {
            [low, high, _, LEAF_MARK] => Node::Leaf(u64::from(low) | u64::from(high) << 32),
            children => Node::Branch(children),
        }
    }

    /// The cells of a node of the leaf level.
    #[inline]
    pub fn bits(&self, id: Id) -> u64 {
        if let Node::Leaf(bits) = self.get(id) { bits } else { 0 }
    }

    /// The quarters of a node above the leaf level.
    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        if let Node::Branch(children) = self.get(id) { children } else { [EMPTY; 4] }
    }

    /// The sum of `weight` over every place that a leaf has under `root`, in time that follows the stored size.
    pub fn total(&self, root: Id, weight: fn(u64) -> u32) -> u128 {
        let mut totals: Vec<u128> = Vec::with_capacity(root as usize + 1);
        totals.push(0);
        for id in 1..=root {
            totals.push(match self.get(id) {
                Node::Leaf(bits) => weight(bits).into(),
                Node::Branch(children) => children.iter().fold(0, |sum, &id| totals[id as usize].saturating_add(sum)),
            });
        }
        totals[root as usize]
    }
}

/// Makes nodes, each only once.
pub(crate) struct TreeBuilder {
    pub nodes: Nodes,
    index: Index,
}

impl TreeBuilder {
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// With room for this many nodes at once, which is much quicker than growing to it.
    pub fn with_capacity(count: usize) -> Self {
        let mut nodes = Vec::with_capacity(count + 1);
        nodes.push([EMPTY; 4]);
        Self { nodes: Nodes(nodes), index: Index::with_capacity(count + 1) }
    }

    /// Frees the index.
    pub fn into_nodes(self) -> Nodes {
        self.nodes
    }

    pub fn leaf(&mut self, bits: u64) -> Id {
        if bits == 0 { EMPTY } else { self.intern([bits as u32, (bits >> 32) as u32, 0, LEAF_MARK]) }
    }

    /// The children must all be of one level.
    pub fn branch(&mut self, children: [Id; 4]) -> Id {
        if children == [EMPTY; 4] { EMPTY } else { self.intern(children) }
    }

    #[inline(never)]
    fn intern(&mut self, node: [u32; 4]) -> Id {
        let new = self.nodes.len() as Id;
        let nodes = &mut self.nodes.0;
        let id = self.index.find_or_add(hash(node), new, |id| nodes[id] == node);
        if id == new {
            nodes.push(node);
            self.index.make_room(nodes, |&node| hash(node));
        }
        id
    }

    /// Copies what `root` reaches in another tree, and returns the copy.
    pub fn import(&mut self, from: &Nodes, root: Id) -> Id {
        self.import_changed(from, root, &|node| node)
    }

    /// As [`import`](Self::import), passing each node through `change`.
    pub fn import_changed(&mut self, from: &Nodes, root: Id, change: &dyn Fn(Node) -> Node) -> Id {
        let mut reached = vec![false; root as usize + 1];
        reached[root as usize] = true;
        for id in (1..=root).rev() {
            if reached[id as usize] {
                from.children(id).into_iter().for_each(|child| reached[child as usize] = true);
            }
        }
        let mut copies = vec![EMPTY; reached.len()];
        for id in (1..reached.len()).filter(|&id| reached[id]) {
            copies[id] = match change(from.get(id as Id)) {
                Node::Leaf(bits) => self.leaf(bits),
                Node::Branch(children) => self.branch(children.map_each(|child| copies[child as usize])),
            };
        }
        copies[root as usize]
    }

    /// The node of `level` whose top left is `offset` into the square that four nodes of that level make.
    pub fn window(&mut self, quad: [Id; 4], level: u32, offset: [u128; 2], seen: &mut FxHashMap<[Id; 4], Id>) -> Id {
        if offset == [0, 0] || quad == [EMPTY; 4] {
            return quad[0];
        }
        if let Some(&id) = seen.get(&quad) {
            return id;
        }
        let id = if level == LEAF_LEVEL {
            let [nw, ne, sw, se] = quad.map_each(|id| self.nodes.bits(id));
            let [x, y] = offset.map_each(|n| n as u32);
            let kept = (0xff >> x) * 0x0101_0101_0101_0101_u64;
            let slide = |west: u64, east: u64| u128::from(west >> x & kept | east << (8 - x) & !kept);
            self.leaf(((slide(nw, ne) | slide(sw, se) << 64) >> (8 * y)) as u64)
        } else {
            let grandchildren = quad.map_each(|id| self.nodes.children(id));
            let at = |x: usize, y: usize| grandchildren[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let [left, top] = offset.map_each(|n| (n >> (level - 1)) as usize);
            let rest = offset.map_each(|n| n & ((1 << (level - 1)) - 1));
            let children = [0, 1, 2, 3].map_each(|quarter| {
                let x = left + quarter % 2;
                let y = top + quarter / 2;
                self.window([at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)], level - 1, rest, seen)
            });
            self.branch(children)
        };
        seen.insert(quad, id);
        id
    }

    /// Combines two nodes of one level, leaf by leaf. `operation` must leave two empty leaves empty.
    pub fn combine(
        &mut self,
        pair: [Id; 2],
        level: u32,
        operation: fn(u64, u64) -> u64,
        seen: &mut FxHashMap<[Id; 4], Id>,
    ) -> Id {
        if pair == [EMPTY; 2] {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            return self.leaf(operation(self.nodes.bits(pair[0]), self.nodes.bits(pair[1])));
        }
        // As wide as the key of `window`, so that one kind of map is compiled for both.
        let key = [pair[0], pair[1], EMPTY, EMPTY];
        if let Some(&id) = seen.get(&key) {
            return id;
        }
        let [a, b] = pair.map_each(|id| self.nodes.children(id));
        let children =
            [0, 1, 2, 3].map_each(|quarter| self.combine([a[quarter], b[quarter]], level - 1, operation, seen));
        let id = self.branch(children);
        seen.insert(key, id);
        id
    }
}
