//! The line in which the current cell is typed, with its completions and its diagnostic.

use corelife_studio::editor::Editor;
use corelife_studio::editor::completion;
use corelife_vm::Mnemonic;
use egui::text::{CCursor, CCursorRange};
use egui::{FontId, Id, Label, Rect, RichText, TextEdit, Ui, vec2};

use super::colours::severity_colour;
use super::{EditorScreen, menu};
use crate::narrow::is_narrow;
use crate::{focus, theme};

pub(super) fn field() -> Id {
    Id::new("cell")
}

impl EditorScreen {
    pub(super) fn cell_bar(&mut self, ui: &mut Ui) {
        let editor = &mut self.editor;
        let entry = editor.draft.entry(editor.cursor);
        if editor.typing.is_some() && editor.question.is_none() {
            if !ui.memory(|memory| memory.has_focus(field())) && !focus::is_on_control(ui.ctx()) {
                ui.memory_mut(|memory| memory.request_focus(field()));
            }
        } else {
            ui.memory_mut(|memory| memory.surrender_focus(field()));
        }
        let mut resting = entry.text();
        let is_typing = editor.typing.is_some();
        let text = editor.typing.as_mut().map_or(&mut resting, |typing| &mut typing.text);
        if !std::mem::replace(&mut self.caret_placed, is_typing) {
            let mut state = TextEdit::load_state(ui.ctx(), field()).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
            state.store(ui.ctx(), field());
        }
        let is_narrow = is_narrow(ui.ctx());
        let [x, y] = editor.cursor;
        let line = ui.horizontal(|ui| {
            ui.add_sized(
                [if is_narrow { 44.0 } else { 58.0 }, 26.0],
                Label::new(RichText::new(format!("({x},{y})")).monospace().color(theme::MUTED)),
            );
            let line = TextEdit::singleline(text).id(field()).font(FontId::monospace(15.0)).margin(vec2(8.0, 4.0));
            let line = line.hint_text("label: mnemonic operand operand").lock_focus(true).desired_width(f32::INFINITY);
            // At rest it takes a click, but Tab passes it by.
            let line = ui.add(line.interactive(is_typing).text_color(theme::TEXT));
            if is_typing { line } else { ui.interact(line.rect, field().with("at rest"), egui::Sense::CLICK) }
        });
        let line = line.inner;
        if line.changed() {
            editor.typed();
        } else if !is_typing && line.clicked() {
            editor.amend();
        }
        let mnemonic = editor.draft.slot(editor.cursor).and_then(|slot| slot.mnemonic);
        let hint = match (editor.draft.diagnostics_at(editor.cursor).next(), mnemonic) {
            (Some(found), _) => {
                let help = found.help.as_ref().map(|help| format!("  ·  {help}")).unwrap_or_default();
                theme::note(format!("{}{help}", found.message)).color(severity_colour(found))
            }
            (_, Some(mnemonic)) => theme::note(format!("{}  ·  {}", mnemonic.signature(), mnemonic.summary())),
            _ => theme::note("Type to fill this cell. Click a cell's edge to send threads that way."),
        };
        ui.horizontal(|ui| {
            ui.add_space(if is_narrow { 0.0 } else { 68.0 });
            ui.add(Label::new(hint).truncate());
        });
        if completions(ui, editor, line.rect) {
            self.caret_placed = false;
        }
    }
}

/// Lists the mnemonics that fit, and says whether one was clicked.
fn completions(ui: &Ui, editor: &mut Editor, line: Rect) -> bool {
    let Some(typing) = &mut editor.typing else { return false };
    let candidates = completion::candidates(&typing.text);
    if candidates.is_empty() {
        return false;
    }
    let row = |mnemonic: &Mnemonic| format!("{:<11}{}", mnemonic.signature(), mnemonic.summary());
    let rows: Vec<String> = candidates.iter().map(row).collect();
    let clicked = menu::show(ui, line.left_bottom() + vec2(-8.0, 10.0), &rows, typing.choice);
    typing.choice = clicked.unwrap_or(typing.choice);
    clicked.is_some() && editor.complete()
}
