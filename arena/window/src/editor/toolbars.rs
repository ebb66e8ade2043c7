//! The editor's heading, with what chooses the view, and the buttons under the draft.

use corelife_studio::editor::Notice;
use egui::text::LayoutJob;
use egui::{Align, Button, DragValue, FontId, Label, Layout, RichText, Ui};

use super::{EditorScreen, Request};
use crate::narrow::is_narrow;
use crate::{double_click, theme};

/// With less room than this beside the buttons, a notice has a row to itself.
const SHORTEST_NOTICE: f32 = 150.0;

impl EditorScreen {
    /// The tick whose threads are numbered on the grid. There is none for a warrior with one thread.
    pub(super) fn order_tick(&self) -> Option<usize> {
        let order = self.editor.draft.thread_order();
        order.busiest_tick().map(|busiest| self.order_tick.unwrap_or(busiest).min(order.last_tick()))
    }

    pub(super) fn heading(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.y = 3.0;
            ui.spacing_mut().item_spacing.x = 6.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !is_narrow(ui.ctx()) {
                    let wide = ui.selectable_label(!self.shows_side, "Wide");
                    self.shows_side ^= wide.on_hover_text("Hide the side panel  (Ctrl+B)").clicked();
                }
                for (label, source) in [("Source", true), ("Grid", false)] {
                    if ui.selectable_label(self.shows_source == source, label).on_hover_text("Ctrl+U").clicked() {
                        self.show_source(source);
                    }
                }
                if !self.shows_source && !is_narrow(ui.ctx()) {
                    self.grid_controls(ui);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(theme::readable(&self.editor.title())).size(17.0)).truncate());
                    if ui.available_width() > 40.0 {
                        ui.add(Label::new(self.status()).truncate());
                    }
                });
            });
        });
    }

    pub(super) fn grid_controls(&mut self, ui: &mut Ui) {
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
        if ui.button("Score").on_hover_text("Fight many battles, in the background  (Ctrl+Shift+Enter)").clicked() {
            self.score(ui.ctx());
        }
        if self.host.has_hill() && ui.button("Challenge").on_hover_text("Send the draft to the hill").clicked() {
            double_click::ignore_second_click(ui.ctx());
            self.challenge();
        }
        let is_narrow = is_narrow(ui.ctx());
        // A small screen has these in its drawer.
        if !is_narrow {
            self.file_buttons(ui);
        }
        let editor = &mut self.editor;
        if ui.add_enabled(editor.draft.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
            editor.undo();
        }
        if ui.add_enabled(editor.draft.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Y").clicked() {
            editor.redo();
        }
        let (notice, tint) = match &editor.notice {
            Some(Notice::Done(text)) => (text, theme::MUTED),
            Some(Notice::Problem(text)) => (text, theme::DANGER),
            None => return,
        };
        if !is_narrow {
            return drop(ui.add(Label::new(RichText::new(theme::readable(notice)).color(tint)).truncate()));
        }
        ui.spacing_mut().interact_size.y = 0.0;
        if ui.available_size_before_wrap().x < SHORTEST_NOTICE {
            ui.end_row();
        }
        let width = ui.available_size_before_wrap().x;
        let mut job = LayoutJob::simple(theme::readable(notice), FontId::proportional(12.0), tint, width);
        job.wrap.max_rows = 2;
        ui.add(Label::new(ui.fonts(|fonts| fonts.layout_job(job))));
    }

    pub(super) fn file_buttons(&mut self, ui: &mut Ui) {
        if ui.button("New").on_hover_text("Start from a small warrior").clicked() {
            self.ask_for(Request::New);
        }
        if ui.button("Open…").on_hover_text("Ctrl+O").clicked() {
            self.ask_to_open();
        }
        if ui.button("Save").on_hover_text("Ctrl+S").clicked() {
            self.editor.save();
        }
        if ui.button("Save as…").on_hover_text("Ctrl+Shift+S").clicked() {
            self.editor.save_as();
        }
    }
}
