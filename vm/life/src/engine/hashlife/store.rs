//! Nodes, each stored once, with what is known of their futures.

use super::leaf::Leaf;

/// A node's number. That of a leaf has [`LEAF`] set, so that equal children imply an equal level.
pub(super) type Id = u32;

/// The node with no live cell, at every level.
pub(super) const EMPTY: Id = 0;
/// A future that has not been worked out.
pub(super) const UNKNOWN: Id = Id::MAX;
const LEAF: Id = 1 << 31;

/// A node's mean share of its index.
const INDEX_BYTES: usize = 12;
/// Within this much memory, numbers cannot run out.
pub(super) const MOST_BYTES: u64 = 1 << 35;

#[derive(Clone, Copy)]
pub(super) struct Branch {
    /// North-west, north-east, south-west, south-east.
    pub children: [Id; 4],
    /// Its middle after as many generations as a quarter of its side.
    pub full: Id,
    /// Its middle after the smaller number of generations that `tag` stands for.
    pub partial: Id,
    pub tag: u32,
}

impl Branch {
    const fn new(children: [Id; 4]) -> Self {
        Self { children, full: UNKNOWN, partial: UNKNOWN, tag: 0 }
    }
}

/// An open-addressed table of positions from 1 up, at most half full. The bits of a slot that a position cannot need
/// hold more of its hash, so a probe seldom reads the wrong node.
#[derive(Default)]
struct Index(Vec<u32>);

impl Index {
    /// Indexes all but the first, which is the empty node.
    fn of<T>(nodes: &[T], hash: impl Fn(&T) -> u64) -> Self {
        let mut index = Self(vec![0; (2 * nodes.len() + 1).next_power_of_two().max(256)]);
        for (position, node) in (0..).zip(nodes).skip(1) {
            index.find_or_add(hash(node), position, |_| false);
        }
        index
    }

    #[inline(always)]
    fn find_or_add(&mut self, hash: u64, new: u32, matches: impl Fn(usize) -> bool) -> u32 {
        let mask = self.0.len() - 1;
        let (mut slot, print) = (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32));
        loop {
            let entry = self.0[slot];
            if entry == 0 {
                self.0[slot] = print | new;
                return new;
            }
            let position = entry ^ print;
            if position as usize <= mask && matches(position as usize) {
                return position;
            }
            slot = (slot + 1) & mask;
        }
    }

    #[inline(always)]
    fn make_room<T>(&mut self, nodes: &[T], hash: impl Fn(&T) -> u64) {
        if 2 * nodes.len() > self.0.len() {
            self.rebuild(nodes, hash);
        }
    }

    #[cold]
    fn rebuild<T>(&mut self, nodes: &[T], hash: impl Fn(&T) -> u64) {
        // Freed first, so that the two are never held at once.
        *self = Self::default();
        *self = Self::of(nodes, hash);
    }
}

#[inline(always)]
fn mix([a, b, c, d]: [u32; 4], seed: u64) -> u64 {
    let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    let product = u128::from(pair(a, b) ^ seed) * u128::from(pair(c, d) ^ 0xa076_1d64_78bd_642f);
    product as u64 ^ (product >> 64) as u64
}

const SEED: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline(always)]
fn hash_branch(branch: &Branch) -> u64 {
    mix(branch.children, SEED).wrapping_mul(SEED).rotate_left(32)
}

#[inline(always)]
fn hash_leaf(leaf: &Leaf) -> u64 {
    let parts = (1..).zip(leaf.words()).map(|(n, &words)| mix(words, SEED.wrapping_mul(n)));
    parts.fold(0, u64::wrapping_add).wrapping_mul(SEED).rotate_left(32)
}

pub(super) struct Store {
    leaves: Vec<Leaf>,
    branches: Vec<Branch>,
    leaf_index: Index,
    branch_index: Index,
}

impl Store {
    pub fn new() -> Self {
        let (leaves, branches) = (vec![Leaf::default()], vec![Branch { full: EMPTY, ..Branch::new([EMPTY; 4]) }]);
        Self {
            leaf_index: Index::of(&leaves, hash_leaf),
            branch_index: Index::of(&branches, hash_branch),
            leaves,
            branches,
        }
    }

    pub fn memory(&self) -> usize {
        self.leaves.len() * (size_of::<Leaf>() + INDEX_BYTES)
            + self.branches.len() * (size_of::<Branch>() + INDEX_BYTES)
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[(id & !LEAF) as usize]
    }

    #[inline(always)]
    pub fn branch(&self, id: Id) -> &Branch {
        &self.branches[id as usize]
    }

    #[inline(always)]
    pub fn branch_mut(&mut self, id: Id) -> &mut Branch {
        &mut self.branches[id as usize]
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        self.branch(id).children
    }

    #[inline]
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.words().as_flattened().iter().fold(0, |any, row| any | row) == 0 {
            return EMPTY;
        }
        let new = self.leaves.len() as u32;
        let position = self.leaf_index.find_or_add(hash_leaf(leaf), new, |other| self.leaves[other] == *leaf);
        if position == new {
            self.leaves.push(*leaf);
            self.leaf_index.make_room(&self.leaves, hash_leaf);
        }
        position | LEAF
    }

    #[inline(always)]
    pub fn join(&mut self, children: [Id; 4]) -> Id {
        if children == [EMPTY; 4] {
            return EMPTY;
        }
        let (branch, new) = (Branch::new(children), self.branches.len() as Id);
        let id = self.branch_index.find_or_add(hash_branch(&branch), new, |id| self.branches[id].children == children);
        if id == new {
            self.branches.push(branch);
            self.branch_index.make_room(&self.branches, hash_branch);
        }
        id
    }

    /// Drops what `roots` do not reach, through children and perhaps futures, and renumbers the rest and the roots.
    pub fn collect(&mut self, roots: &mut [Id], keep_futures: bool) {
        (self.leaf_index, self.branch_index) = Default::default();
        // For branches and for leaves, each one's new number. Until they are counted, anything but UNKNOWN will do.
        let mut numbers = [self.branches.len(), self.leaves.len()].map(|count| vec![UNKNOWN; count]);
        (numbers[0][0], numbers[1][0]) = (EMPTY, EMPTY);
        let place = |id: Id| (usize::from(id & LEAF != 0), (id & !LEAF) as usize);
        let mut reached = roots.to_vec();
        while let Some(id) = reached.pop() {
            let (kind, position) = place(id);
            if std::mem::replace(&mut numbers[kind][position], EMPTY) == UNKNOWN && kind == 0 {
                let Branch { children, full, partial, .. } = self.branches[position];
                reached.extend(children);
                reached.extend([full, partial].into_iter().filter(|&future| keep_futures && future != UNKNOWN));
            }
        }
        compact(&mut self.branches, &mut numbers[0], 0);
        compact(&mut self.leaves, &mut numbers[1], LEAF);
        let renumber = |id: Id| if id == UNKNOWN { id } else { numbers[place(id).0][place(id).1] };
        for branch in &mut self.branches {
            branch.children = branch.children.map(renumber);
            (branch.full, branch.partial) = (renumber(branch.full), renumber(branch.partial));
        }
        roots.iter_mut().for_each(|root| *root = renumber(*root));
        drop(numbers);
        self.leaf_index = Index::of(&self.leaves, hash_leaf);
        self.branch_index = Index::of(&self.branches, hash_branch);
    }
}

/// Closes up the nodes whose numbers are not [`UNKNOWN`], and numbers them.
fn compact<T: Copy>(nodes: &mut Vec<T>, numbers: &mut [Id], kind: Id) {
    let mut kept = 0;
    for (position, number) in numbers.iter_mut().enumerate().filter(|(_, number)| **number != UNKNOWN) {
        (nodes[kept], *number) = (nodes[position], kept as Id | kind);
        kept += 1;
    }
    nodes.truncate(kept);
    nodes.shrink_to_fit();
}
