//! The answer to "Why?": a chain of events, each of which can be gone to.

use corelife_studio::debugger::Debugger;
use egui::{RichText, Ui};

use super::rows;
use crate::theme;

/// Shows the latest autopsy, if there is one. Returns whether an event in it was clicked.
pub(super) fn show(ui: &mut Ui, arena: &mut Debugger) -> bool {
    let Some(autopsy) = &arena.autopsy else { return false };
    let title = |ui: &mut Ui| rows::title(ui, &format!("Why: {}", autopsy.cause.in_words()));
    let close = |ui: &mut Ui| rows::remove_button(ui, "Close");
    let (_, is_closed) = egui::Sides::new().show(ui, title, close);
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (index, clue) in autopsy.chain.iter().enumerate() {
            let is_here = arena.square == Some(clue.square) && clue.goal.is_at(arena.battle());
            let text = RichText::new(theme::readable(&clue.sentence)).size(13.0).color(theme::TEXT);
            if rows::clickable(ui, is_here, |ui| _ = ui.label(text)).clicked() {
                clicked = Some(index);
            }
        }
    });
    ui.separator();
    clicked.into_iter().for_each(|index| arena.visit_clue(index));
    if is_closed {
        arena.autopsy = None;
        arena.notice = None;
    }
    clicked.is_some()
}
