//! Puts the editor's questions.

use corelife_studio::editor::{Editor, Notice, Question};
use corelife_text::shown;
use egui::{Button, Context, Id, Key, RichText, TextEdit, vec2};

use crate::theme;

pub(super) fn show(ctx: &Context, editor: &mut Editor) {
    let name = editor.title();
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
            ("Save your changes?", format!("{name} has changes that are in no file."), "Save", Some("Discard"))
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
    egui::Modal::new(Id::new("question")).frame(theme::card()).show(ctx, |ui| {
        ui.set_width(400_f32.min(ctx.screen_rect().width() - 60.0));
        ui.heading(title);
        ui.label(RichText::new(detail).color(theme::MUTED));
        if let Question::Path(path) = question {
            let id = Id::new("path");
            if !ui.memory(|memory| memory.has_focus(id)) {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            ui.add(
                TextEdit::singleline(path).id(id).return_key(None).margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY),
            );
            if let Some(Notice::Problem(problem)) = &editor.notice {
                ui.colored_label(theme::DANGER, problem);
            }
        }
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            let pressed = |key| ctx.input(|input| input.key_pressed(key));
            if ui.add(Button::new(yes).fill(theme::ACCENT)).clicked() || (enter_agrees && pressed(Key::Enter)) {
                answer = Some(Editor::agree);
            }
            if other.is_some_and(|other| ui.button(other).clicked()) {
                answer = Some(Editor::discard);
            }
            if ui.button("Cancel").clicked() || pressed(Key::Escape) {
                answer = Some(Editor::cancel);
            }
        });
    });
    if let Some(answer) = answer {
        answer(editor);
        ctx.request_repaint();
    }
}
