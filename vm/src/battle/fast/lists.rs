//! From a turn's threads and their successors to the list for the next tick: forks, merging and the thread limit.

use super::successors::Successors;
use crate::layout::{Layout, WORD};
use crate::torus::{Pair, Place, Sum, Torus};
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
            stamps: vec![0; Layout(size).words() * WORD].into(),
            stamp: 0,
            list: Vec::new(),
        }
    }

    /// Starts the list that follows one of this many threads.
    #[inline(always)]
    pub fn start<'a>(&'a mut self, threads: usize, torus: &'a Torus) -> NextList<'a> {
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
        let (list, stamps) = (&mut self.list[..], &mut self.stamps[..]);
        NextList { list, length: 0, room: self.limit - threads, stamps, stamp, ways, torus }
    }
}

/// A list being built.
pub(super) struct NextList<'a> {
    list: &'a mut [Place],
    length: usize,
    /// The thread limit, less the threads that have yet to start.
    room: usize,
    stamps: &'a mut [u16],
    stamp: u16,
    ways: &'a [Pair; 4],
    torus: &'a Torus,
}

impl<'a> NextList<'a> {
    /// Adds the successors of the next thread, which stood on `at`.
    #[inline(always)]
    pub fn add(&mut self, at: Pair, successors: Successors) {
        self.room += 1;
        // A thread's first successor always has room. An only one seldom merges, so a branch is foreseen.
        if let Some(only) = successors.only().map(|only| self.torus.place(only)) {
            if self.is_new(only) {
                self.list[self.length] = only;
                self.length += 1;
            }
            return;
        }
        let (flow, target) = successors.flow_and_target();
        let mut ways = flow.bits();
        while ways != 0 && self.length < self.room {
            self.offer(at + self.ways[ways.trailing_zeros() as usize % 4]);
            ways &= ways - 1;
        }
        if let Some(target) = target.filter(|_| self.length < self.room) {
            self.offer(target);
        }
    }

    pub fn finish(self) -> &'a [Place] {
        &self.list[..self.length]
    }

    /// Adds a square unless it merges, with no branch.
    #[inline(always)]
    fn offer(&mut self, square: Sum) {
        let square = self.torus.place(square);
        self.list[self.length] = square;
        self.length += usize::from(self.is_new(square));
    }

    #[inline(always)]
    fn is_new(&mut self, square: Place) -> bool {
        std::mem::replace(&mut self.stamps[square.index()], self.stamp) != self.stamp
    }
}
