//! Labels whose cells are kept in view.

use corelife_studio::debugger::{Debugger, Watch};
use egui::{Label, RichText, ScrollArea, Ui};

use super::rows;
use crate::theme;

const TALLEST_MENU: f32 = 280.0;

/// A menu of the labels that are not watched yet.
pub(super) fn add_button(ui: &mut Ui, arena: &mut Debugger) {
    ui.menu_button("Add…", |ui| {
        let labels: Vec<Watch> = arena.labels().filter(|label| !arena.watches.contains(label)).collect();
        if labels.is_empty() {
            ui.label(theme::note("There is no label left to watch."));
        }
        let names = rows::names(arena.bout());
        ScrollArea::vertical().max_height(TALLEST_MENU).show(ui, |ui| {
            for own in labels.chunk_by(|a, b| a.warrior == b.warrior) {
                ui.label(theme::note(&names[own[0].warrior]).color(rows::tint(Some(own[0].warrior))));
                for watch in own {
                    if ui.button(RichText::new(&watch.label).monospace()).clicked() {
                        arena.watches.push(watch.clone());
                        ui.close_menu();
                    }
                }
            }
        });
    });
}

pub(super) fn show(ui: &mut Ui, arena: &mut Debugger) {
    if arena.watches.is_empty() {
        return drop(ui.label(theme::note("Add a label, to see its cell change as the battle runs.")));
    }
    ScrollArea::vertical().id_salt("watches").auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for watch in arena.watches.clone() {
            let Some((at, cell)) = arena.read(&watch) else { continue };
            let mut is_removed = false;
            let row = rows::clickable(ui, arena.square == Some(at), |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    is_removed = rows::remove_button(ui, "Stop watching");
                    ui.label(rows::code(format!("{}:", watch.label)).color(rows::tint(Some(watch.warrior))));
                    ui.add(Label::new(rows::code(cell.to_string())).wrap());
                });
            });
            if is_removed {
                arena.watches.retain(|other| *other != watch);
            } else if row.on_hover_text(format!("Select {at}")).clicked() {
                arena.select(at);
            }
        }
    });
}
