//! Running backwards to a breakpoint. Each stretch between checkpoints is replayed forwards, the latest first.

use corelife_vm::Event;

use super::breakpoint::{Hit, Step};
use super::timeline::Goal;
use super::{Debugger, STEPS_BETWEEN_CLOCK_CHECKS, Search};

impl Debugger {
    /// Pauses, and goes back to the latest earlier moment at which play would have stopped for a breakpoint.
    pub fn run_back(&mut self) {
        self.hurry_seek();
        self.pause();
        self.seeking = None;
        if self.breakpoints.is_empty() {
            self.notice = Some("There is no breakpoint to run back to. Select a square and press B or W.".into());
            return;
        }
        self.notice = Some("Running backwards…".into());
        match self.battle().instructions() {
            0 => self.give_up_search(),
            present => self.search_up_to(present - 1),
        }
    }

    fn search_up_to(&mut self, end: u64) {
        let stretch = self.timeline.stretch_before(end).unwrap_or_else(|| self.timeline.empty_stretch());
        // No instruction leads to the start, and yet a thread is about to run there.
        let start = Step { events: &[], battle: &stretch.battle, tick_began: None };
        let found = start.hit(&self.breakpoints, &self.bout).filter(|_| stretch.start == 0).map(|hit| (0, hit));
        self.search = Some(Search { tick_began: stretch.battle.warriors().collect(), stretch, found });
    }

    pub(super) fn continue_search(&mut self, mut out_of_time: impl FnMut() -> bool) {
        while let Some(search) = self.search.as_mut() {
            if search.stretch.is_done() {
                match (search.found.take(), search.stretch.start) {
                    (Some((position, hit)), _) => self.go_to_hit(position, hit),
                    (None, 0) => self.give_up_search(),
                    (None, start) => self.search_up_to(start),
                }
                continue;
            }
            let battle = &mut search.stretch.battle;
            let events = &mut self.events;
            let ticks = battle.ticks();
            events.clear();
            battle.step_instruction(&mut |event: Event| events.push(event));
            let tick_ended = battle.ticks() != ticks;
            let step = Step { events, battle, tick_began: tick_ended.then_some(&search.tick_began) };
            if let Some(hit) = step.hit(&self.breakpoints, &self.bout) {
                search.found = Some((battle.instructions(), hit));
            }
            if tick_ended {
                search.tick_began.clear();
                search.tick_began.extend(battle.warriors());
            }
            if battle.instructions().is_multiple_of(STEPS_BETWEEN_CLOCK_CHECKS) && out_of_time() {
                return;
            }
        }
    }

    fn go_to_hit(&mut self, position: u64, hit: Hit) {
        match hit.square {
            Some(square) => self.visit(Goal::Position(position), square),
            None => self.seek(Goal::Position(position)),
        }
        if let Some(seek) = &mut self.seeking {
            seek.square_to_select = hit.square;
        }
        self.notice = Some(hit.notice);
    }

    fn give_up_search(&mut self) {
        self.search = None;
        self.notice = Some("No breakpoint is met before this moment.".into());
    }
}
