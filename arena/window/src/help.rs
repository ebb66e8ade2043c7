//! The card that explains a screen: what its marks mean, and its keys.

use egui::{Context, Key, RichText, Ui};

use crate::{dialog, keys, theme};

const COMMON_KEYS: &[(&str, &str)] = &[
    ("F1 F2 F3 F4 F8", "Arena, editor, laboratory, town, lessons"),
    ("Ctrl+K  F9", "Copy a link; list your work"),
    ("F10  Tab", "Go to the buttons, and through them"),
];
const COLUMN_WIDTH: f32 = 400.0;
pub(crate) const THE_GAME_IN_BRIEF: &str =
    "Programs called warriors fight on this field. The last one running wins, or in the end the one with most squares.";

#[derive(Default)]
pub(crate) struct Help {
    open: bool,
}

impl Help {
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// The button that opens it, which `H` and `?` press too.
    pub fn button(&mut self, ui: &mut Ui) {
        let clicked =
            crate::focus::named(ui.button("?"), "Legend and keys").on_hover_text("Legend and keys  (H)").clicked();
        self.open ^= clicked || keys::typed(ui.ctx(), "h?") % 2 == 1;
    }

    /// Shows `introduction`, and under it `legend` beside a list of keys and what they do, if it is open.
    pub fn show(
        &mut self,
        ctx: &Context,
        introduction: fn(&mut Ui),
        key_list: &[(&str, &str)],
        legend: impl FnOnce(&mut Ui),
    ) {
        if !self.open {
            return;
        }
        let has_two_columns = dialog::width(ctx, f32::INFINITY) >= 2.0 * COLUMN_WIDTH + 40.0;
        let modal = egui::Modal::new("help".into()).frame(dialog::frame(ctx)).show(ctx, |ui| {
            ui.set_width(dialog::width(ctx, 2.0 * COLUMN_WIDTH + 40.0));
            let height = dialog::room(ctx, 10.0);
            egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
                ui.scope(introduction);
                if has_two_columns {
                    ui.columns_const(|[left, right]| {
                        left.heading("Legend");
                        left.vertical(legend);
                        list_keys(right, key_list);
                    });
                } else {
                    ui.heading("Legend");
                    ui.vertical(legend);
                    // A phone has no keys to list.
                    if ui.available_width() > COLUMN_WIDTH + 40.0 {
                        list_keys(ui, key_list);
                    }
                }
            });
            ui.button("Close").clicked()
        });
        let is_escaped = ctx.input(|input| input.key_pressed(Key::Escape));
        self.open = !modal.inner && !modal.should_close() && !is_escaped;
    }
}

fn list_keys(ui: &mut Ui, key_list: &[(&str, &str)]) {
    ui.heading("Keys");
    egui::Grid::new("keys").spacing([14.0, 5.0]).show(ui, |ui| {
        for &(key, meaning) in key_list.iter().chain(COMMON_KEYS) {
            ui.label(RichText::new(key).monospace());
            ui.label(RichText::new(meaning).color(theme::MUTED));
            ui.end_row();
        }
    });
}

/// What the game is, in three lines.
pub(crate) fn the_game(ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for line in [
        "Small programs called warriors fight on this field, each in its own colour, among the cells of Conway's Life.",
        "Their threads, the white diamonds, run code that writes on squares, to take them or to wreck an enemy's code.",
        "The last warrior with a thread wins. If time runs out first, the one that owns the most squares wins.",
    ] {
        ui.add(egui::Label::new(line).wrap());
    }
}
