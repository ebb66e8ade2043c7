//! From a turn's threads and their successors to the list for the next tick: forks, merging and the thread limit.

use super::successors::Successors;
use crate::grid::Grid;
use crate::layout::Layout;
use crate::machine::{Machine, Mode};
use crate::torus::{Pair, Place, Sum};
use crate::{Direction, Size};

#[derive(Debug)]
pub(super) struct ListBuilder {
    limit: usize,
    /// The way to each neighbour, in the order N, E, S, W.
    ways: [Pair; 4],
    /// For each square, the latest list that had it. Threads merge by this.
    stamps: Box<[u16]>,
    /// That of the latest list.
    pub stamp: u16,
    list: Vec<Place>,
}

impl ListBuilder {
    pub fn new(size: Size, limit: u16) -> Self {
        Self {
            limit: limit.into(),
            ways: Direction::ALL.map(Direction::offset).map(|(x, y)| size.fold(x, y).into()),
            stamps: vec![0; Layout(size).indices()].into(),
            stamp: 0,
            list: Vec::new(),
        }
    }

    /// Starts the list that follows one of this many threads.
    #[inline(always)]
    pub fn start<M: Mode>(&mut self, threads: usize, machine: &Machine<M>) -> NextList<'_> {
        if self.stamp == u16::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
        let longest = self.limit.min(5 * threads);
        if self.list.len() < longest {
            self.list.resize(longest, Place::default());
        }
        let Self { ref ways, stamp, .. } = *self;
        let list = &mut self.list[..];
        let stamps = Grid::new(&mut self.stamps, machine.torus);
        NextList { list, length: 0, forks: 0, room: self.limit - threads, stamps, stamp, ways }
    }
}

/// A list being built.
pub(super) struct NextList<'a> {
    list: &'a mut [Place],
    length: usize,
    /// If totals are kept: how many of its threads are not the first that their parent added.
    pub forks: usize,
    /// The thread limit, less the threads that have yet to start.
    room: usize,
    stamps: Grid<'a, u16>,
    stamp: u16,
    ways: &'a [Pair; 4],
}

impl NextList<'_> {
    /// Adds the successors of the next thread, which stood on `at`.
    #[inline(always)]
    pub fn add<M: Mode>(&mut self, at: Pair, successors: Successors, machine: &Machine<M>) {
        self.room += 1;
        // A thread's first successor always has room.
        if let Some(only) = successors.only() {
            return self.offer(only, machine);
        }
        let (flow, target) = successors.flow_and_target();
        let length_before = self.length;
        let mut ways = flow.bits();
        while ways != 0 && self.length < self.room {
            self.offer(at + self.ways[ways.trailing_zeros() as usize % 4], machine);
            ways &= ways - 1;
        }
        if let Some(target) = target.filter(|_| self.length < self.room) {
            self.offer(target, machine);
        }
        if M::RECORDS {
            self.forks += self.length.saturating_sub(length_before + 1);
        }
    }

    pub fn places(&self) -> &[Place] {
        &self.list[..self.length]
    }

    /// Adds a square unless it merges, with no branch.
    #[inline(always)]
    fn offer<M: Mode>(&mut self, square: Sum, machine: &Machine<M>) {
        let at = machine.torus.place(square);
        self.list[self.length] = at;
        self.length += usize::from(std::mem::replace(&mut self.stamps[at], self.stamp) != self.stamp);
    }
}
