//! Bill Gosper's HashLife (1984): a quadtree in which equal squares are one node, which remembers its own future.

mod convert;
mod future;
mod leaf;
mod store;

use rustc_hash::FxHashMap;

use self::leaf::LEAF_LEVEL;
use self::store::{EMPTY, Id, Store};
use super::interface::Engine;
use super::kernel::Stepper;
use super::square::AnyRule;
use crate::cells::Frame;
use crate::cells::tree::TreeBuilder;
use crate::rule::Phases;
use crate::{Cells, EngineKind, LifeError, MAX_COORDINATE};

/// Garbage is first collected at this many bytes. More is taken only when much of it proves to be in use.
const FIRST_COLLECTION: usize = 96 << 20;
const FIRST_STRIDE: u128 = 64;
/// Keeps the side of the padded root within an `i128`.
const LONGEST_STRIDE: u128 = 1 << 120;

pub(super) struct HashLife {
    stepper: Stepper<AnyRule>,
    store: Store,
    root: Id,
    /// The root's level, which is above the leaves'.
    level: u32,
    /// The top left cell of the root's south-east quarter.
    centre: (i128, i128),
    /// The most generations to try in one pass.
    stride: u128,
    /// The tags of the counts that are too large to be their own.
    tags: FxHashMap<u128, u32>,
    /// The nodes that a pass was working on when memory filled.
    unfinished: Vec<Id>,
    collect_at: usize,
    memory_limit: usize,
    work: u64,
}

impl HashLife {
    pub fn new(cells: &Cells, phases: Phases, memory_limit: usize) -> Result<Self, LifeError> {
        let memory_limit = (memory_limit as u64).min(store::MOST_BYTES) as usize;
        let mut store = Store::new();
        let (root, frame) = convert::import(&mut store, cells, memory_limit).ok_or(out_of_memory(memory_limit))?;
        Ok(Self {
            stepper: Stepper::new(phases),
            collect_at: FIRST_COLLECTION.max(store.memory().saturating_mul(4)).min(memory_limit),
            store,
            root,
            level: frame.level,
            centre: (frame.left + frame.side() / 2, frame.top + frame.side() / 2),
            stride: FIRST_STRIDE,
            tags: FxHashMap::default(),
            unfinished: Vec::new(),
            memory_limit,
            work: 0,
        })
    }

    /// The work so far, in the units of [`Tiles::work`](super::tiles::Tiles::work).
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn memory(&self) -> usize {
        self.store.memory()
    }

    /// Runs at least one of `generations` and returns how many; the stride doubles each time that it is used in full.
    /// Running out of memory leaves the cells as they were.
    pub fn run_stride(&mut self, generations: u128) -> Result<u128, LifeError> {
        let mut has_dropped_futures = false;
        loop {
            // Futures are remembered for one phase of the rule, so from the other it takes a single step first.
            let stride = if self.stepper.is_out_of_phase { 1 } else { self.stride.min(generations) };
            if self.pass(stride).is_some() {
                self.stepper.pass(stride);
                if stride == self.stride && !has_dropped_futures {
                    self.stride = (2 * stride).min(LONGEST_STRIDE);
                }
                return self.check_range().map(|()| stride);
            }
            if !self.collect_keeping_futures() {
                if has_dropped_futures && stride == 1 {
                    return Err(out_of_memory(self.memory_limit));
                }
                // The pass itself is too large to hold, so it starts again, shorter.
                self.collect(false);
                self.stride = 1 << (stride / 2).max(1).ilog2();
                has_dropped_futures = true;
            }
        }
    }

    fn pass(&mut self, generations: u128) -> Option<()> {
        // A future is half as wide as its node, and must have room for growth at the speed of light.
        let level = (self.level + 2).max(generations.next_power_of_two().ilog2() + 3);
        let padded = (self.level..level).fold(self.root, |id, _| self.padded(id));
        self.unfinished.push(padded);
        self.root = self.future(padded, level, generations)?;
        self.level = level - 1;
        self.unfinished.clear();
        while self.level > LEAF_LEVEL + 1 && self.has_empty_rim() {
            self.level -= 1;
            self.root = self.middle(self.store.children(self.root), self.level);
        }
        Some(())
    }

    /// The node twice as wide that has this one in its middle.
    fn padded(&mut self, id: Id) -> Id {
        let mut children = self.store.children(id);
        for (quarter, child) in children.iter_mut().enumerate() {
            let mut around = [EMPTY; 4];
            around[3 - quarter] = *child;
            *child = self.store.join(around);
        }
        self.store.join(children)
    }

    fn has_empty_rim(&self) -> bool {
        self.store.children(self.root).into_iter().enumerate().all(|(quarter, child)| {
            self.store.children(child).into_iter().enumerate().all(|(inner, id)| inner == 3 - quarter || id == EMPTY)
        })
    }

    /// Collects so that the pass can go on where it stopped, and says whether that left enough room.
    fn collect_keeping_futures(&mut self) -> bool {
        self.collect(true);
        let kept = self.store.memory();
        self.collect_at = self.collect_at.max(kept.saturating_mul(4)).min(self.memory_limit);
        kept <= self.collect_at / 2
    }

    fn collect(&mut self, keep_futures: bool) {
        let mut roots = vec![self.root];
        roots.append(&mut self.unfinished);
        self.store.collect(&mut roots, keep_futures);
        self.root = roots[0];
    }

    fn frame(&self) -> Frame {
        let half = 1 << (self.level - 1);
        Frame { left: self.centre.0 - half, top: self.centre.1 - half, level: self.level }
    }

    fn check_range(&self) -> Result<(), LifeError> {
        let reach = self.centre.0.abs().max(self.centre.1.abs()) + self.frame().side() / 2;
        if reach > MAX_COORDINATE.into() { self.cells().map(drop) } else { Ok(()) }
    }
}

fn out_of_memory(limit: usize) -> LifeError {
    LifeError::OutOfMemory { engine: EngineKind::HashLife, limit }
}

impl Engine for HashLife {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn advance(&mut self, mut generations: u128) -> Result<(), LifeError> {
        while generations > 0 {
            generations -= self.run_stride(generations)?;
        }
        Ok(())
    }

    fn population(&self) -> u128 {
        convert::population(&self.store, self.root, self.level)
    }

    fn cells(&self) -> Result<Cells, LifeError> {
        let mut tree = TreeBuilder::new();
        let root = convert::export(&self.store, self.root, self.level, &mut tree);
        Cells::from_tree(tree, root, self.frame())
    }
}
