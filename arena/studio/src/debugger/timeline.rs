//! Going back in time: a battle is deterministic, so any moment is a checkpoint and a replay away.

use corelife_vm::{Battle, Event};

use super::moment::Moment;
use crate::view::series::Series;

const MEMORY_BUDGET: usize = 512 << 20;
const MOST_CHECKPOINTS: usize = 64;
/// Little enough to replay within a frame.
const LEAST_WORK_BETWEEN_CHECKPOINTS: u64 = 20_000;

/// A moment to go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// When this many instructions have run.
    Position(u64),
    /// When this many ticks are complete, and no more is begun.
    Tick(u32),
}

impl Goal {
    pub fn is_behind(self, battle: &Battle) -> bool {
        match self {
            Self::Position(position) => position < battle.instructions(),
            Self::Tick(tick) => (tick, false) < (battle.ticks(), battle.is_mid_tick()),
        }
    }

    pub fn is_at(self, battle: &Battle) -> bool {
        self.is_reached(battle) && !self.is_behind(battle)
    }

    pub fn is_reached(self, battle: &Battle) -> bool {
        battle.is_over()
            || match self {
                Self::Position(position) => battle.instructions() >= position,
                Self::Tick(tick) => battle.ticks() >= tick,
            }
    }
}

/// A copy of the battle, to be replayed from a checkpoint to a later position.
pub(super) struct Stretch {
    pub battle: Battle,
    pub start: u64,
    end: u64,
}

impl Stretch {
    pub fn is_done(&self) -> bool {
        Goal::Position(self.end).is_reached(&self.battle)
    }
}

/// The present moment of a battle, and the means to return to any other.
pub struct Timeline {
    now: Moment,
    /// In order of time. The first is the start, and is never dropped. Each is between two ticks.
    checkpoints: Vec<Moment>,
    capacity: usize,
    /// The work at which to think of a checkpoint again.
    due: u64,
    /// Each warrior's area and threads, by tick, as far as the battle has ever run.
    history: Series<Vec<[u32; 2]>>,
    last_tick: Option<u32>,
}

impl Timeline {
    pub fn new(now: Moment) -> Self {
        let bytes = now.battle().field().size().area() * Moment::BYTES_PER_SQUARE;
        let mut timeline = Self {
            checkpoints: vec![now.clone()],
            now,
            capacity: (MEMORY_BUDGET / bytes).min(MOST_CHECKPOINTS),
            due: 0,
            history: Series::default(),
            last_tick: None,
        };
        timeline.record_history();
        timeline
    }

    pub fn now(&self) -> &Moment {
        &self.now
    }

    pub fn history(&self) -> &Series<Vec<[u32; 2]>> {
        &self.history
    }

    /// The tick at which the battle ends, once that has been seen.
    pub fn last_tick(&self) -> Option<u32> {
        self.last_tick
    }

    #[cfg(test)]
    pub fn checkpoints(&self) -> usize {
        self.checkpoints.len()
    }

    /// Runs one instruction.
    pub fn step(&mut self, observe: impl FnMut(&Event)) {
        let ticks = self.now.battle().ticks();
        self.now.step(observe);
        if self.now.battle().ticks() != ticks {
            self.record_history();
            if work(&self.now) >= self.due {
                self.keep_checkpoint();
            }
        }
    }

    /// The way to position `end` from the last checkpoint before it. To the start there is none.
    pub(super) fn stretch_before(&self, end: u64) -> Option<Stretch> {
        let battle = self.checkpoints.iter().map(Moment::battle).rfind(|battle| battle.instructions() < end)?;
        Some(Stretch { battle: battle.clone(), start: battle.instructions(), end })
    }

    /// The start, with nothing to replay.
    pub(super) fn empty_stretch(&self) -> Stretch {
        Stretch { battle: self.checkpoints[0].battle().clone(), start: 0, end: 0 }
    }

    /// Jumps to the last checkpoint before `goal`, unless the present is a better place to replay from.
    pub fn jump_towards(&mut self, goal: Goal) {
        let checkpoint =
            &self.checkpoints[self.checkpoints.partition_point(|moment| !goal.is_behind(moment.battle())) - 1];
        if goal.is_behind(self.now.battle()) || work(checkpoint) > work(&self.now) {
            self.now = checkpoint.clone();
            self.due = 0;
        }
    }

    fn record_history(&mut self) {
        record(&mut self.history, &mut self.last_tick, self.now.battle());
    }

    /// Charts a copy of the battle that has run on without the timeline.
    pub fn record_history_of(&mut self, battle: &Battle) {
        record(&mut self.history, &mut self.last_tick, battle);
    }

    fn keep_checkpoint(&mut self) {
        let present = work(&self.now);
        let interval = LEAST_WORK_BETWEEN_CHECKPOINTS.max(self.now.battle().field().size().area() as u64 / 4);
        let place = self.checkpoints.partition_point(|moment| work(moment) <= present);
        self.due = work(&self.checkpoints[place - 1]) + interval;
        if present < self.due {
            return;
        }
        self.due = present + interval;
        self.checkpoints.insert(place, self.now.clone());
        if self.checkpoints.len() > self.capacity {
            // Gaps may grow with their distance from the present, so a step back stays quick in a battle of any length.
            let loss = |index: usize| {
                let [before, own, after] = [index - 1, index, index + 1].map(|index| work(&self.checkpoints[index]));
                (after - before) as f64 / (own.abs_diff(present) + 1) as f64
            };
            let cheapest = (1..self.checkpoints.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
            self.checkpoints.remove(cheapest.expect("the budget holds several of the largest field"));
        }
    }
}

fn record(history: &mut Series<Vec<[u32; 2]>>, last_tick: &mut Option<u32>, battle: &Battle) {
    history.record(battle.ticks().into(), || battle.warriors().map(|status| [status.area, status.threads]).collect());
    if battle.is_over() {
        *last_tick = Some(battle.ticks());
    }
}

/// Roughly what it costs to replay up to a moment, in instructions. It grows with every step.
fn work(moment: &Moment) -> u64 {
    let battle = moment.battle();
    let settings = moment.battle().settings();
    let generations = if settings.life { battle.ticks() / u32::from(settings.life_period) } else { 0 };
    battle.instructions() + u64::from(generations) * (settings.size.area() as u64 / 64)
}
