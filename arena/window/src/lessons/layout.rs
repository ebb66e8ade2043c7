//! Where the parts of a lesson go. A wide window has them all, and a small one shows the task or the code in turn.

use std::time::Duration;

use egui::{Align, Button, CentralPanel, Context, Frame, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::{LessonScreen, Pane, Request};
use crate::narrow::{Shape, is_narrow, is_squeezed, shape};
use crate::{double_click, focus, theme};

/// The height of a row of buttons, with its margin.
pub(super) const BAR: f32 = 36.0;
const LINE_HEIGHT: f32 = 15.2;

/// Fills a rectangle with a part of the screen.
pub(super) fn part(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    let mut inside = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(Layout::top_down(Align::LEFT)));
    inside.shrink_clip_rect(rect.expand(3.0));
    contents(&mut inside);
}

/// A row of buttons, in the middle of its rectangle's height.
pub(super) fn bar(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    part(ui, name, rect, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = if is_narrow(ui.ctx()) { 7.0 } else { 10.0 };
        ui.with_layout(Layout::left_to_right(Align::Center), contents);
    });
}

/// The top of a rectangle, and the rest.
pub(super) fn cut_top(rect: Rect, height: f32) -> (Rect, Rect) {
    rect.split_top_bottom_at_y(rect.top() + height.round().min(rect.height()))
}

/// The rest of a rectangle, and its bottom.
pub(super) fn cut_bottom(rect: Rect, height: f32) -> (Rect, Rect) {
    rect.split_top_bottom_at_y(rect.bottom() - height.round().min(rect.height()))
}

/// A button that will move, go or mean something else once it is pressed.
pub(super) fn pressed_once(ui: &mut Ui, button: Button, help: &str) -> bool {
    let is_clicked = ui.add(button).on_hover_text(help).clicked();
    if is_clicked {
        double_click::ignore_second_click(ui.ctx());
    }
    is_clicked
}

impl LessonScreen {
    /// The code comes last in each shape, since Tab does not leave it.
    pub(super) fn lay_out(&mut self, ctx: &Context, elapsed: Duration) {
        CentralPanel::default().frame(Frame::new().fill(theme::PANEL)).show(ctx, |ui| {
            let room = ui.max_rect();
            match shape(ctx) {
                Shape::Wide => self.wide(ui, room, elapsed),
                Shape::Sideways => {
                    let width = (room.width() * 0.55).max(320.0).round();
                    let (stage, column) = room.split_left_right_at_x(room.right() - width);
                    let (header, pane) = cut_top(column.shrink2(vec2(8.0, 0.0)), BAR);
                    self.header(ui, header);
                    self.stage(ui, stage, elapsed);
                    self.pane(ui, pane);
                }
                Shape::Upright if is_squeezed(ctx) => self.pane(ui, room.shrink2(vec2(8.0, 0.0))),
                Shape::Upright => {
                    let (header, rest) = cut_top(room, BAR);
                    let (stage, pane) = cut_top(rest, rest.height() * 0.44);
                    self.header(ui, header.shrink2(vec2(8.0, 0.0)));
                    self.stage(ui, stage, elapsed);
                    self.pane(ui, pane.shrink2(vec2(8.0, 0.0)));
                }
            }
        });
    }

    fn wide(&mut self, ui: &mut Ui, room: Rect, elapsed: Duration) {
        let (column, work) =
            room.split_left_right_at_x(room.left() + (room.width() * 0.35).clamp(340.0, 480.0).round());
        ui.painter().vline(column.right(), room.y_range(), (1.0, theme::LINE));
        let (header, rest) = cut_top(column.shrink2(vec2(16.0, 6.0)), BAR);
        let (task, actions) = cut_bottom(rest.shrink2(vec2(0.0, 4.0)), BAR);
        self.header(ui, header);
        bar(ui, "actions", actions, |ui| self.actions(ui));
        part(ui, "task", task, |ui| self.task_above_verdict(ui));
        // It is sized by the lesson and not by the answer, so that typing moves nothing.
        let lesson = &self.answer.lesson;
        let lines = lesson.solution.lines().count().max(lesson.starter.source.lines().count()).max(5) + 1;
        let (stage, code) = cut_bottom(work, (lines as f32 * LINE_HEIGHT + 2.0 * BAR + 24.0).min(work.height() * 0.5));
        self.stage(ui, stage.with_min_x(stage.left() + 1.0), elapsed);
        ui.painter().hline(code.x_range(), code.top(), (1.0, theme::LINE));
        self.code(ui, code.shrink2(vec2(8.0, 2.0)));
    }

    fn stage(&mut self, ui: &mut Ui, room: Rect, elapsed: Duration) {
        let (rest, controls) = cut_bottom(room, BAR);
        let (field, caption) = cut_bottom(rest, if is_narrow(ui.ctx()) { 17.0 } else { 34.0 });
        ui.painter().rect_filled(field, 0, theme::BACKDROP);
        part(ui, "field", field, |ui| self.field.show(ui, elapsed));
        part(ui, "caption", caption.shrink2(vec2(8.0, 0.0)), |ui| self.field.caption(ui));
        bar(ui, "controls", controls.shrink2(vec2(8.0, 0.0)), |ui| {
            if let Some((bout, tick)) = self.field.controls(ui) {
                self.request = Some(Request::Watch(bout.into(), Some(tick)));
            }
        });
    }

    fn pane(&mut self, ui: &mut Ui, room: Rect) {
        let (pane, actions) = cut_bottom(room, BAR);
        bar(ui, "actions", actions, |ui| {
            if ui.selectable_label(self.pane == Pane::Task, "Task").clicked() {
                self.pane = Pane::Task;
            }
            if ui.selectable_label(self.pane == Pane::Code, "Code").clicked() {
                self.pane = Pane::Code;
            }
            self.actions(ui);
        });
        match self.pane {
            Pane::Task => part(ui, "task", pane, |ui| self.verdict_above_task(ui)),
            Pane::Code => self.code(ui, pane),
        }
    }

    fn header(&mut self, ui: &mut Ui, room: Rect) {
        let lesson = self.lesson();
        bar(ui, "header", room, |ui| {
            let mut turn = |ui: &mut Ui, arrow, name, other: Option<_>| {
                let button = ui.add_enabled(other.is_some(), Button::new(arrow));
                if focus::named(button, name).on_hover_text(name).clicked() {
                    self.request = other.map(Request::Open);
                }
            };
            turn(ui, "⏴", "Lesson before", lesson.previous());
            turn(ui, "⏵", "Lesson after", lesson.next());
            let count = corelife_studio::lesson::course().len();
            let number = lesson.number().map(|number| format!("{} of {count}: ", number + 1)).unwrap_or_default();
            let title = RichText::new(theme::readable(&format!("⏷  {number}{}", lesson.title)));
            let button = ui.add(Button::new(title).truncate().min_size(vec2(ui.available_width(), 0.0)));
            if focus::named(button, "All lessons").on_hover_text("All lessons  (Ctrl+O)").clicked() {
                self.open_list();
            }
        });
    }

    /// From the right, so that the main button stays where it is.
    fn actions(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let main = |label| Button::new(label).fill(theme::ACCENT).min_size(vec2(96.0, 0.0));
            if self.checking.is_some() {
                self.checking.take_if(|_| pressed_once(ui, main("Stop"), "Stop checking"));
            } else if self.has_passed() {
                let label = if self.answer.lesson.next().is_some() { "Next lesson" } else { "All lessons" };
                if pressed_once(ui, main(label), "Ctrl+Shift+Enter") {
                    self.go_on();
                }
            } else if pressed_once(ui, main("Check"), "Try it in every battle of the lesson  (Ctrl+Enter)") {
                self.check();
            }
            self.hint_button(ui);
        });
    }
}
