//! Nodes, each stored once, with what is known of their futures.

use super::leaf::Leaf;
use crate::arrays::MapEach;
use crate::index::{Index, SEED, hash, mix};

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

#[inline(always)]
fn hash_branch(branch: &Branch) -> u64 {
    hash(branch.children)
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
        let leaves = vec![Leaf::default()];
        let branches = vec![Branch { full: EMPTY, ..Branch::new([EMPTY; 4]) }];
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
        let branch = Branch::new(children);
        let new = self.branches.len() as Id;
        let id = self.branch_index.find_or_add(hash_branch(&branch), new, |id| self.branches[id].children == children);
        if id == new {
            self.branches.push(branch);
            self.branch_index.make_room(&self.branches, hash_branch);
        }
        id
    }

    /// Drops what `roots` do not reach, through children and perhaps futures, and renumbers the rest and the roots.
    pub fn collect(&mut self, roots: &mut [Id], keep_futures: bool) {
        self.leaf_index = Index::default();
        self.branch_index = Index::default();
        // For branches and for leaves, each one's new number. Until they are counted, anything but UNKNOWN will do.
        let mut numbers = [self.branches.len(), self.leaves.len()].map_each(|count| vec![UNKNOWN; count]);
        numbers[0][0] = EMPTY;
        numbers[1][0] = EMPTY;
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
            branch.children = branch.children.map_each(renumber);
            branch.full = renumber(branch.full);
            branch.partial = renumber(branch.partial);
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
        nodes[kept] = nodes[position];
        *number = kept as Id | kind;
        kept += 1;
    }
    nodes.truncate(kept);
    nodes.shrink_to_fit();
}
