//! The list of all that was done to the selected square.

use corelife_studio::debugger::{Debugger, Goal, History, HistoryRow};
use corelife_vm::Point;
use egui::{RichText, Ui};

use super::rows;
use crate::theme::{self, count};

#[derive(Default)]
pub(super) struct SquareHistory(Option<History>);

impl SquareHistory {
    pub fn show(&mut self, ui: &mut Ui, arena: &mut Debugger, at: Point, out_of_time: impl FnMut() -> bool) {
        self.0.take_if(|history| !history.is_of(arena, at));
        if arena.is_playing() || (arena.is_travelling() && self.0.is_none()) {
            return drop(ui.label(theme::note("Its history is worked out when the battle is paused.")));
        }
        let history = self.0.get_or_insert_with(|| History::new(arena, at));
        let is_complete = !arena.is_travelling() && history.work(arena, out_of_time);
        ui.spacing_mut().item_spacing.y = 2.0;
        let wants_latest = history.is_earlier_page() && ui.link("Back to the latest").clicked();
        let names = rows::names(arena.bout());
        let present = arena.battle().instructions();
        let current = history.entries().position(|entry| entry.positions[0] <= present);
        let mut clicked = None;
        for (index, entry) in history.entries().enumerate() {
            let is_to_come = entry.positions[0] > present;
            if rows::clickable(ui, current == Some(index), |ui| row(ui, entry, &names, is_to_come)).clicked() {
                clicked = Some(Goal::Position(entry.positions[0]));
            }
        }
        if !is_complete {
            ui.label(theme::note("Replaying the battle…"));
            ui.ctx().request_repaint();
        } else if history.is_whole() {
            let is_empty = history.entries().len() == 0;
            ui.label(theme::note(if is_empty { "Nothing has been done to it." } else { "There is nothing earlier." }));
        } else if ui.link("Earlier").clicked() {
            history.turn_to_earlier_page();
            ui.scroll_to_rect(ui.min_rect().with_max_y(ui.min_rect().top()), None);
        }
        if wants_latest {
            self.0 = None;
        }
        clicked.into_iter().for_each(|goal| arena.visit(goal, at));
    }
}

fn row(ui: &mut Ui, entry: &HistoryRow, names: &[String], is_to_come: bool) {
    let HistoryRow { action, before, times, ticks: [first, last], .. } = *entry;
    if is_to_come {
        ui.set_opacity(0.5);
    }
    let when = match times {
        1 => format!("Tick {}", count(first)),
        _ => format!("Ticks {} to {}, {} times", count(first), count(last), count(times)),
    };
    ui.label(theme::note(when).color(rows::tint(action.author.warrior())));
    ui.label(RichText::new(action.describe("it", names)).size(13.0));
    match action.result.filter(|&after| after != before) {
        Some(after) => ui.label(rows::code(format!("was {before}\nnow {after}")).color(theme::MUTED)),
        None => ui.label(rows::code(format!("still {before}")).color(theme::MUTED)),
    };
}
