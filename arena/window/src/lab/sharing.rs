//! The laboratory as a link and a screen reader know it.

use corelife_life::Pattern;

use super::{LabScreen, NextScene, Notice};

impl LabScreen {
    /// The generation that is shown.
    pub fn pattern(&self) -> Pattern {
        self.lab.run.pattern()
    }

    /// Opens a pattern, once the user has saved or given up any changes.
    pub fn offer(&mut self, pattern: Pattern) {
        self.ask_to_leave_for(NextScene::Open(pattern.into()));
    }

    /// It has no numbers while the pattern runs, since a screen reader says it at each change.
    pub fn state_in_words(&self) -> String {
        let name = self.lab.run.origin.name.as_deref().unwrap_or("A pattern");
        let now = &self.lab.run.now;
        let state = match self.lab.pacer.is_running() {
            true => "is running".into(),
            false => format!("has a population of {} at generation {}", now.cells.population(), now.generation),
        };
        let notice = self.notice.iter().map(|(Notice::Done(text) | Notice::Problem(text))| format!(" {text}"));
        format!("{name} {state}.{}", String::from_iter(notice))
    }
}
