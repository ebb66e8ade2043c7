//! One warrior's list of threads, and the earlier lists that have come round again.
//!
//! The list for the next tick depends only on this tick's list and on each thread's successors. Most warriors go round
//! the same few lists. Those are remembered with their instructions ready to run, and each notes which came next. While
//! no thread's successors differ from the last time, nothing is located, forked or merged again.

use super::lists::NextList;
use super::successors::FlowTable;
use super::thread::{Alone, Span, Thread};
use crate::machine::{Machine, Mode};
use crate::torus::Place;

const SIGHTING_BITS: u32 = 9;

/// A list that was seen lately.
#[derive(Clone, Copy, Debug, Default)]
struct Sighting {
    hash: u32,
    /// Empty unless the list is remembered.
    list: Span,
}

/// The list for the coming turn is either `current` or `fresh`. The other is empty.
#[derive(Debug)]
pub(super) struct TurnCache {
    /// The remembered lists, one after another.
    pub threads: Vec<Thread>,
    pub current: Span,
    /// A list that is not remembered.
    pub fresh: Vec<Place>,
    /// How many threads the remembered lists may have together.
    capacity: usize,
    /// By hash. A list of several threads is remembered only when it is seen again, as some warriors never repeat one.
    sightings: Box<[Sighting; 1 << SIGHTING_BITS]>,
}

impl TurnCache {
    /// `capacity` must fit a `u16`.
    pub fn new(capacity: usize) -> Self {
        let sightings = Box::new([Sighting::default(); 1 << SIGHTING_BITS]);
        Self { threads: Vec::new(), current: Span::default(), fresh: Vec::new(), capacity, sightings }
    }

    /// Forgets every list.
    pub fn clear(&mut self) {
        self.threads.clear();
        self.current = Span::default();
        self.fresh.clear();
        self.sightings.fill(Sighting::default());
    }

    #[inline(always)]
    pub fn thread_count(&self) -> u32 {
        u32::from(self.current.length) + self.fresh.len() as u32
    }

    /// Where the threads of the coming turn stand.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.threads[self.current.range()].iter().map(|thread| thread.at).chain(self.fresh.iter().copied())
    }

    /// How many threads are started between the current list and the one that it is linked to.
    #[inline(always)]
    pub fn forks_to_next_list(&self) -> usize {
        self.threads[usize::from(self.current.start)].forks.into()
    }

    /// Goes on to the list that the threads' successors lead to.
    #[inline(always)]
    pub fn advance<M: Mode>(&mut self, list: &NextList, machine: &mut Machine<M>, flows: &FlowTable) {
        machine.count(|counter, warrior| {
            counter.forks(warrior, list.forks);
            counter.threads(warrior, list.places().len());
        });
        let previous = self.current;
        let has_forgotten = machine.lend(|machine| self.begin(list.places(), machine, flows));
        if previous.length != 0 && !has_forgotten {
            let first = &mut self.threads[previous.start as usize];
            first.next_list = self.current;
            // A longer list than can be remembered is no link, so its forks are not read.
            first.forks = list.forks as u16;
        }
    }

    /// Makes a list the coming turn. Returns whether all others were forgotten to make room.
    #[inline(never)]
    pub fn begin(&mut self, list: &[Place], machine: Machine<Alone>, flows: &FlowTable) -> bool {
        let hash = list.iter().fold(1, |hash: u64, at| hash.rotate_left(13).wrapping_add(at.index() as u64));
        let hash = (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32;
        let slot = (hash >> (u32::BITS - SIGHTING_BITS)) as usize;
        let sighting = self.sightings[slot];
        let mut has_forgotten = false;
        self.fresh.clear();
        if sighting.hash == hash
            && self.threads[sighting.list.range()].iter().map(|thread| thread.at).eq(list.iter().copied())
        {
            self.current = sighting.list;
        } else if (sighting.hash == hash || list.len() == 1) && list.len() <= self.capacity {
            has_forgotten = self.threads.len() + list.len() > self.capacity;
            if has_forgotten {
                self.sightings.iter_mut().for_each(|sighting| sighting.list = Span::default());
                self.threads.clear();
            }
            self.current = Span { start: self.threads.len() as u16, length: list.len() as u16 };
            self.threads.extend(list.iter().map(|&at| Thread::prepare(at, &machine, flows)));
        } else {
            self.current = Span::default();
            self.fresh.extend_from_slice(list);
        }
        self.sightings[slot] = Sighting { hash, list: self.current };
        has_forgotten
    }
}
