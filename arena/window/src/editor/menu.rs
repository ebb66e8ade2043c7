//! The list of completions, under the cell's line or the caret.

use egui::{Id, Pos2, RichText, Ui};

use crate::theme;

const SHOWN: usize = 8;

/// Shows the rows round `choice`, and returns one that was clicked.
pub(super) fn show(ui: &Ui, corner: Pos2, rows: &[String], choice: usize) -> Option<usize> {
    let mut clicked = None;
    egui::Area::new(Id::new("completions")).order(egui::Order::Foreground).fixed_pos(corner).show(ui.ctx(), |ui| {
        theme::card().inner_margin(8).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 3.0;
            for (index, row) in rows.iter().enumerate().skip((choice + 1).saturating_sub(SHOWN)).take(SHOWN) {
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
pub(super) fn height(rows: usize) -> f32 {
    rows.min(SHOWN) as f32 * 22.0 + 44.0
}
