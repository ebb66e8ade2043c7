//! The fast path: whole runs of ticks with nobody watching.
//!
//! It shares the meaning of instructions and the end of an eventful tick with the plain interpreter. What is its own
//! is the bookkeeping between them: turns, thread lists and merging.

use super::{Battle, Contender};
use crate::execute::{Machine, Onward, Strength};
use crate::torus::Pair;

/// A sprint is cut off after this many ticks, so that the best kind is chosen afresh.
const LONGEST_SPRINT: u32 = 1024;

impl Battle {
    /// Runs from the start of a tick to the end of the battle.
    pub(super) fn run_fast(&mut self) {
        let mut lists = Lists { spare: Vec::new(), stamp: 0, limit: self.settings.thread_limit.into() };
        let period = u32::from(self.settings.life_period);
        while !self.over {
            let to_generation = if self.settings.life { period - self.ticks % period } else { u32::MAX };
            let most = to_generation.min(self.settings.tick_limit - self.ticks).min(LONGEST_SPRINT);
            let first = self.ticks as usize % self.contenders.len();
            let mut sprint = Sprint {
                machine: Machine::new(&mut self.field, &mut self.dice, &mut self.strengths, self.settings.life, ()),
                lists: &mut lists,
                instructions: &mut self.instructions,
            };
            let ticks = match &mut self.contenders[..] {
                [a, b] if a.threads.len() == 1 && b.threads.len() == 1 => sprint.duel([a, b], first, most),
                contenders => sprint.melee(contenders, first, most),
            };
            self.ticks += ticks - 1;
            self.end_tick::<false>(&mut ());
        }
        self.field.squares.iter_mut().for_each(|square| square.stamp = 0);
    }
}

/// What it takes to build a warrior's next list of threads.
struct Lists {
    spare: Vec<Pair>,
    /// Marks the squares that are on the list of this turn.
    stamp: u16,
    limit: usize,
}

/// Some ticks in which Life does not run and nobody goes out. Each kind returns how many ticks' turns it took, and
/// leaves the end of the last one to the caller.
struct Sprint<'a> {
    machine: Machine<'a, ()>,
    lists: &'a mut Lists,
    instructions: &'a mut u64,
}

impl Sprint<'_> {
    /// Two warriors with one thread each, for as long as that lasts. The threads stay in registers.
    #[inline(never)]
    fn duel(&mut self, contenders: [&mut Contender; 2], first: usize, most: u32) -> u32 {
        let machine = &mut self.machine;
        let [mut a, mut b] = [0, 1].map(|warrior| Duellist {
            at: contenders[warrior].threads[0],
            origin: contenders[warrior].origin.into(),
            parted: None,
        });
        let (mut ticks, mut a_is_first) = (0, first == 0);
        loop {
            if a_is_first {
                a.take_turn(0, machine);
                b.take_turn(1, machine);
            } else {
                b.take_turn(1, machine);
                a.take_turn(0, machine);
            }
            (ticks, a_is_first) = (ticks + 1, !a_is_first);
            let areas = [machine.areas.of(0), machine.areas.of(1)];
            if ticks == most || a.parted.is_some() || b.parted.is_some() || areas[0] == 0 || areas[1] == 0 {
                break;
            }
            (machine.strengths[0].area, machine.strengths[1].area) = areas.into();
        }
        *self.instructions += 2 * u64::from(ticks);
        for (contender, duellist) in contenders.into_iter().zip([a, b]) {
            contender.threads[0] = duellist.at;
            if let Some(onward) = duellist.parted {
                self.lists.rebuild(&mut contender.threads, machine, |_, _| onward);
            }
        }
        ticks
    }

    /// Any warriors, with any threads.
    #[inline(never)]
    fn melee(&mut self, contenders: &mut [Contender], mut first: usize, most: u32) -> u32 {
        let (machine, mut ticks) = (&mut self.machine, 0);
        let next = |warrior: usize, warriors: usize| if warrior + 1 == warriors { 0 } else { warrior + 1 };
        loop {
            let mut warrior = first;
            for _ in 0..contenders.len() {
                let Contender { origin, threads, .. } = &mut contenders[warrior];
                (machine.warrior, machine.origin) = (warrior as u8, (*origin).into());
                *self.instructions += threads.len() as u64;
                self.lists.rebuild(
                    threads,
                    machine,
                    #[inline(always)]
                    |machine, at| machine.execute_in_crowd(at),
                );
                warrior = next(warrior, contenders.len());
            }
            (ticks, first) = (ticks + 1, next(first, contenders.len()));
            let mut eventful = ticks == most;
            for (warrior, contender) in contenders.iter().enumerate() {
                let strength = Strength { area: machine.areas.of(warrior), threads: contender.threads.len() as u32 };
                eventful |= strength.is_out() && contender.exit.is_none();
                machine.strengths[warrior] = strength;
            }
            if eventful {
                return ticks;
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Duellist {
    at: Pair,
    origin: Pair,
    /// The successors of the thread on `at`, if it has forked, ended or come to an edge.
    parted: Option<Onward>,
}

impl Duellist {
    #[inline(always)]
    fn take_turn(&mut self, warrior: u8, machine: &mut Machine<()>) {
        (machine.warrior, machine.origin) = (warrior, self.origin);
        let onward = machine.execute_alone(self.at);
        if onward.flow.is_empty() && onward.target != Pair::NOWHERE {
            self.at = onward.target;
        } else {
            std::hint::cold_path();
            self.parted = Some(onward);
        }
    }
}

impl Lists {
    /// Replaces each thread, in order, by the successors that `run` gives for it, merged and within the limit.
    #[inline(always)]
    fn rebuild(
        &mut self,
        threads: &mut Vec<Pair>,
        machine: &mut Machine<()>,
        mut run: impl FnMut(&mut Machine<()>, Pair) -> Onward,
    ) {
        if self.stamp == u16::MAX {
            std::hint::cold_path();
            machine.squares.iter_mut().for_each(|square| square.stamp = 0);
            self.stamp = 0;
        }
        self.stamp += 1;
        let stamp = self.stamp;
        // A thread has at most five successors.
        let longest = self.limit.min(5 * threads.len());
        if self.spare.len() < longest {
            self.spare.resize(longest, Pair::ZERO);
        }
        let (list, mut length) = (&mut self.spare[..], 0);
        // The limit, less the threads that have not yet started.
        let mut room = self.limit - threads.len();
        for &at in threads.iter() {
            let Onward { flow, target } = run(machine, at);
            room += 1;
            let mut offer = |square: Pair| {
                let listed = &mut machine.squares[machine.torus.index(square)].stamp;
                if *listed != stamp && length < room {
                    (*listed, list[length]) = (stamp, square);
                    length += 1;
                }
            };
            let mut ways = flow.bits();
            while ways != 0 {
                offer(machine.torus.add(at, machine.offsets.first_ways[usize::from(ways & 15)]));
                ways &= ways - 1;
            }
            if target != Pair::NOWHERE {
                offer(target);
            }
        }
        match (&mut threads[..], &list[..length]) {
            // Short lists are common, and quicker to copy than to call for.
            ([a], &[x]) => *a = x,
            ([a, b], &[x, y]) => (*a, *b) = (x, y),
            (_, list) => list.clone_into(threads),
        }
    }
}
