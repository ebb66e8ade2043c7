//! The fast path: whole runs of ticks with nobody watching.
//!
//! It shares the meaning of instructions and the end of an eventful tick with the plain interpreter. What is its own
//! is the bookkeeping between them: turns, thread lists and merging.

use super::{Battle, Contender};
use crate::execute::{Machine, Strength, Successors};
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
        let mut machine = self.machine.reborrow();
        let [mut a, mut b] = [0, 1].map(|warrior| Duellist {
            at: contenders[warrior].threads[0],
            origin: contenders[warrior].origin.into(),
            parted: None,
        });
        let mut ticks = 0;
        // The order of turns over two ticks is a, b, b, a.
        let mut turn = 2 * first;
        loop {
            if turn == 0 {
                a.take_turn(0, &mut machine);
            }
            b.take_turn(1, &mut machine);
            if turn != 0 {
                a.take_turn(0, &mut machine);
            }
            (ticks, turn) = (ticks + 1, turn ^ 2);
            let areas = [machine.areas.of(0), machine.areas.of(1)];
            if ticks == most || a.parted.is_some() || b.parted.is_some() || areas[0] == 0 || areas[1] == 0 {
                break;
            }
            (machine.strengths[0].area, machine.strengths[1].area) = areas.into();
        }
        *self.instructions += 2 * u64::from(ticks);
        for (contender, duellist) in contenders.into_iter().zip([a, b]) {
            contender.threads[0] = duellist.at;
            if let Some(successors) = duellist.parted {
                self.lists.rebuild(&mut contender.threads, &mut machine, |_, _| successors);
            }
        }
        ticks
    }

    /// Any warriors, with any threads.
    #[inline(never)]
    fn melee(&mut self, contenders: &mut [Contender], mut first: usize, most: u32) -> u32 {
        let (mut machine, mut ticks) = (self.machine.reborrow(), 0);
        let next = |warrior: usize, warriors: usize| if warrior + 1 == warriors { 0 } else { warrior + 1 };
        loop {
            let mut warrior = first;
            for _ in 0..contenders.len() {
                let Contender { origin, threads, .. } = &mut contenders[warrior];
                (machine.warrior, machine.origin) = (warrior as u8, (*origin).into());
                *self.instructions += threads.len() as u64;
                self.lists.rebuild(
                    threads,
                    &mut machine,
                    #[inline(always)]
                    |machine, at| machine.execute_specialised(at, |_, successors| successors),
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
    parted: Option<Successors>,
}

impl Duellist {
    #[inline(always)]
    fn take_turn(&mut self, warrior: u8, machine: &mut Machine<()>) {
        (machine.warrior, machine.origin) = (warrior, self.origin);
        machine.execute_specialised(
            self.at,
            #[inline(always)]
            |machine, successors| {
                let next = match successors.target {
                    None => machine.torus.straight_on(self.at, successors.flow),
                    Some(target) => successors.flow.is_empty().then_some(target),
                };
                if let Some(next) = next {
                    self.at = next;
                } else {
                    std::hint::cold_path();
                    self.parted = Some(successors);
                }
            },
        );
    }
}

impl Lists {
    /// Replaces each thread, in order, by the successors that `run` gives for it, merged and within the limit.
    #[inline(always)]
    fn rebuild(
        &mut self,
        threads: &mut Vec<Pair>,
        machine: &mut Machine<()>,
        mut run: impl FnMut(&mut Machine<()>, Pair) -> Successors,
    ) {
        if self.stamp == u16::MAX {
            std::hint::cold_path();
            machine.squares.iter_mut().for_each(|square| square.stamp = 0);
            self.stamp = 0;
        }
        self.stamp += 1;
        let (stamp, mut list) = (self.stamp, std::mem::take(&mut self.spare));
        list.clear();
        // The limit, less the threads that have not yet started.
        let mut room = self.limit - threads.len();
        for &at in threads.iter() {
            let Successors { flow, target } = run(machine, at);
            room += 1;
            let mut offer = |square: Pair| {
                let listed = &mut machine.squares[machine.torus.index(square)].stamp;
                if *listed != stamp && list.len() < room {
                    *listed = stamp;
                    list.push(square);
                }
            };
            let mut ways = flow.bits();
            while ways != 0 {
                offer(machine.torus.add(at, machine.offsets.first_ways[usize::from(ways & 15)]));
                ways &= ways - 1;
            }
            if let Some(target) = target {
                offer(target);
            }
        }
        self.spare = std::mem::replace(threads, list);
    }
}
