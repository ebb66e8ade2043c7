//! The laboratory as a link and a screen reader know it.

use corelife_life::Pattern;
use corelife_text::printable;
use egui::{Button, Context};

use super::{Dialog, LabScreen, NextScene, Notice, Request};
use crate::{clipboard, dialog, theme};

impl LabScreen {
    /// Asks for a link to the pattern. After a run, the user first chooses between its start and the present.
    pub fn share(&mut self) {
        let run = &self.lab.run;
        if run.now.generation == run.origin.generation {
            self.request = Some(Request::Share(run.origin.clone().into()));
        } else {
            self.lab.pause();
            self.dialog = Some(Dialog::Share);
        }
    }

    /// Returns whether it is over.
    pub(super) fn ask_what_to_share(&mut self, ctx: &Context) -> bool {
        let run = &self.lab.run;
        let mut chosen = None;
        let cancelled = dialog::show(ctx, "Share this pattern", 340.0, |ui| {
            ui.vertical_centered_justified(|ui| {
                let start = Button::new(format!("As it began, at generation {}", run.origin.generation));
                if ui.add(start.fill(theme::ACCENT)).clicked() || dialog::is_entered(ui) {
                    chosen = Some(run.origin.clone());
                }
                if ui.button(format!("As it is now, at generation {}", run.now.generation)).clicked() {
                    chosen = Some(run.pattern());
                }
                ui.button("Cancel").clicked()
            })
            .inner
        });
        self.request = chosen.map(|pattern| Request::Share(pattern.into()));
        cancelled || self.request.is_some()
    }

    /// Opens a link's pattern, running.
    pub fn play(&mut self, pattern: Pattern) {
        self.dialog = None;
        self.ask_to_leave_for(NextScene::Play(pattern.into()));
    }

    fn name(&self) -> String {
        printable(self.lab.run.origin.name.as_deref().unwrap_or("A pattern"))
    }

    pub fn pattern_in_words(&self) -> String {
        format!("{}, under the rule {}.", self.name(), self.lab.rule_text())
    }

    /// It has no numbers while the pattern runs, since a screen reader says it at each change.
    pub fn state_in_words(&self, ctx: &Context) -> String {
        let now = &self.lab.run.now;
        let state = match self.lab.pacer.is_running() {
            true => "is running".into(),
            false => format!("has a population of {} at generation {}", now.cells.population(), now.generation),
        };
        let notice = match &self.notice {
            Some(Notice::Done(text) | Notice::Problem(text)) => text,
            Some(Notice::Copied(text)) if clipboard::is_copied(ctx) => text,
            _ => "",
        };
        format!("{} {state}. {notice}", self.name()).trim_end().into()
    }
}
