//! The three columns of the set-up dialog.

use corelife_studio::view::palette;
use corelife_text::distinct_names;
use corelife_vm::{Preset, Setting};
use corelife_warriors::Origin;
use egui::FontId;
use egui::text::LayoutJob;
use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Sense, Ui, vec2};

use super::draft::{Draft, Seat};
use super::form::{self, Field, Number};
use crate::{dialog, focus, theme};

const ROW_HEIGHT: f32 = 28.0;

/// A scrolling list that fills what is left of the column.
fn list(ui: &mut Ui, name: &str, gap: f32, rows: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().item_spacing.y = gap;
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        rows(ui);
        focus::reveal(ui);
    });
}

/// A row that is filled from the right.
fn row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), Layout::right_to_left(Align::Center), contents);
}

/// Fills what is left of a [`row`] from the left.
fn rest(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::left_to_right(Align::Center), contents);
}

/// The warriors that can be added, each as a name and a summary. Returns the place of the one that was clicked.
pub(super) fn catalogue(ui: &mut Ui, warriors: impl Iterator<Item = [String; 2]>) -> Option<usize> {
    let mut clicked = None;
    dialog::well().show(ui, |ui| {
        list(ui, "catalogue", 0.0, |ui| {
            for (place, [name, strategy]) in warriors.enumerate() {
                if offer(ui, &name, strategy) {
                    clicked = Some(place);
                }
            }
        });
    });
    clicked
}

/// A name, and under it as much of the strategy as three lines hold. Returns whether it was clicked.
fn offer(ui: &mut Ui, name: &str, strategy: String) -> bool {
    let margin = vec2(8.0, 5.0);
    let label = format!("+  {}", theme::readable(name));
    let name = ui.painter().layout_no_wrap(label.clone(), FontId::proportional(14.0), theme::TEXT);
    let width = ui.available_width();
    let mut job = LayoutJob::simple(strategy.clone(), FontId::proportional(12.0), theme::MUTED, width - 2.0 * margin.x);
    job.wrap.max_rows = 3;
    let summary = ui.painter().layout_job(job);
    let height = name.size().y + summary.size().y + 2.0 * margin.y;
    let (rect, mut response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, ui.is_enabled(), &label));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4, theme::RAISED);
    }
    if summary.elided {
        response = response.on_hover_text(strategy);
    }
    ui.painter().galley(rect.min + margin + vec2(0.0, name.size().y), summary, theme::MUTED);
    ui.painter().galley(rect.min + margin, name, theme::TEXT);
    response.clicked()
}

pub(super) fn seats(ui: &mut Ui, seats: &mut Vec<Seat>) {
    let names = distinct_names(seats.iter().map(|seat| seat.entrant.name()));
    let mut removed = None;
    list(ui, "seats", 6.0, |ui| {
        for (index, (seat, name)) in seats.iter_mut().zip(names).enumerate() {
            let shades = &palette::WARRIORS[index];
            row(ui, |ui| {
                if focus::named(ui.button("×"), &format!("Remove {name}")).on_hover_text("Remove").clicked() {
                    removed = Some(index);
                }
                ui.add(dialog::field(&mut seat.at, 68.0).hint_text("anywhere")).on_hover_text("Its origin, as X,Y");
                rest(ui, |ui| {
                    let (swatch, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
                    ui.painter().rect_filled(swatch, 3, theme::colour(shades.full));
                    ui.add(
                        Label::new(RichText::new(theme::readable(&name)).color(theme::colour(shades.text))).truncate(),
                    );
                    let origin = match &seat.entrant.origin {
                        _ if seat.is_in_editor => "in the editor".into(),
                        Origin::BuiltIn(_) => "built in".into(),
                        Origin::Draft(_) => String::new(),
                        other => other.to_string(),
                    };
                    if ui.available_width() > 40.0 {
                        ui.add(Label::new(theme::note(origin)).truncate());
                    }
                });
            });
        }
        if cfg!(any(target_os = "linux", target_family = "wasm")) && seats.len() < palette::WARRIORS.len() {
            ui.add_space(4.0);
            ui.label(theme::note("Drop files on the window to add them."));
        }
    });
    if let Some(index) = removed {
        seats.remove(index);
    }
}

pub(super) fn settings(ui: &mut Ui, draft: &mut Draft) {
    list(ui, "settings", 5.0, |ui| {
        presets(ui, draft);
        let form = &mut draft.form;
        row(ui, |ui| {
            field(ui, &mut form.seed);
            if ui.button("New").on_hover_text("Choose a seed at random").clicked() {
                form.seed.text = crate::host::new_seed().to_string();
            }
            rest(ui, |ui| _ = ui.label(&form.seed.label));
        });
        for (setting, field) in Setting::ALL.iter().zip(&mut form.fields) {
            field.numbers().iter_mut().for_each(|each| number(ui, each, setting.help));
            if let Field::Switch(is_on) = field {
                row(ui, |ui| rest(ui, |ui| _ = ui.checkbox(is_on, form::label(setting))));
            }
        }
    });
}

fn presets(ui: &mut Ui, draft: &mut Draft) {
    let settings = draft.form.settings().ok();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 7.0;
        for preset in Preset::ALL {
            let button = Button::new(preset.name).selected(settings == Some(preset.settings()));
            if ui.add(button).on_hover_text(preset.summary).clicked() {
                draft.choose(preset);
            }
        }
    });
}

fn number(ui: &mut Ui, number: &mut Number, help: &str) {
    row(ui, |ui| {
        field(ui, number);
        rest(ui, |ui| _ = ui.label(&number.label).on_hover_text(help));
    });
}

fn field(ui: &mut Ui, number: &mut Number) {
    let colour = if number.value::<u64>().is_ok() { theme::TEXT } else { theme::DANGER };
    ui.add(dialog::field(&mut number.text, 84.0).text_color(colour));
}
