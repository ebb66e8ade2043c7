//! The arena as a link and a screen reader know it.

use corelife_studio::debugger::Goal;
use corelife_text::{counted, listed};

use super::ArenaScreen;

impl ArenaScreen {
    pub fn tick(&self) -> u32 {
        self.arena.battle().ticks()
    }

    /// The tick at which the battle is paused, or 0 while it plays.
    pub fn resting_tick(&self) -> u32 {
        self.resting_tick
    }

    /// Differs whenever the battle or its resting tick does.
    pub fn stamp(&self) -> (u64, u32) {
        (self.arena.version().0, self.resting_tick)
    }

    /// Pauses after so many ticks. After none, it goes on playing.
    pub fn go_to_tick(&mut self, tick: u32) {
        if tick > 0 {
            self.arena.seek(Goal::Tick(tick));
            self.resting_tick = tick;
        }
    }

    /// While the battle plays this changes only with the lead, since a screen reader says it at each change.
    pub fn state_in_words(&self) -> String {
        let bout = self.arena.bout();
        let battle = self.arena.battle();
        if let Some(outcome) = battle.outcome() {
            return bout.verdict(&outcome).join("\n");
        }
        let still_in = || battle.warriors().zip(bout.names()).filter(|(status, _)| status.exit.is_none());
        let most = still_in().map(|(status, _)| status.area).max().unwrap_or(0);
        let leaders: Vec<_> = still_in().filter(|(status, _)| status.area == most).map(|(_, name)| name).collect();
        let lead = format!("{} {} on area", listed(&leaders), if leaders.len() == 1 { "leads" } else { "are level" });
        if self.arena.is_moving() {
            return format!("{lead}.");
        }
        format!("Paused at tick {}. {lead}, with {}.", battle.ticks(), counted(most, "square"))
    }

    pub fn notice_in_words(&self) -> Option<String> {
        self.arena.notice.clone()
    }
}
