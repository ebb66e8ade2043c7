//! The one-line question that most of the laboratory's dialogs are.

use egui::{Context, RichText, Ui};

use crate::problem::Result;
use crate::{dialog, theme};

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
        dialog::focus_by_default(ui, id);
        if ui.add(dialog::field(&mut self.text, f32::INFINITY).id(id).hint_text(hint).return_key(None)).changed() {
            self.problem = None;
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::DANGER, problem);
        }
        dialog::is_entered(ui)
    }

    /// What came of an answer, or nothing if it failed, which is then shown.
    pub fn accept<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.problem = Some(error.to_string())).ok()
    }

    /// A whole dialog. Returns whether it is over.
    pub fn ask(&mut self, ctx: &Context, [title, detail]: [&str; 2], answer: impl FnOnce(&str) -> Result<()>) -> bool {
        dialog::show(ctx, title, 440.0, |ui| {
            ui.label(RichText::new(detail).color(theme::MUTED));
            let entered = self.field(ui, "");
            let (agreed, cancelled) = dialog::buttons(ui, "OK", true, |_| {});
            cancelled || ((agreed || entered) && self.accept(answer(&self.text)).is_some())
        })
    }
}
