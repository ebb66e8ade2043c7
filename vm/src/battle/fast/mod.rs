//! The fast path: whole runs of ticks with nobody watching.
//!
//! It shares the meaning of instructions and the judging of a tick with the plain interpreter. What is its own is the
//! bookkeeping between them: turns, lists of threads and merging.

mod lists;
mod loops;
mod successors;
mod thread;
mod turns;

use super::Battle;
use crate::field::LifeStep;
use crate::machine::Machine;
use crate::referee::Strength;
use lists::ListBuilder;
use loops::Runner;
use successors::FlowTable;
use turns::TurnCache;

/// How many threads the remembered lists of all warriors may have together.
const REMEMBERED_THREADS: usize = 3000;

/// What the fast path keeps from one call to the next. None of it is part of a battle's state, so a clone starts
/// without it, and it never makes two battles unequal.
#[derive(Debug, Default)]
pub(super) struct Cache(Option<Box<(Runner, Vec<TurnCache>)>>);

impl Cache {
    /// Its memory, for another battle with the same field, thread limit and number of warriors.
    pub fn take_empty(&mut self) -> Self {
        let mut taken = self.0.take();
        if let Some((_, turns)) = taken.as_deref_mut() {
            turns.iter_mut().for_each(TurnCache::clear);
        }
        Self(taken)
    }
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Battle {
    /// Runs from the start of a tick until `last_tick` is complete, or the battle is over.
    pub(super) fn run_fast(&mut self, last_tick: u32) {
        while !self.over && self.ticks < last_tick {
            let mut cache = self.cache.0.take().unwrap_or_else(|| {
                let size = self.settings.size;
                let warriors = self.contenders.len();
                let lists = ListBuilder::new(size, self.settings.thread_limit);
                let turns = (0..warriors).map(|_| TurnCache::new(REMEMBERED_THREADS / warriors)).collect();
                Box::new((Runner { flows: FlowTable::new(size), lists, instructions: 0 }, turns))
            });
            let (runner, turns) = &mut *cache;
            for ((warrior, turns), contender) in (0..).zip(&mut *turns).zip(&self.contenders) {
                if !turns.places().eq(contender.threads.iter().copied()) {
                    turns.begin(&contender.threads, Machine::new(&mut self.world, warrior, None), &runner.flows);
                }
            }
            if self.world.referee.keeps_records() {
                self.run_while_nobody_goes_out::<true>(runner, turns, last_tick);
            } else {
                self.run_while_nobody_goes_out::<false>(runner, turns, last_tick);
            }
            for (turns, contender) in turns.iter().zip(&mut self.contenders) {
                contender.threads.clear();
                contender.threads.extend(turns.places());
            }
            self.instructions += std::mem::take(&mut runner.instructions);
            self.cache.0 = Some(cache);
            self.judge_tick(None);
        }
    }

    /// Meanwhile the threads are in `turns`. The last tick is left to be judged.
    fn run_while_nobody_goes_out<const RECORDS: bool>(
        &mut self,
        runner: &mut Runner,
        turns: &mut [TurnCache],
        last_tick: u32,
    ) {
        let period = u32::from(self.settings.life_period);
        let mut to_generation = if self.settings.life { period - self.ticks % period } else { u32::MAX };
        loop {
            let first = self.ticks as usize % turns.len();
            let most = to_generation.min(last_tick - self.ticks);
            let ticks = match turns {
                [a, b] if a.current.length == 1 && b.current.length == 1 => {
                    runner.duel::<RECORDS>(&mut self.world, if first == 0 { [a, b] } else { [b, a] }, first as u8, most)
                }
                _ => runner.crowd::<RECORDS>(&mut self.world, turns, first, most),
            };
            self.ticks += ticks;
            to_generation -= ticks;
            let referee = &mut self.world.referee;
            if to_generation == 0 && self.settings.life {
                self.world.field.run_generation(referee, LifeStep::Planes, None);
                to_generation = period;
            }
            for (warrior, turns) in turns.iter().enumerate() {
                let strength = Strength { area: referee.areas.of(warrior), threads: turns.thread_count() };
                if strength.is_out() && self.contenders[warrior].exit.is_none() {
                    return;
                }
                referee.strengths[warrior] = strength;
            }
            if self.ticks == last_tick {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests;
