//! The plain interpreter's list of the threads that a warrior builds, in its turn, for the next tick.

use crate::torus::Place;
use crate::{Fate, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Queue {
    size: Size,
    limit: usize,
    threads: Vec<Place>,
    /// For each square in reading order, whether `threads` has it.
    listed: Vec<bool>,
}

impl Queue {
    pub fn new(size: Size, limit: u16) -> Self {
        Self { size, limit: limit.into(), threads: Vec::new(), listed: vec![false; size.area()] }
    }

    pub fn threads(&self) -> &[Place] {
        &self.threads
    }

    /// Offers a successor, while `waiting` threads have yet to start their instruction.
    pub fn offer(&mut self, at: Place, waiting: usize) -> Fate {
        let listed = &mut self.listed[self.size.index(at.point())];
        if *listed {
            Fate::Merged
        } else if self.threads.len() + waiting >= self.limit {
            Fate::OverLimit
        } else {
            *listed = true;
            self.threads.push(at);
            Fate::Queued
        }
    }

    /// Ends a turn: the list becomes `threads`, and the queue is empty again.
    pub fn hand_over(&mut self, threads: &mut Vec<Place>) {
        for &at in &self.threads {
            self.listed[self.size.index(at.point())] = false;
        }
        std::mem::swap(&mut self.threads, threads);
        self.threads.clear();
    }
}
