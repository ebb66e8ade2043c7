//! The tools above the stage, and the controls of time under it.

use corelife_studio::lab::{Tool, Turn};
use egui::{Button, Context, Margin, Ui, vec2};

use super::Dialog;
use super::LabScreen;
use super::prompt::Prompt;
use crate::narrow::{self, Edge};
use crate::{keys, transport};

/// The width of the buttons beside the timeline.
const BESIDE_TIMELINE: f32 = 200.0;
const SHORTEST_TIMELINE: u64 = 256;

impl LabScreen {
    pub(super) fn toolbar(&mut self, ctx: &Context) {
        narrow::bar(ctx, "tools", Edge::Top, Margin::symmetric(16, 8), |ui| {
            let is_narrow = narrow::is_narrow(ctx);
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding = vec2(if is_narrow { 6.0 } else { 9.0 }, 6.0);
            ui.horizontal_wrapped(|ui| {
                self.tools(ui);
                // A small screen has the others in its drawer.
                if is_narrow {
                    self.undo_button(ui);
                } else {
                    ui.add_space(12.0);
                    self.editing_buttons(ui);
                }
            });
        });
    }

    fn tools(&mut self, ui: &mut Ui) {
        for (tool, label, key, help) in [
            (Tool::Draw, "Draw", "d", "Draw cells; a stroke that starts on one erases  (D)"),
            (Tool::Erase, "Erase", "e", "Erase cells  (E)"),
            (Tool::Select, "Select", "s", "Select a rectangle  (S)"),
            (Tool::Pan, "Pan", "p", "Drag the view  (P)"),
        ] {
            let button = ui.add(Button::new(label).selected(self.lab.tool == tool)).on_hover_text(help);
            if button.clicked() || keys::typed(ui.ctx(), key) > 0 {
                self.lab.tool = tool;
            }
        }
    }

    pub(super) fn editing_buttons(&mut self, ui: &mut Ui) {
        for (turn, label, key, help) in [
            (Turn::Clockwise, "Turn", "t", "Turn the selection, or everything, clockwise"),
            (Turn::LeftToRight, "Flip ↔", "x", "Swap left and right"),
            (Turn::TopToBottom, "Flip ↕", "y", "Swap top and bottom"),
        ] {
            (0..transport::button(ui, label, key, help)).for_each(|_| self.attempt(|lab| lab.turn(turn)));
        }
        for (label, cuts, keys) in [("Copy", false, "Ctrl+C"), ("Cut", true, "Ctrl+X")] {
            let help = format!("{label} the selection, or everything, as RLE  ({keys})");
            if ui.button(label).on_hover_text(help).clicked() {
                self.copy(ui.ctx(), cuts);
            }
        }
        if ui.button("Paste").on_hover_text("Pick up the clipboard's pattern as a stamp  (Ctrl+V)").clicked() {
            self.host.request_paste();
        }
        if !narrow::is_narrow(ui.ctx()) {
            ui.add_space(12.0);
            self.undo_button(ui);
        }
        if ui.add_enabled(self.lab.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Y").clicked() {
            self.lab.redo();
        }
    }

    fn undo_button(&mut self, ui: &mut Ui) {
        if ui.add_enabled(self.lab.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
            self.lab.undo();
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui) {
        let run = &self.lab.run;
        let first = self.lab.run.origin.generation;
        // The scale must hold still under the pointer, though dragging shows more of the run.
        if !ui.input(|input| input.pointer.any_down()) {
            let latest = run.timeline.populations.latest_time();
            self.timeline_end = latest.checked_next_power_of_two().unwrap_or(u64::MAX).max(SHORTEST_TIMELINE);
        }
        let now = run.timeline.time_of(run.destination()).min(self.timeline_end);
        if let Some(time) = transport::scrubber(ui, now, self.timeline_end, BESIDE_TIMELINE) {
            self.lab.seek(first.saturating_add(time.into()));
        }
        if transport::button(ui, "Restart", "r", "Go back to the start, or to the last edit") > 0 {
            self.lab.seek(first);
            self.fit_start();
        }
        if transport::button(ui, "Jump", "j", "Go to a generation") > 0 {
            self.dialog = Some(Dialog::Generation(Prompt::default()));
        }
        if transport::button(ui, "Fit", "f", "Show the whole pattern, and follow it") > 0 {
            self.fit();
        }
        ui.end_row();

        let running = self.lab.pacer.is_running();
        if transport::play_pause(ui, running) {
            self.lab.pause();
            self.lab.pacer.set_running(!running);
        }
        let [back, forward] = transport::stepper(ui, "Gen", 'g', "generation");
        if back != forward {
            self.lab.step(forward as i128 - back as i128);
        }
        transport::speed(ui, &mut self.lab.pacer);
    }
}
