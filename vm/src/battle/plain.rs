//! The plain interpreter: one instruction at a time, with every event reported.

use super::{Battle, Cursor, Watcher, report};
use crate::execute::Control;
use crate::field::LifeStep;
use crate::form::GENERAL;
use crate::machine::{Machine, Mode};
use crate::{Event, Flow};

struct Plain;

impl Mode for Plain {
    const REPORTS: bool = true;
    const CHECKS_REACH: bool = true;
    const RECORDS: bool = true;
}

impl Battle {
    /// Runs the next instruction, and the end of the tick if that is its last.
    pub(super) fn step(&mut self, life_step: LifeStep, mut observer: Watcher) {
        let Cursor { warrior, thread, turn } = self.cursor;
        let threads = &mut self.contenders[warrior].threads;
        let world = &mut self.world;
        let place = threads[thread];
        let waiting = threads.len() - thread - 1;
        let at = place.point();
        let cell = world.field.squares[place.index()];

        report(&mut observer, || Event::Run { tick: self.ticks + 1, warrior, at, cell: world.field.cell(at) });
        let mut machine = Machine::<Plain>::new(world, warrior as u8, observer.as_deref_mut());
        machine.count(|counter, warrior| counter.instruction(warrior, place));
        let (flow, target) = match machine.run_any(place.pair(), &machine.locate::<GENERAL>(place.pair(), cell), cell) {
            Control::End => (Flow::NONE, None),
            Control::Flow | Control::JumpIf(false, _) => (cell.flow(), None),
            Control::Jump(target) | Control::JumpIf(true, target) => (Flow::NONE, Some(target)),
            Control::Split(target) => (cell.flow(), Some(target)),
        };
        machine.catch_up();
        self.instructions += 1;

        if flow.is_empty() && target.is_none() {
            report(&mut observer, || Event::ThreadEnded { warrior, at, on_code: cell.is_code() });
        }
        let field = &world.field;
        let queued_before = self.queue.threads().len();
        let neighbours = flow.directions().map(|direction| field.place(field.size().neighbour(at, direction)));
        for successor in neighbours.chain(target.map(|target| field.torus.place(target))) {
            let fate = self.queue.offer(successor, waiting);
            report(&mut observer, || Event::Successor { warrior, at: successor.point(), fate });
        }
        if let Some(counter) = &mut world.referee.counter {
            let queued = self.queue.threads().len();
            counter.forks(warrior as u8, queued.saturating_sub(queued_before + 1));
            if waiting == 0 {
                counter.threads(warrior as u8, queued);
            }
        }

        if waiting > 0 {
            self.cursor.thread += 1;
            return;
        }
        self.queue.hand_over(threads);
        match self.first_turn_from(turn + 1) {
            Some(cursor) => self.cursor = cursor,
            None => self.end_tick(life_step, observer),
        }
    }
}
