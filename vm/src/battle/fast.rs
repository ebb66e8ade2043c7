//! The fast path: whole runs of ticks with nobody watching.
//!
//! It shares the meaning of instructions and the end of an eventful tick with the plain interpreter. What is its own
//! is the bookkeeping between them: turns, thread lists and merging.

use std::hint::cold_path;

use super::{Battle, Contender};
use crate::dispatch::Onward;
use crate::execute::{Machine, Successors};
use crate::field::{Growth, OWNERS};
use crate::torus::Pair;
use crate::world::{Strength, World};

/// A sprint is cut off after this many ticks, so that the best kind is chosen afresh.
const LONGEST_SPRINT: u32 = 1024;

impl Battle {
    /// Runs from the start of a tick until `last_tick` is complete, or the battle is over.
    pub(super) fn run_fast(&mut self, last_tick: u32) {
        let mut sprints = Sprints { stamp: 0, limit: self.settings.thread_limit.into(), instructions: 0 };
        let period = u32::from(self.settings.life_period);
        while !self.over && self.ticks < last_tick {
            let to_generation = if self.settings.life { period - self.ticks % period } else { u32::MAX };
            let most = to_generation.min(last_tick - self.ticks).min(LONGEST_SPRINT);
            let first = self.ticks as usize % self.contenders.len();
            let ticks = match &mut self.contenders[..] {
                [a, b] if a.threads.len() == 1 && b.threads.len() == 1 => {
                    sprints.duel(&mut self.world, if first == 0 { [a, b] } else { [b, a] }, first as u8, most)
                }
                contenders => sprints.melee(&mut self.world, contenders, first, most),
            };
            self.ticks += ticks - 1;
            self.end_tick(Growth::Unobserved, &mut ());
        }
        self.instructions += sprints.instructions;
        clear_stamps(&mut self.world);
    }
}

#[cold]
fn clear_stamps(world: &mut World) {
    world.field.squares.iter_mut().for_each(|square| square.stamp = 0);
}

/// A sprint is some ticks in which Life does not run and nobody goes out. Each kind returns how many ticks' turns it
/// took, and leaves the end of the last one to the caller.
struct Sprints {
    /// That of the latest turn.
    stamp: u16,
    limit: usize,
    instructions: u64,
}

impl Sprints {
    /// Two warriors with one thread each, for as long as that lasts. The threads stay in registers. The `contenders`
    /// are in the order of the first tick, which warrior number `first` begins.
    #[inline(never)]
    fn duel(&mut self, world: &mut World, contenders: [&mut Contender; 2], first: u8, most: u32) -> u32 {
        let mut parted = [None; 2];
        let [mut a, mut b] = [0, 1].map(|turn| (first ^ turn, contenders[usize::from(turn)].threads[0]));
        let mut left = most;
        while duel_tick(world, [&mut a, &mut b], &mut parted, &mut left)
            && duel_tick(world, [&mut b, &mut a], &mut parted, &mut left)
        {}
        for (contender, (warrior, at)) in contenders.into_iter().zip([a, b]) {
            contender.threads[0] = at;
            if let Some(onward) = parted[usize::from(warrior)] {
                self.take_turn(world, &mut contender.threads, |_, _| onward);
            }
        }
        self.instructions += 2 * u64::from(most - left);
        most - left
    }

    /// Any warriors, with any threads.
    #[inline(never)]
    fn melee(&mut self, world: &mut World, contenders: &mut [Contender], mut first: usize, most: u32) -> u32 {
        let next = |warrior: usize, warriors: usize| if warrior + 1 == warriors { 0 } else { warrior + 1 };
        let mut ticks = 0;
        loop {
            let mut warrior = first;
            for _ in 0..contenders.len() {
                let threads = &mut contenders[warrior].threads;
                self.instructions += threads.len() as u64;
                self.take_turn(
                    world,
                    threads,
                    #[inline(always)]
                    |world, at| Machine::new(world, warrior as u8, ()).execute_in_crowd(at),
                );
                warrior = next(warrior, contenders.len());
            }
            (ticks, first) = (ticks + 1, next(first, contenders.len()));
            let mut eventful = ticks == most;
            for (warrior, contender) in contenders.iter().enumerate() {
                let strength =
                    Strength { area: world.field.areas.of(warrior), threads: contender.threads.len() as u32 };
                eventful |= strength.is_out() && contender.exit.is_none();
                world.strengths[warrior % OWNERS] = strength;
            }
            if eventful {
                return ticks;
            }
        }
    }

    /// Replaces each thread, in order, by the successors that `run` gives for it, merged and within the limit.
    #[inline(always)]
    fn take_turn(
        &mut self,
        world: &mut World,
        threads: &mut Vec<Pair>,
        mut run: impl FnMut(&mut World, Pair) -> Onward,
    ) {
        if self.stamp == u16::MAX {
            clear_stamps(world);
            self.stamp = 0;
        }
        self.stamp += 1;
        let mut list = List { threads, queued: 0, started: 0, stamp: self.stamp };
        while let Some(&at) = list.threads.get(list.started) {
            list.started += 1;
            let onward = run(world, at);
            match onward.only() {
                Some(square) => list.queue(world, square),
                None => {
                    cold_path();
                    list.branch_out(world, at, onward.successors(), self.limit);
                }
            }
        }
        list.threads.truncate(list.queued);
    }
}

/// One tick of a duel, given each warrior's number and thread. Returns whether the duel goes on. A thread that forks,
/// ends or comes to an edge stays where it is, and its successors go to `parted`.
#[inline(always)]
fn duel_tick(
    world: &mut World,
    [a, b]: [&mut (u8, Pair); 2],
    parted: &mut [Option<Onward>; 2],
    left: &mut u32,
) -> bool {
    let eventful = duel_turn(world, a, parted) | duel_turn(world, b, parted);
    *left -= 1;
    if eventful {
        let areas = [world.field.areas.of(0), world.field.areas.of(1)];
        (world.strengths[0].area, world.strengths[1].area) = areas.into();
        if parted[0].is_some() || parted[1].is_some() || areas[0] == 0 || areas[1] == 0 {
            return false;
        }
    }
    *left != 0
}

/// Returns whether an area or the number of threads may have changed.
#[inline(always)]
fn duel_turn(world: &mut World, (warrior, at): &mut (u8, Pair), parted: &mut [Option<Onward>; 2]) -> bool {
    let mut machine = Machine::new(world, *warrior, ());
    let onward = machine.execute_alone(*at);
    match onward.only() {
        Some(square) => {
            *at = square;
            machine.land_may_have_passed
        }
        None => {
            cold_path();
            parted[usize::from(*warrior & 1)] = Some(onward);
            true
        }
    }
}

/// A warrior's threads in its turn, rewritten in place: the successors so far, a gap, and those yet to start.
struct List<'a> {
    threads: &'a mut Vec<Pair>,
    /// Where the gap begins.
    queued: usize,
    /// Where it ends.
    started: usize,
    /// Marks the squares of the successors.
    stamp: u16,
}

impl List<'_> {
    /// Queues a successor unless it merges. There must be room, as there always is for a thread's first.
    #[inline(always)]
    fn queue(&mut self, world: &mut World, square: Pair) {
        let stamp = std::mem::replace(&mut world.field.squares.at_mut(square).stamp, self.stamp);
        self.threads[self.queued] = square;
        self.queued += usize::from(stamp != self.stamp);
    }

    /// Queues any number of successors of the thread on `at`.
    #[inline(always)]
    fn branch_out(&mut self, world: &mut World, at: Pair, successors: Successors, limit: usize) {
        let Successors { flow, mut target } = successors;
        let (waiting, mut ways) = (self.threads.len() - self.started, flow.bits());
        while self.queued + waiting < limit {
            let square = if ways != 0 {
                world.torus.add(at, world.offsets.first_ways[usize::from(ways & 15)])
            } else if let Some(target) = target.take() {
                target
            } else {
                return;
            };
            ways &= ways.wrapping_sub(1);
            if self.queued == self.started {
                self.started += widen_gap(self.threads, self.started);
            }
            self.queue(world, square);
        }
    }
}

/// Returns by how much. That is more than the threads it moves, so a turn takes linear time however many fork.
#[inline(never)]
fn widen_gap(threads: &mut Vec<Pair>, gap: usize) -> usize {
    let (length, extra) = (threads.len(), threads.len() - gap + 4);
    threads.resize(length + extra, Pair::ZERO);
    threads.copy_within(gap..length, gap + extra);
    extra
}

#[cfg(test)]
mod tests;
