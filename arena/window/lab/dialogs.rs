//! The laboratory's dialogs, and the one-line question that most of them are.

use anyhow::{Context as _, Result};

use super::library::{Choice, Library};
use super::saving::{Saving, Warrior};
use super::{Departure, LabScreen};
use crate::window::egui::{Context, Key, RichText, Ui};
use crate::window::file_picker::Picked;
use crate::window::{dialog, theme};

pub(super) enum Dialog {
    Library(Box<Library>),
    File,
    Rule(Prompt),
    Generation(Prompt),
    Save(Saving),
    Warrior(Warrior),
}

/// A line to type, and what was wrong with it.
#[derive(Default)]
pub(super) struct Prompt {
    pub text: String,
    problem: Option<String>,
}

impl Prompt {
    pub fn with(text: String) -> Self {
        Self { text, problem: None }
    }

    /// Shows the field, which keeps the keyboard. Returns whether Enter was pressed.
    pub fn field(&mut self, ui: &mut Ui, hint: &str) -> bool {
        let id = ui.id().with("prompt");
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if ui.add(dialog::field(&mut self.text, f32::INFINITY).id(id).hint_text(hint).return_key(None)).changed() {
            self.problem = None;
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::DANGER, problem);
        }
        ui.input(|input| input.key_pressed(Key::Enter))
    }

    /// What came of an answer, or nothing if it failed, which is then shown.
    pub fn accept<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.problem = Some(format!("{error:#}"))).ok()
    }

    /// A whole dialog. Returns whether it is over.
    fn ask(&mut self, ctx: &Context, [title, detail]: [&str; 2], answer: impl FnOnce(&str) -> Result<()>) -> bool {
        dialog::show(ctx, title, 440.0, |ui| {
            ui.label(RichText::new(detail).color(theme::MUTED));
            let entered = self.field(ui, "");
            let (agreed, cancelled) = dialog::buttons(ui, "OK", true, |_| {});
            cancelled || ((agreed || entered) && self.accept(answer(&self.text)).is_some())
        })
    }
}

/// Reads `1103`, `1,000,000` or `2^30`.
fn generation(text: &str) -> Result<u128> {
    let digits = text.replace([',', '_', ' '], "");
    let (base, power) = digits.split_once('^').unwrap_or((&digits, "1"));
    let number = base.parse::<u128>().ok().zip(power.parse().ok()).and_then(|(base, power)| base.checked_pow(power));
    number.context("that is not a whole number below 2^128")
}

impl LabScreen {
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let is_over = match &mut dialog {
            Dialog::Library(library) => library.show(ctx).map(|choice| self.take_from_library(choice)).is_some(),
            Dialog::File => {
                let picked = self.picker.show(ctx);
                if let Some(Picked::File(path)) = &picked {
                    self.load(path.clone());
                }
                picked.is_some()
            }
            Dialog::Rule(prompt) => {
                let detail = "B3/S23 is Conway's Life, and B36/S23 is HighLife. Add :T80,48 for a torus of that size.";
                prompt.ask(ctx, ["Rule and torus", detail], |text| self.lab.set_rule(text).map(|()| self.fit()))
            }
            Dialog::Generation(prompt) => prompt.ask(ctx, ["Jump to a generation", "Such as 1103, or 2^30."], |text| {
                generation(text).map(|goal| self.lab.seek(goal))
            }),
            Dialog::Save(saving) => self.show_saving(ctx, saving),
            Dialog::Warrior(warrior) => self.show_warrior(ctx, warrior),
        };
        if is_over {
            ctx.memory_mut(|memory| memory.stop_text_input());
            ctx.request_repaint();
        } else {
            self.dialog = Some(dialog);
        }
    }

    fn take_from_library(&mut self, choice: Choice) {
        match choice {
            Choice::Open(pattern) => self.ask_to_depart(Departure::Open(pattern.into())),
            Choice::Stamp(pattern) => self.attempt(|lab| lab.pick_up(pattern.cells)),
            Choice::Cancel => {}
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_generation_is_a_number_or_a_power() {
        let read = ["1,103 ", "2^30", "2^128", "-1", ""].map(|text| super::generation(text).ok());
        assert_eq!(read, [Some(1103), Some(1 << 30), None, None, None]);
    }
}
