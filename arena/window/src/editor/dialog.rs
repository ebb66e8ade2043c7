//! Puts the editor's questions.

use corelife_studio::editor::{Editor, Notice, Question};
use corelife_text::shown;
use egui::{Button, Context, Id, RichText, TextEdit, vec2};

use crate::{dialog, theme};

pub(super) fn show(ctx: &Context, editor: &mut Editor) {
    let name = editor.title();
    let can_wait = editor.is_kept() && matches!(editor.question, Some(Question::Unsaved));
    let Some(question) = &mut editor.question else { return };
    let (title, detail, yes, other) = match question {
        Question::Expand(_) => (
            "Write out the repeat?",
            "One piece of source makes several cells here. To change only some, it must be written out, and the \
             copies will no longer change together. The Source tab changes them all at once."
                .into(),
            "Write out",
            None,
        ),
        Question::Unsaved => {
            ("Save your changes?", format!("{name} has changes that are not in its file."), "Save", Some("Discard"))
        }
        Question::Path(_) => ("Save as", "Type a name, or a path.".into(), "Save", None),
        Question::Overwrite(file) => (
            "Replace the file on disk?",
            format!(
                "{} holds text that is not in this draft. If you load it, Undo brings the draft back.",
                shown(&file.path)
            ),
            "Replace it",
            Some("Load it"),
        ),
    };
    // A stray Enter must not destroy a file.
    let enter_agrees = !matches!(question, Question::Overwrite(_));
    let mut answer: Option<fn(&mut Editor)> = None;
    let escaped = dialog::show(ctx, title, 400.0, |ui| {
        ui.label(RichText::new(detail).color(theme::MUTED));
        if let Question::Path(path) = question {
            let id = Id::new("path");
            dialog::focus_by_default(ui, id);
            ui.add(
                TextEdit::singleline(path).id(id).return_key(None).margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY),
            );
            if let Some(Notice::Problem(problem)) = &editor.notice {
                ui.colored_label(theme::DANGER, problem);
            }
        }
        ui.add_space(10.0);
        ui.horizontal_wrapped(|ui| {
            if ui.add(Button::new(yes).fill(theme::ACCENT)).clicked() || (enter_agrees && dialog::is_entered(ui)) {
                answer = Some(Editor::agree);
            }
            if can_wait && ui.button("Later").on_hover_text("Keep the draft in Your work").clicked() {
                answer = Some(Editor::put_off_saving);
            }
            if other.is_some_and(|other| ui.button(other).clicked()) {
                answer = Some(Editor::discard);
            }
            if ui.button("Cancel").clicked() {
                answer = Some(Editor::cancel);
            }
        });
        false
    });
    if let Some(answer) = answer.or(escaped.then_some(Editor::cancel)) {
        answer(editor);
        ctx.request_repaint();
    }
}
