//! The card that explains a screen: what its marks mean, and its keys.

use egui::{Context, Key, RichText, Ui};

use crate::{keys, theme};

const COLUMN_WIDTH: f32 = 400.0;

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
        let clicked = ui.button("?").on_hover_text("Legend and keys  (H)").clicked();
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
        let modal = egui::Modal::new("help".into()).frame(theme::card()).show(ctx, |ui| {
            ui.set_width((2.0 * COLUMN_WIDTH + 40.0).min(ctx.screen_rect().width() - 60.0));
            let height = ctx.screen_rect().height() - 70.0;
            egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
                ui.scope(introduction);
                if crate::narrow::is_narrow(ctx) {
                    // A phone has no keys to list.
                    ui.heading("Legend");
                    return drop(ui.vertical(legend));
                }
                ui.columns_const(|[left, right]| {
                    left.heading("Legend");
                    left.vertical(legend);
                    right.heading("Keys");
                    egui::Grid::new("keys").spacing([14.0, 5.0]).show(right, |ui| {
                        for &(key, meaning) in key_list {
                            ui.label(RichText::new(key).monospace());
                            ui.label(RichText::new(meaning).color(theme::MUTED));
                            ui.end_row();
                        }
                    });
                });
            });
        });
        self.open = !modal.should_close() && keys::pressed(ctx, Key::Escape) == 0;
    }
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
