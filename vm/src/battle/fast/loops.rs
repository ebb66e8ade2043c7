//! The two loops that take turns. Each runs at most `most` ticks, in which Life does not run, and returns how many.
//! It stops sooner if a warrior may be out. The end of its last tick is left to the caller.

use std::hint::cold_path;

use super::lists::ListBuilder;
use super::successors::FlowTable;
use super::thread::{Alone, Span, run_unprepared};
use super::turns::TurnCache;
use crate::form::{DUEL_FORMS, GENERAL};
use crate::machine::{Machine, Mode};
use crate::referee::{Referee, Strength};
use crate::world::World;

/// The loop for crowds stops after this many ticks, in case the battle has become a duel.
const LONGEST_RUN: u32 = 64;

/// Each loop is compiled twice, so that a battle which keeps no records pays nothing for them.
struct Crowd<const RECORDS: bool>;

impl<const RECORDS: bool> Mode for Crowd<RECORDS> {
    const RECORDS: bool = RECORDS;
    const CROWDED: bool = true;
}

#[derive(Debug)]
pub(super) struct Runner {
    pub flows: FlowTable,
    pub lists: ListBuilder,
    /// How many have run since the battle last took the count.
    pub instructions: u64,
}

impl Runner {
    /// Any warriors, with any threads. Warrior number `first` begins the first tick.
    #[inline(never)]
    pub fn crowd<const RECORDS: bool>(
        &mut self,
        world: &mut World,
        warriors: &mut [TurnCache],
        mut first: usize,
        most: u32,
    ) -> u32 {
        let machine = &mut Machine::<Crowd<RECORDS>>::new(world, 0, None);
        let count = warriors.len();
        let next = |warrior: usize| if warrior + 1 == count { 0 } else { warrior + 1 };
        machine.referee.work_out_odds(count);
        let most = most.min(LONGEST_RUN);
        let mut ticks = 0;
        loop {
            let mut warrior = first;
            for _ in 0..count {
                machine.warrior = warrior as u8;
                self.take_turn(machine, &mut warriors[warrior]);
                warrior = next(warrior);
            }
            ticks += 1;
            first = next(first);
            let mut changed = false;
            let mut stop = ticks == most;
            for (warrior, turns) in warriors.iter().enumerate() {
                let strength = Strength { area: machine.referee.areas.of(warrior), threads: turns.thread_count() };
                let old = std::mem::replace(&mut machine.referee.strengths[warrior], strength);
                // One that was out already began the tick with no threads.
                stop |= strength.is_out() && old.threads != 0;
                changed |= strength != old;
            }
            if stop {
                return ticks;
            }
            if changed {
                machine.referee.work_out_odds(count);
            }
        }
    }

    /// No instruction can see the list for the next tick, so all of them run before it is found.
    #[inline(always)]
    fn take_turn<const RECORDS: bool>(&mut self, machine: &mut Machine<Crowd<RECORDS>>, turns: &mut TurnCache) {
        if turns.current.length == 0 {
            if !turns.fresh.is_empty() {
                machine.lend(|machine| self.take_fresh_turn::<RECORDS>(machine, turns));
            }
            return;
        }
        let threads = &mut turns.threads[turns.current.range()];
        let mut next_list = threads[0].next_list;
        self.instructions += threads.len() as u64;
        for threads in threads.chunks_mut(Referee::INSTRUCTIONS_AT_ONCE) {
            for thread in threads {
                if !thread.run::<_, GENERAL>(machine, &self.flows) {
                    next_list = Span::default();
                }
            }
            machine.catch_up();
        }
        if next_list.length != 0 {
            machine.count(|counter, warrior| counter.forks(warrior, turns.forks_to_next_list()));
            turns.current = next_list;
        } else {
            machine.lend(|machine| self.build_next_list::<RECORDS>(machine, turns));
        }
    }

    #[inline(never)]
    fn take_fresh_turn<const RECORDS: bool>(&mut self, machine: Machine<Crowd<RECORDS>>, turns: &mut TurnCache) {
        // Moved out of the argument, its parts can stay in registers.
        let machine = &mut { machine };
        self.instructions += turns.fresh.len() as u64;
        let mut next_list = self.lists.start(turns.fresh.len(), machine);
        // Each square is read one thread ahead, so the last thread needs one after it.
        turns.fresh.push(turns.fresh[0]);
        let mut ahead = machine.square(turns.fresh[0]);
        let batches = |first: usize| turns.fresh[first..].chunks(Referee::INSTRUCTIONS_AT_ONCE);
        for (threads, next_threads) in batches(0).zip(batches(1)) {
            for (&at, &next) in threads.iter().zip(next_threads) {
                let square = std::mem::replace(&mut ahead, machine.square(next));
                let successors = run_unprepared(at, square, machine, &self.flows);
                next_list.add(at.pair(), successors, machine);
            }
            machine.catch_up();
        }
        turns.advance(&next_list, machine, &self.flows);
    }

    /// For a remembered list whose threads have all run.
    #[inline(never)]
    fn build_next_list<const RECORDS: bool>(&mut self, mut machine: Machine<Alone<RECORDS>>, turns: &mut TurnCache) {
        let threads = &turns.threads[turns.current.range()];
        let mut next_list = self.lists.start(threads.len(), &machine);
        for thread in threads {
            next_list.add(thread.at.pair(), thread.successors, &machine);
        }
        turns.advance(&next_list, &mut machine, &self.flows);
    }

    /// Two warriors with one thread each, for as long as that lasts. They are in the order of the first tick, which
    /// warrior number `first` begins.
    #[inline(never)]
    pub fn duel<const RECORDS: bool>(
        &mut self,
        world: &mut World,
        [a, b]: [&mut TurnCache; 2],
        first: u8,
        most: u32,
    ) -> u32 {
        let machine = &mut Machine::<Alone<RECORDS>>::new(world, first, None);
        let mut ticks_left = most;
        let [mut a, mut b] = [a, b].map(|turns| Lone { thread: turns.current.start, turns });
        loop {
            self.take_lone_turn(machine, &mut a);
            machine.warrior ^= 1;
            self.take_lone_turn(machine, &mut b);
            // The warrior that ends one tick begins the next.
            (a, b) = (b, a);
            ticks_left -= 1;
            if std::mem::take(&mut machine.eventful) {
                cold_path();
                machine.catch_up();
                let strengths = [0, 1].map(|warrior| Strength { area: machine.referee.areas.of(warrior), threads: 1 });
                let are_alone = a.turns.current.length == 1 && b.turns.current.length == 1;
                if !are_alone || strengths[0].is_out() || strengths[1].is_out() {
                    break;
                }
                machine.referee.strengths[..2].copy_from_slice(&strengths);
            }
            if ticks_left == 0 {
                break;
            }
        }
        a.turns.current.start = a.thread;
        b.turns.current.start = b.thread;
        self.instructions += 2 * u64::from(most - ticks_left);
        most - ticks_left
    }

    #[inline(always)]
    fn take_lone_turn<const RECORDS: bool>(&mut self, machine: &mut Machine<Alone<RECORDS>>, lone: &mut Lone) {
        let thread = &mut lone.turns.threads[lone.thread as usize];
        if thread.run::<_, DUEL_FORMS>(machine, &self.flows) && thread.next_list.length == 1 {
            lone.thread = thread.next_list.start;
        } else {
            cold_path();
            lone.turns.current.start = lone.thread;
            machine.catch_up();
            machine.lend(|machine| self.build_next_list::<RECORDS>(machine, lone.turns));
            lone.thread = lone.turns.current.start;
            machine.eventful = true;
        }
    }
}

/// A warrior in a duel. The start of its current list is kept in a register.
struct Lone<'a> {
    turns: &'a mut TurnCache,
    thread: u16,
}
