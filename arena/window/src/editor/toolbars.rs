//! The editor's heading, with what chooses the view, and the buttons under the draft.

use corelife_studio::editor::{Editor, Notice};
use egui::{Align, Button, DragValue, Label, Layout, RichText, Ui};

use super::{EditorScreen, Request};
use crate::{double_click, theme};

impl EditorScreen {
    /// The tick whose threads are numbered on the grid. There is none for a warrior with one thread.
    pub(super) fn order_tick(&self) -> Option<usize> {
        let order = self.editor.draft.thread_order();
        order.busiest_tick().map(|busiest| self.order_tick.unwrap_or(busiest).min(order.last_tick()))
    }

    pub(super) fn heading(&mut self, ui: &mut Ui) {
        self.is_typing_tick = false;
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.y = 3.0;
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !crate::narrow::is_narrow(ui.ctx()) {
                    let wide = ui.selectable_label(!self.shows_side, "Wide");
                    self.shows_side ^= wide.on_hover_text("Hide the side panel  (Ctrl+B)").clicked();
                }
                for (label, source) in [("Source", true), ("Grid", false)] {
                    if ui.selectable_label(self.shows_source == source, label).on_hover_text("Ctrl+U").clicked() {
                        self.show_source(source);
                    }
                }
                if !self.shows_source {
                    self.grid_controls(ui);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(self.editor.title()).size(17.0)).truncate());
                    ui.add(Label::new(self.status()).truncate());
                });
            });
        });
    }

    fn grid_controls(&mut self, ui: &mut Ui) {
        if let Some(mut tick) = self.order_tick() {
            let ticks = DragValue::new(&mut tick).range(1..=self.editor.draft.thread_order().last_tick()).speed(0.1);
            let response = ui.add_enabled(self.shows_order, ticks);
            self.is_typing_tick = response.has_focus();
            if response.changed() {
                self.order_tick = Some(tick);
            }
            ui.checkbox(&mut self.shows_order, "Order in tick")
                .on_hover_text("Number the cells in the order in which their threads run, with the warrior alone");
        }
        if self.grid.zoom.is_some() && ui.button("Fit").on_hover_text("Undo the zoom").clicked() {
            self.grid.zoom = None;
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui) {
        let fight = ui.add(Button::new("⏵  Fight").fill(theme::ACCENT));
        if fight.on_hover_text("Fight the draft, saved or not  (Ctrl+Enter)").clicked() {
            double_click::ignore_second_click(ui.ctx());
            self.ask_for(Request::Fight);
        }
        if ui.button("Score").on_hover_text("Fight every built-in, in the background  (Ctrl+Shift+Enter)").clicked() {
            self.score();
        }
        if self.host.has_hill() && ui.button("Challenge").on_hover_text("Send the draft to the hill").clicked() {
            double_click::ignore_second_click(ui.ctx());
            self.challenge();
        }
        if ui.button("New").on_hover_text("Start from a small warrior").clicked() {
            self.ask_for(Request::New);
        }
        if ui.button("Open…").on_hover_text("Ctrl+O").clicked() {
            self.ask_to_open();
        }
        let editor = &mut self.editor;
        for (label, key, enabled, action) in [
            ("Save", "Ctrl+S", true, Editor::save as fn(&mut Editor)),
            ("Save as…", "Ctrl+Shift+S", true, Editor::save_as),
            ("Undo", "Ctrl+Z", editor.draft.can_undo(), Editor::undo),
            ("Redo", "Ctrl+Y", editor.draft.can_redo(), Editor::redo),
        ] {
            if ui.add_enabled(enabled, Button::new(label)).on_hover_text(key).clicked() {
                action(editor);
            }
        }
        let notice = match &editor.notice {
            Some(Notice::Done(text)) => RichText::new(text).color(theme::MUTED),
            Some(Notice::Problem(text)) => RichText::new(text).color(theme::DANGER),
            None => return,
        };
        ui.add(Label::new(notice).truncate());
    }
}
