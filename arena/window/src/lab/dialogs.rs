//! The laboratory's dialogs.

use corelife_life::Pattern;
use corelife_studio::patterns::sower;
use corelife_text::numbers;
use egui::{Button, Context};

use super::library::Choice;
use super::saving::{Ending, NextScene, Saving, Sower};
use super::{Dialog, LabScreen, Notice};
use crate::file_picker::Picked;
use crate::problem::{Problem, Result};
use crate::{dialog, theme};

fn generation(text: &str) -> Result<u128> {
    numbers::count(&text.replace(' ', "")).ok_or_else(|| Problem::new("that is not a whole number below 2^128"))
}

impl LabScreen {
    pub(super) fn ask_to_save(&mut self, then: Option<NextScene>) {
        self.lab.pause();
        self.dialog = Some(Dialog::Save(Saving::new(self.lab.is_unsaved(), then)));
    }

    pub(super) fn make_warrior(&mut self) {
        self.lab.pause();
        match sower::source(&self.lab.chosen(), "a Life period of") {
            Ok(source) => self.dialog = Some(Dialog::Sower(Sower::new(source))),
            Err(error) => self.complain(error),
        }
    }

    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let is_over = match &mut dialog {
            Dialog::Library(library) => library.show(ctx).map(|choice| self.take_from_library(choice)).is_some(),
            Dialog::File => {
                let picked = self.picker.show(ctx);
                if let Some(Picked::File(path)) = &picked {
                    self.load(path);
                }
                picked.is_some()
            }
            Dialog::Rule(prompt) => {
                let detail = "B3/S23 is Conway's Life. Golly's other two-state rules work too, such as B36/S23, B2-a/S12 and \
                              B2/S34H. Add :T80,48 for a torus of that size, or :P80,48 for a bounded plane.";
                prompt.ask(ctx, ["Rule and grid", detail], |text| Ok(self.lab.set_rule(text).map(|()| self.fit())?))
            }
            Dialog::Generation(prompt) => prompt.ask(ctx, ["Jump to a generation", "Such as 1103, or 2^30."], |text| {
                generation(text).map(|goal| self.lab.seek(goal))
            }),
            Dialog::Save(saving) => {
                saving.show(ctx, &mut self.lab, &self.workspace).map(|end| self.act_on(end)).is_some()
            }
            Dialog::Sower(sower) => sower.show(ctx, &self.workspace).map(|end| self.act_on(end)).is_some(),
            Dialog::Share => self.ask_what_to_share(ctx),
            Dialog::StampRule(pattern) => self.ask_which_rule(ctx, pattern),
        };
        if is_over {
            ctx.memory_mut(|memory| memory.stop_text_input());
            ctx.request_repaint();
        } else {
            self.dialog = Some(dialog);
        }
    }

    /// Returns whether it is over.
    fn ask_which_rule(&mut self, ctx: &Context, pattern: &Pattern) -> bool {
        let own = self.lab.run.origin.rule;
        dialog::show(ctx, "Which rule?", 380.0, |ui| {
            ui.label(format!("This pattern lives by {}, and the scene by {own}.", pattern.rule));
            let answers = ui.vertical_centered_justified(|ui| {
                let switch = Button::new(format!("Change the scene to {}", pattern.rule)).fill(theme::ACCENT);
                if ui.add(switch).clicked() || dialog::is_entered(ui) {
                    self.attempt(|lab| lab.pick_up_with_rule(pattern.clone()));
                } else if ui.button(format!("Keep {own}")).clicked() {
                    self.attempt(|lab| lab.pick_up(pattern.cells.clone()));
                } else {
                    return ui.button("Cancel").clicked();
                }
                true
            });
            answers.inner
        })
    }

    fn act_on(&mut self, Ending { saved, next }: Ending) {
        if let Some(saved) = saved {
            self.notice = Some(Notice::Done(saved));
        }
        next.into_iter().for_each(|next| self.leave_for(next));
    }

    fn take_from_library(&mut self, choice: Choice) {
        match choice {
            Choice::Open(pattern) => self.ask_to_leave_for(NextScene::Open(pattern.into())),
            Choice::Stamp(pattern) => self.stamp(pattern),
            Choice::Cancel => {}
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_generation_is_a_number_or_a_power() {
        let read = ["1,103 ", "2^30", "1e6", "2^128", "-1", ""].map(|text| super::generation(text).ok());
        assert_eq!(read, [Some(1103), Some(1 << 30), Some(1_000_000), None, None, None]);
    }
}
