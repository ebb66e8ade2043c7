//! The list of completions, under the cell's line or the caret.

use egui::{Id, Pos2, RichText, Ui};

use crate::theme;

/// The most rows in view.
fn shown(ui: &Ui) -> usize {
    if crate::narrow::is_narrow(ui.ctx()) { 3 } else { 8 }
}

/// Shows the rows round `choice`, and returns one that was clicked.
pub(super) fn show(ui: &Ui, corner: Pos2, rows: &[String], choice: usize) -> Option<usize> {
    let shown = shown(ui);
    let mut clicked = None;
    egui::Area::new(Id::new("completions")).order(egui::Order::Foreground).fixed_pos(corner).show(ui.ctx(), |ui| {
        theme::card().inner_margin(8).show(ui, |ui| {
            ui.set_max_width((ui.ctx().screen_rect().width() - 24.0).min(720.0));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 3.0;
            for (index, row) in rows.iter().enumerate().skip((choice + 1).saturating_sub(shown)).take(shown) {
                if ui.selectable_label(index == choice, RichText::new(row).monospace()).clicked() {
                    clicked = Some(index);
                }
            }
            ui.add_space(6.0);
            ui.label(theme::note(format!("   Tab completes  ·  ↑ ↓ choose  ·  {} of {}", choice + 1, rows.len())));
        });
    });
    clicked
}

/// The most that it takes.
pub(super) fn height(ui: &Ui, rows: usize) -> f32 {
    rows.min(shown(ui)) as f32 * 22.0 + 44.0
}
