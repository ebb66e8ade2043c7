//! The plain interpreter's list of the threads that a warrior builds, in its turn, for the next tick.

use crate::execute::Successors;
use crate::torus::Pair;
use crate::{Event, Fate, Observer, Point, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Queue {
    size: Size,
    limit: usize,
    threads: Vec<Pair>,
    /// For each square, whether `threads` has it.
    listed: Vec<bool>,
}

impl Queue {
    pub fn new(size: Size, limit: u16) -> Self {
        Self { size, limit: limit.into(), threads: Vec::new(), listed: vec![false; size.area()] }
    }

    pub fn threads(&self) -> &[Pair] {
        &self.threads
    }

    /// Offers the successors of the thread on `from`, while `waiting` threads have yet to start their instruction.
    #[inline(always)]
    pub fn offer(
        &mut self,
        from: Point,
        successors: Successors,
        waiting: usize,
        warrior: usize,
        observer: &mut impl Observer,
    ) {
        let size = self.size;
        for at in successors
            .flow
            .directions()
            .map(|direction| size.neighbour(from, direction))
            .chain(successors.target.map(Pair::point))
        {
            let fate = self.push(at, waiting);
            observer.observe(Event::Successor { warrior, at, fate });
        }
    }

    #[inline(always)]
    fn push(&mut self, at: Point, waiting: usize) -> Fate {
        let listed = &mut self.listed[self.size.index(at)];
        if *listed {
            Fate::Merged
        } else if self.threads.len() + waiting >= self.limit {
            Fate::OverLimit
        } else {
            *listed = true;
            self.threads.push(at.into());
            Fate::Queued
        }
    }

    /// Ends a turn: the list becomes `threads`, and the queue is empty again.
    #[inline(always)]
    pub fn hand_over(&mut self, threads: &mut Vec<Pair>) {
        for &at in &self.threads {
            self.listed[self.size.index(at.point())] = false;
        }
        std::mem::swap(&mut self.threads, threads);
        self.threads.clear();
    }
}
