//! The three columns of the set-up dialog.

use corelife_studio::palette;
use corelife_warriors::text::{distinct_names, printable};
use corelife_warriors::{Entrant, Origin};

use super::draft::{Form, Number, Seat};
use crate::window::egui::{Align, Button, Label, Layout, RichText, ScrollArea, Sense, Ui, vec2};
use crate::window::{dialog, theme};

const ROW_HEIGHT: f32 = 28.0;

/// A scrolling list that fills what is left of the column.
fn list(ui: &mut Ui, name: &str, gap: f32, rows: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().item_spacing.y = gap;
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, rows);
}

/// A row that is filled from the right.
fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Center), contents);
}

/// Fills what is left of a [`row`] from the left.
fn rest(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::left_to_right(Align::Center), contents);
}

/// Returns the built-in that was clicked.
pub(super) fn built_ins<'a>(ui: &mut Ui, built_ins: &'a [Entrant]) -> Option<&'a Entrant> {
    let mut clicked = None;
    dialog::well().show(ui, |ui| {
        list(ui, "built-ins", 0.0, |ui| {
            for entrant in built_ins {
                let response = dialog::row(ui, 26.0, format!("+  {}", entrant.name()).into());
                if response.on_hover_text(printable(&entrant.warrior.strategy.join(" "))).clicked() {
                    clicked = Some(entrant);
                }
            }
        });
    });
    clicked
}

pub(super) fn seats(ui: &mut Ui, seats: &mut Vec<Seat>) {
    let (names, mut removed) = (distinct_names(seats.iter().map(|seat| seat.entrant.name())), None);
    list(ui, "seats", 6.0, |ui| {
        for (index, (seat, name)) in seats.iter_mut().zip(names).enumerate() {
            let shades = &palette::WARRIORS[index];
            row(ui, |ui| {
                if ui.button("×").on_hover_text("Remove").clicked() {
                    removed = Some(index);
                }
                ui.add(dialog::field(&mut seat.at, 68.0).hint_text("anywhere")).on_hover_text("Its origin, as X,Y");
                rest(ui, |ui| {
                    let (swatch, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
                    ui.painter().rect_filled(swatch, 3, theme::colour(shades.full));
                    ui.add(Label::new(RichText::new(name).color(theme::colour(shades.text))).truncate());
                    let origin = match &seat.entrant.origin {
                        Origin::BuiltIn(_) => "built in".into(),
                        other => other.to_string(),
                    };
                    if ui.available_width() > 40.0 {
                        ui.add(Label::new(theme::note(origin)).truncate());
                    }
                });
            });
        }
        if cfg!(target_os = "linux") && seats.len() < palette::WARRIORS.len() {
            ui.add_space(4.0);
            ui.label(theme::note("Drop files on the window to add them."));
        }
    });
    if let Some(index) = removed {
        seats.remove(index);
    }
}

pub(super) fn settings(ui: &mut Ui, form: &mut Form) {
    list(ui, "settings", 5.0, |ui| {
        row(ui, |ui| {
            field(ui, &mut form.seed);
            if ui.button("New").on_hover_text("Choose a seed at random").clicked() {
                form.seed.text = crate::window::new_seed().to_string();
            }
            rest(ui, |ui| _ = ui.label(form.seed.label));
        });
        [&mut form.width, &mut form.height, &mut form.ticks, &mut form.threads].into_iter().for_each(|n| number(ui, n));
        row(ui, |ui| rest(ui, |ui| _ = ui.checkbox(&mut form.life, "Life on the field")));
        [&mut form.life_period, &mut form.wild].into_iter().for_each(|setting| number(ui, setting));
        row(ui, |ui| {
            if ui.add(Button::new("Use the defaults")).clicked() {
                form.reset();
            }
        });
    });
}

fn number(ui: &mut Ui, number: &mut Number) {
    row(ui, |ui| {
        field(ui, number);
        rest(ui, |ui| _ = ui.label(number.label));
    });
}

fn field(ui: &mut Ui, number: &mut Number) {
    let colour = if number.value::<u64>().is_ok() { theme::TEXT } else { theme::DANGER };
    ui.add(dialog::field(&mut number.text, 92.0).text_color(colour));
}
