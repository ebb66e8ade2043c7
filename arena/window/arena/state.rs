//! What the arena does, with no window: run, pause, step and restart a battle.

use std::time::Duration;

use corelife_vm::{Battle, SetupError};

use crate::league::Bout;
use crate::window::pacer::{Pacer, Speed};

/// How far one step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stride {
    Instruction,
    Tick,
}

const SPEEDS: [Speed<Stride>; 12] = [
    Speed::new("1 instruction/s", Stride::Instruction, 1.0),
    Speed::new("4 instructions/s", Stride::Instruction, 4.0),
    Speed::new("2 ticks/s", Stride::Tick, 2.0),
    Speed::new("5 ticks/s", Stride::Tick, 5.0),
    Speed::new("15 ticks/s", Stride::Tick, 15.0),
    Speed::new("30 ticks/s", Stride::Tick, 30.0),
    Speed::new("60 ticks/s", Stride::Tick, 60.0),
    Speed::new("120 ticks/s", Stride::Tick, 120.0),
    Speed::new("300 ticks/s", Stride::Tick, 300.0),
    Speed::new("1,000 ticks/s", Stride::Tick, 1000.0),
    Speed::new("5,000 ticks/s", Stride::Tick, 5000.0),
    Speed::flat_out(Stride::Tick),
];
/// At 60 ticks a second, a battle that goes the distance takes about a minute.
const FIRST_NOTCH: usize = 6;

/// A battle being watched.
pub(super) struct Arena {
    bout: Bout,
    battle: Battle,
    restarts: u64,
    pub pacer: Pacer<Stride>,
}

impl Arena {
    pub fn new(bout: Bout) -> Result<Self, SetupError> {
        Ok(Self { battle: bout.start()?, bout, restarts: 0, pacer: Pacer::new(&SPEEDS, FIRST_NOTCH) })
    }

    pub fn bout(&self) -> &Bout {
        &self.bout
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Differs whenever the field may.
    pub fn version(&self) -> (u64, u64) {
        (self.restarts, self.battle.instructions())
    }

    pub fn is_playing(&self) -> bool {
        self.pacer.is_running() && !self.battle.is_over()
    }

    /// Plays or pauses. A battle that is over plays again from its start.
    pub fn toggle(&mut self) -> Result<(), SetupError> {
        self.pacer.set_running(!self.is_playing());
        if self.battle.is_over() { self.restart(self.bout.seed) } else { Ok(()) }
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration, out_of_time: impl FnMut() -> bool) {
        self.pacer.advance(elapsed, out_of_time, |stride| take(&mut self.battle, stride));
    }

    /// Pauses, and takes one step.
    pub fn step(&mut self, stride: Stride) {
        if !self.battle.is_over() {
            self.pacer.set_running(false);
            take(&mut self.battle, stride);
        }
    }

    /// Starts again, still paused if it was. On a crowded field a seed may find no room, and then nothing changes.
    pub fn restart(&mut self, seed: u64) -> Result<(), SetupError> {
        let bout = Bout { seed, ..self.bout.clone() };
        self.battle = bout.start()?;
        self.bout = bout;
        self.restarts += 1;
        Ok(())
    }
}

/// Takes a step, and says whether there are more.
fn take(battle: &mut Battle, stride: Stride) -> bool {
    match stride {
        Stride::Instruction => battle.step_instruction(&mut ()),
        Stride::Tick => battle.step_tick(&mut ()),
    }
    !battle.is_over()
}

#[cfg(test)]
mod tests;
