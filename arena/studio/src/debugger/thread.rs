//! Following one thread. Threads have no identity in the rules, so one is known by where and when it runs.

use std::collections::HashMap;

use corelife_vm::{Battle, Cell, Event, Fate, Point};

/// The thread of `warrior` that runs `at` in `tick`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Thread {
    pub warrior: usize,
    pub at: Point,
    pub tick: u32,
}

/// What a thread will do.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub thread: Thread,
    pub cell: Cell,
    pub events: Vec<Event>,
}

impl Thread {
    fn running(event: &Event) -> Option<Self> {
        match *event {
            Event::Run { tick, warrior, at, .. } => Some(Self { warrior, at, tick }),
            _ => None,
        }
    }

    /// The thread that this one becomes, if `event` is one of its own and says so.
    fn successor(self, event: &Event) -> Option<Self> {
        match *event {
            Event::Successor { at, fate: Fate::Queued | Fate::Merged, .. } => {
                Some(Self { at, tick: self.tick + 1, ..self })
            }
            _ => None,
        }
    }

    /// The thread after the events of one step. At a fork it takes the first way; if it ends, there is none.
    pub fn after(self, events: &[Event]) -> Option<Self> {
        if events.iter().any(|event| matches!(*event, Event::Out { warrior, .. } if warrior == self.warrior)) {
            None
        } else if events.first().and_then(Self::running) == Some(self) {
            events.iter().find_map(|event| self.successor(event))
        } else {
            Some(self)
        }
    }

    /// The thread of the `earlier` battle that had become this one when `position` instructions had run.
    pub fn ancestor(self, earlier: &Battle, position: u64) -> Self {
        let mut battle = earlier.clone();
        let mut ancestors = HashMap::new();
        let mut running = None;
        while battle.instructions() < position {
            battle.step_instruction(&mut |event| {
                if let Some(thread) = Self::running(&event) {
                    running = Some((thread, ancestors.remove(&thread).unwrap_or(thread)));
                } else if let Some((thread, ancestor)) = running
                    && let Some(successor) = thread.successor(&event)
                {
                    ancestors.entry(successor).or_insert(ancestor);
                }
            });
        }
        ancestors.remove(&self).unwrap_or(self)
    }
}

/// Every thread, in the order in which they will run: the rest of this tick, and then those that wait for the next.
pub fn running_order(battle: &Battle) -> Vec<Thread> {
    let Some((current, _)) = battle.next_thread() else { return Vec::new() };
    let count = battle.warriors().len();
    let tick = battle.ticks() + 1;
    // In the middle of a turn, a warrior's list has the threads of both ticks.
    let mut yet_to_run = usize::MAX;
    if battle.is_mid_tick() {
        let mut future = battle.clone();
        while future.ticks() < tick && future.next_thread().is_some_and(|(warrior, _)| warrior == current) {
            future.step_instruction(&mut ());
        }
        yet_to_run = (future.instructions() - battle.instructions()) as usize;
    }
    let turn = |warrior: usize, tick: u32| (warrior + count - (tick - 1) as usize % count) % count;
    let threads_of = |warrior| {
        battle.threads(warrior).enumerate().map(move |(index, at)| {
            let waits = turn(warrior, tick) < turn(current, tick) || (warrior == current && index >= yet_to_run);
            Thread { warrior, at, tick: tick.saturating_add(waits.into()) }
        })
    };
    let mut threads: Vec<_> = (0..count).flat_map(threads_of).collect();
    threads.sort_by_key(|thread| (thread.tick, turn(thread.warrior, thread.tick)));
    threads
}

/// Runs a copy of the battle up to the first `wanted` thread, so that what others do before it is counted.
pub fn forecast(battle: &Battle, wanted: impl Fn(Thread) -> bool) -> Option<Forecast> {
    let mut future = battle.clone();
    let horizon = battle.ticks().saturating_add(2);
    while let Some((warrior, at)) = future.next_thread().filter(|_| future.ticks() < horizon) {
        let thread = Thread { warrior, at, tick: future.ticks() + 1 };
        if wanted(thread) {
            let cell = future.field().cell(at);
            let mut events = Vec::new();
            future.step_instruction(&mut |event| events.push(event));
            let own = events
                .iter()
                .take_while(|event| !matches!(event, Event::Generation { .. } | Event::Out { .. }))
                .count();
            events.truncate(own);
            return Some(Forecast { thread, cell, events });
        }
        future.step_instruction(&mut ());
    }
    None
}
