//! The answer's source, with its buttons and its first mistake.

use egui::text::TextWrapping;
use egui::{Button, Rect, Ui, vec2};

use super::drawing::GOAL;
use super::layout::{BAR, bar, cut_bottom, cut_top, part, pressed_once};
use super::{LessonScreen, Request};
use crate::narrow::{is_narrow, is_squeezed};
use crate::theme;

const SYMBOLS_HEIGHT: f32 = 32.0;
const SYMBOLS_WIDTH: f32 = 352.0;

impl LessonScreen {
    pub(super) fn code(&mut self, ui: &mut Ui, room: Rect) {
        let is_narrow = is_narrow(ui.ctx());
        let (buttons, rest) = cut_top(room, if is_squeezed(ui.ctx()) { 0.0 } else { BAR });
        let (rest, symbols) = cut_bottom(rest, if is_narrow { SYMBOLS_HEIGHT } else { 0.0 });
        let problem = self.field.unfit().map(String::from);
        let (source, remark) = cut_bottom(rest, if problem.is_none() && is_squeezed(ui.ctx()) { 0.0 } else { 34.0 });
        if buttons.is_positive() {
            bar(ui, "code buttons", buttons, |ui| self.code_buttons(ui));
        }
        if is_narrow {
            part(ui, "symbols", symbols.shrink2(vec2(0.0, 2.0)), |ui| self.symbols.show(ui));
        }
        ui.painter().rect_filled(source, 4, theme::BACKDROP);
        part(ui, "source", source.shrink(4.0), |ui| _ = self.source.show(ui, &mut self.answer.draft));
        let (words, tint) = match problem {
            Some(problem) => (problem, theme::DANGER),
            None if is_narrow => (self.answer.lesson.goal_in_words(false), GOAL),
            None => (
                "Click the code to edit it, or press Enter. Point at a word to see what it means.".into(),
                theme::MUTED,
            ),
        };
        let mut job = theme::with_code(&theme::readable(&words), 12.0, tint, tint);
        job.wrap = TextWrapping { max_width: remark.width(), max_rows: 2, ..Default::default() };
        if remark.is_positive() {
            part(ui, "remark", remark.shrink2(vec2(0.0, 2.0)), |ui| {
                _ = ui.label(ui.fonts(|fonts| fonts.layout_job(job)))
            });
        }
    }

    fn code_buttons(&mut self, ui: &mut Ui) {
        let draft = &mut self.answer.draft;
        if ui.add_enabled(draft.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
            draft.undo();
        }
        if ui.add_enabled(draft.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Y").clicked() {
            draft.redo();
        }
        let start_again = ui.add_enabled(!self.answer.is_starter(), Button::new("Start again"));
        if start_again.on_hover_text("Go back to the starter. Undo brings your code back").clicked() {
            self.set_text(&self.lesson().starter.source);
        }
        if self.answer.lesson.wanted_score().is_some()
            && pressed_once(ui, Button::new("Score and tune"), "Take this code to the editor, and bring it back")
            && let Some(battle) = self.field.battle()
        {
            self.request = Some(Request::Edit(battle.bout.clone().into(), battle.seat));
        }
        if !is_narrow(ui.ctx()) && ui.available_width() > SYMBOLS_WIDTH {
            ui.add_space(ui.available_width() - SYMBOLS_WIDTH);
            self.symbols.show(ui);
        }
    }
}
