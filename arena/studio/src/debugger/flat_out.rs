//! Running flat out with nothing to watch for, and working out afterwards what that left unrecorded.

use super::{Debugger, STEPS_BETWEEN_CLOCK_CHECKS};

/// About the most instructions to run between two looks at the clock.
const WORK_IN_A_RUN: u64 = 50_000;
/// A run is at most this part of the battle so far, so that the charts keep their detail.
const RUNS_IN_A_CHART: u32 = 512;
/// A timeline that is no more instructions behind than this catches up without being asked.
const SHORT_LAG: u64 = 5_000_000;

impl Debugger {
    /// Runs at least one tick on the fast path.
    pub(super) fn run_ahead(&mut self) {
        let battle = self.ahead.get_or_insert_with(|| self.timeline.now().battle().clone());
        let threads: u64 = battle.warriors().map(|status| u64::from(status.threads)).sum();
        let work_in_a_tick = threads + battle.field().size().area() as u64 / 64;
        battle.run_ticks((battle.ticks() / RUNS_IN_A_CHART).min((WORK_IN_A_RUN / work_in_a_tick) as u32).max(1));
        self.timeline.record_history_of(battle);
        self.tick_began = battle.warriors().collect();
    }

    pub(super) fn wants_to_catch_up(&self) -> bool {
        let Some(ahead) = self.ahead.as_ref().filter(|_| !self.is_playing()) else { return false };
        let lag = ahead.instructions() - self.moment().battle().instructions();
        lag <= SHORT_LAG || self.square.is_some() || self.awaits_autopsy.is_some()
    }

    pub(super) fn catch_up(&mut self, mut out_of_time: impl FnMut() -> bool) {
        let goal = self.battle().instructions();
        for position in self.moment().battle().instructions()..goal {
            self.timeline.step(|_| {});
            if position.is_multiple_of(STEPS_BETWEEN_CLOCK_CHECKS) && out_of_time() {
                return;
            }
        }
        self.ahead = None;
        if let Some(warrior) = self.awaits_autopsy.take() {
            self.explain_exit(warrior);
        }
    }
}
