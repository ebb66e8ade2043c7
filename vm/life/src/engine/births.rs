//! The generation in which each cell was born, found 64 cells at a time by watching a bit-parallel engine.

use rustc_hash::FxHashMap;

use super::interface::{Engine, PatchEngine};
use crate::bits::{Patch, set_bits};
use crate::{Cells, EngineKind, LifeError};

/// A run of 2^32 generations in which something changes would take hours, so no more digits are planned for.
const MOST_PLANNED_DIGITS: u32 = 32;

struct History {
    /// Its live cells, and then each binary digit of their generations of birth, lowest first.
    planes: Vec<Patch>,
    /// The last generation in which it had a live cell.
    seen: u128,
}

pub(super) struct BirthRecorder {
    engine: Box<dyn PatchEngine>,
    /// By the top left of each patch that has a live cell.
    histories: FxHashMap<(i64, i64), History>,
    /// Counted from the start.
    generation: u128,
    memory_limit: usize,
}

impl BirthRecorder {
    pub fn new(engine: Box<dyn PatchEngine>, memory_limit: usize) -> Result<Self, LifeError> {
        let mut recorder = Self { engine, histories: FxHashMap::default(), generation: 0, memory_limit };
        recorder.record();
        recorder.check_room(0).map(|()| recorder)
    }

    /// Refuses patches that would not fit by a generation.
    fn check_room(&self, generation: u128) -> Result<(), LifeError> {
        let planes = 1 + digits(generation).min(MOST_PLANNED_DIGITS) as usize;
        let fits = self.histories.len() <= self.memory_limit / (planes * size_of::<Patch>());
        fits.then_some(()).ok_or(LifeError::OutOfMemory { engine: EngineKind::Dense, limit: self.memory_limit })
    }

    /// Notes the cells that are new, and says whether any cell has changed.
    fn record(&mut self) -> bool {
        let generation = self.generation;
        let mut has_changed = false;
        self.engine.for_each_patch(&mut |x, y, now| {
            if *now == [0; 64] {
                return;
            }
            let History { planes, seen } =
                self.histories.entry((x, y)).or_insert_with(|| History { planes: vec![[0; 64]], seen: 0 });
            *seen = generation;
            if planes[0] != *now {
                has_changed = true;
                let mut born = std::mem::replace(&mut planes[0], *now);
                born.iter_mut().zip(now).for_each(|(before, now)| *before = now & !*before);
                planes.reserve_exact(1 + digits(generation) as usize - planes.len());
                planes.resize(1 + digits(generation) as usize, [0; 64]);
                for (digit, plane) in planes[1..].iter_mut().enumerate() {
                    let value = ((generation >> digit) as u64 & 1).wrapping_neg();
                    plane.iter_mut().zip(&born).for_each(|(row, born)| *row ^= born & (*row ^ value));
                }
            }
        });
        let patches = self.histories.len();
        self.histories.retain(|_, history| history.seen == generation);
        has_changed || self.histories.len() < patches
    }
}

fn digits(number: u128) -> u32 {
    u128::BITS - number.leading_zeros()
}

impl Engine for BirthRecorder {
    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn advance(&mut self, generations: u128) -> Result<(), LifeError> {
        let last = self.generation + generations;
        let mut quiet = 0;
        // Once neither phase of the rule changes anything, nothing ever will.
        while self.generation < last && quiet < 2 {
            self.check_room(last)?;
            self.engine.advance(1)?;
            self.generation += 1;
            quiet = if self.record() { 0 } else { quiet + 1 };
        }
        self.engine.advance(last - std::mem::replace(&mut self.generation, last))
    }

    fn population(&self) -> u128 {
        self.engine.population()
    }

    fn cells(&self) -> Result<Cells, LifeError> {
        self.engine.cells()
    }

    fn births(&self) -> Option<Vec<(i64, i64, u128)>> {
        let mut births = Vec::with_capacity(self.population() as usize);
        for (&(left, top), History { planes, .. }) in &self.histories {
            for (y, &row) in planes[0].iter().enumerate() {
                for x in set_bits(row) {
                    let born = planes[1..].iter().rfold(0, |born, plane| born << 1 | u128::from(plane[y] >> x & 1));
                    births.push((left + x as i64, top + y as i64, born));
                }
            }
        }
        Some(births)
    }
}
