//! A quadtree in which equal parts are stored once.

use rustc_hash::FxHashMap;

/// A node's number. Children have smaller numbers than their parents.
pub(crate) type Id = u32;

/// The node with no live cell, at every level.
pub(crate) const EMPTY: Id = 0;
/// A node of level n is 2^n cells square.
pub(crate) const LEAF_LEVEL: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// 8 × 8 cells. The one at (x,y) is bit 8y + x.
    Leaf(u64),
    /// North-west, north-east, south-west, south-east.
    Branch([Id; 4]),
}

/// Nodes by number.
#[derive(Clone, Debug)]
pub(crate) struct Nodes(Vec<Node>);

impl Nodes {
    pub fn all(&self) -> &[Node] {
        &self.0
    }

    /// The cells of a node of the leaf level.
    #[inline]
    pub fn bits(&self, id: Id) -> u64 {
        if let Node::Leaf(bits) = self.0[id as usize] { bits } else { 0 }
    }

    /// The quarters of a node above the leaf level.
    #[inline]
    pub fn children(&self, id: Id) -> [Id; 4] {
        if let Node::Branch(children) = self.0[id as usize] { children } else { [EMPTY; 4] }
    }
}

/// Makes nodes, each only once.
pub(crate) struct TreeBuilder {
    pub nodes: Nodes,
    known: FxHashMap<Node, Id>,
}

impl TreeBuilder {
    pub fn new() -> Self {
        let known = [(Node::Leaf(0), EMPTY), (Node::Branch([EMPTY; 4]), EMPTY)].into_iter().collect();
        Self { nodes: Nodes(vec![Node::Leaf(0)]), known }
    }

    /// Makes room for this many more nodes at once, which is much quicker than growing to it.
    pub fn reserve(&mut self, nodes: usize) {
        self.nodes.0.reserve(nodes);
        self.known.reserve(nodes);
    }

    pub fn leaf(&mut self, bits: u64) -> Id {
        self.intern(Node::Leaf(bits))
    }

    /// The children must all be of one level.
    pub fn branch(&mut self, children: [Id; 4]) -> Id {
        self.intern(Node::Branch(children))
    }

    fn intern(&mut self, node: Node) -> Id {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.0.push(node);
            (self.nodes.0.len() - 1) as Id
        })
    }

    /// Copies what `root` reaches in another tree, passing each node through `change`, and returns the copy.
    pub fn import(&mut self, from: &Nodes, root: Id, change: impl Fn(Node) -> Node) -> Id {
        let mut reached = vec![false; root as usize + 1];
        reached[root as usize] = true;
        for id in (1..=root).rev() {
            if reached[id as usize] {
                from.children(id).into_iter().for_each(|child| reached[child as usize] = true);
            }
        }
        let mut copies = vec![EMPTY; reached.len()];
        for id in (1..reached.len()).filter(|&id| reached[id]) {
            copies[id] = match change(from.0[id]) {
                Node::Leaf(bits) => self.leaf(bits),
                Node::Branch(children) => self.branch(children.map(|child| copies[child as usize])),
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
            let [nw, ne, sw, se] = quad.map(|id| self.nodes.bits(id));
            let [x, y] = offset.map(|n| n as u32);
            let kept = (0xff >> x) * 0x0101_0101_0101_0101_u64;
            let slide = |west: u64, east: u64| u128::from(west >> x & kept | east << (8 - x) & !kept);
            self.leaf(((slide(nw, ne) | slide(sw, se) << 64) >> (8 * y)) as u64)
        } else {
            let grandchildren = quad.map(|id| self.nodes.children(id));
            let at = |x: usize, y: usize| grandchildren[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let [left, top] = offset.map(|n| (n >> (level - 1)) as usize);
            let rest = offset.map(|n| n & ((1 << (level - 1)) - 1));
            let children = [0, 1, 2, 3].map(|quarter| {
                let (x, y) = (left + quarter % 2, top + quarter / 2);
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
        seen: &mut FxHashMap<[Id; 2], Id>,
    ) -> Id {
        if pair == [EMPTY; 2] {
            return EMPTY;
        }
        if level == LEAF_LEVEL {
            return self.leaf(operation(self.nodes.bits(pair[0]), self.nodes.bits(pair[1])));
        }
        if let Some(&id) = seen.get(&pair) {
            return id;
        }
        let [a, b] = pair.map(|id| self.nodes.children(id));
        let children = [0, 1, 2, 3].map(|quarter| self.combine([a[quarter], b[quarter]], level - 1, operation, seen));
        let id = self.branch(children);
        seen.insert(pair, id);
        id
    }
}
