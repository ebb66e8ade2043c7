//! Every thread, in the order in which they will run.

use corelife_studio::debugger::{Debugger, Thread, running_order};
use corelife_text::shortened;
use egui::{Label, ScrollArea, Ui};

use super::{close_up, rows};
use crate::theme::{self, count};

const ROW_HEIGHT: f32 = 20.0;
const LONGEST_NAME: usize = 10;

#[derive(Default)]
pub(super) struct ThreadList {
    /// The debugger's version for which `threads` was made.
    version: Option<(u64, u64)>,
    threads: Vec<Thread>,
    /// The selected thread, when it was last brought into view.
    followed: Option<Thread>,
}

impl ThreadList {
    pub fn show(&mut self, ui: &mut Ui, arena: &mut Debugger) {
        if self.version.replace(arena.version()) != Some(arena.version()) {
            self.threads = running_order(arena.battle());
        }
        if self.threads.is_empty() {
            return drop(ui.label(theme::note("The battle is over, so no thread will run.")));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let names = rows::names(arena.bout());
        let selected = arena.thread();
        let has_moved = std::mem::replace(&mut self.followed, selected) != selected;
        let to_reveal = self.threads.iter().position(|&thread| has_moved && Some(thread) == selected);
        let area = ScrollArea::vertical().id_salt("threads").auto_shrink(false).min_scrolled_height(0.0);
        area.animated(false).show_rows(ui, ROW_HEIGHT, self.threads.len(), |ui, visible| {
            if let Some(index) = to_reveal {
                let top = ui.cursor().top() + (index as f32 - visible.start as f32) * ROW_HEIGHT;
                ui.scroll_to_rect(ui.max_rect().with_min_y(top).with_max_y(top + ROW_HEIGHT), None);
            }
            for &thread in &self.threads[visible] {
                if rows::clickable(ui, Some(thread) == selected, |ui| row(ui, arena, thread, &names)).clicked() {
                    arena.select_thread(thread);
                }
            }
        });
    }
}

fn row(ui: &mut Ui, arena: &Debugger, Thread { warrior, at, tick }: Thread, names: &[String]) {
    let label = close_up::label(arena, at).map(|label| format!("{label}: ")).unwrap_or_default();
    let cell = format!("{at} {label}{}", arena.battle().field().cell(at).mnemonic());
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.label(theme::note(format!("tick {}", count(tick))));
        ui.label(theme::note(shortened(&names[warrior], LONGEST_NAME)).color(rows::tint(Some(warrior))));
        ui.add(Label::new(rows::code(cell)).truncate());
    });
}
