//! The bar of controls under the stage: play, pause and speed, and buttons that have keys.

use corelife_studio::view::pacer::Pacer;
use egui::{Button, Context, Ui, vec2};

use crate::narrow::{self, Edge, is_narrow};
use crate::{focus, keys, theme};

const CONTROL_HEIGHT: f32 = 30.0;

/// Lays out the bar. Its controls wrap in a narrow window.
pub(crate) fn bar(ctx: &Context, controls: impl FnOnce(&mut Ui)) {
    narrow::bar(ctx, "transport", Edge::Bottom, theme::panel().inner_margin, |ui| {
        ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
        ui.horizontal_wrapped(controls);
    });
}

/// Starts a new row, unless this one has room for the next controls, which are `width` wide in all.
fn keep_together(ui: &mut Ui, width: f32) {
    if ui.available_size_before_wrap().x < width {
        ui.end_row();
    }
}

/// A slider over `0..=last` that takes the row but for `room` at its right. Returns where it was moved to.
pub(crate) fn scrubber(ui: &mut Ui, mut now: u64, last: u64, room: f32) -> Option<u64> {
    let slider = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().slider_width =
            (ui.available_width() - if is_narrow(ui.ctx()) { room - 36.0 } else { room }).max(50.0);
        let slider = egui::Slider::new(&mut now, 0..=last).show_value(false).smart_aim(false);
        // It has no tooltip, which would cover the Play button under it.
        focus::named(ui.add(slider), "Timeline").changed()
    };
    ui.scope(slider).inner.then_some(now)
}

/// A button that `key`, a lower-case character, presses too. Returns how many times it was pressed.
pub(crate) fn button(ui: &mut Ui, label: &str, key: &str, help: &str) -> usize {
    let clicked = focus::named(ui.button(label), &format!("{label}: {help}"))
        .on_hover_text(format!("{help}  ({})", key.to_uppercase()))
        .clicked();
    usize::from(clicked) + if ui.is_enabled() { keys::typed(ui.ctx(), key) } else { 0 }
}

/// Back and forward buttons round the name of a kind of step. `key` steps forwards, and with Shift back.
/// Returns how many times each was pressed, back first.
pub(crate) fn stepper(ui: &mut Ui, label: &str, key: char, unit: &str) -> [usize; 2] {
    keep_together(ui, 80.0);
    let capital = key.to_ascii_uppercase();
    let buttons = [
        ("⏴".to_owned(), capital, format!("Back one {unit}  (Shift+{capital})")),
        (format!("{label} ⏵"), key, format!("Forward one {unit}  ({capital})")),
    ];
    let spacing = ui.spacing().clone();
    ui.spacing_mut().button_padding.x = 7.0;
    let presses = buttons.map(|(text, key, help)| {
        ui.spacing_mut().item_spacing.x = if key == capital { 2.0 } else { spacing.item_spacing.x };
        let clicked = focus::named(ui.button(text), &help).on_hover_text(help).clicked();
        usize::from(clicked) + if ui.is_enabled() { keys::typed_exactly(ui.ctx(), key) } else { 0 }
    });
    *ui.spacing_mut() = spacing;
    presses
}

/// The play and pause button, which the space bar presses too. Returns whether it was pressed.
pub(crate) fn play_pause(ui: &mut Ui, playing: bool) -> bool {
    let button = Button::new(if playing { "⏸  Pause" } else { "⏵  Play" });
    let response = ui.add(button.fill(theme::ACCENT).min_size(vec2(88.0, CONTROL_HEIGHT)));
    response.on_hover_text("Play or pause  (Space)").clicked() || keys::typed(ui.ctx(), " ") % 2 == 1
}

/// The speed slider, which `+` and `-` move too.
pub(crate) fn speed<U: Copy>(ui: &mut Ui, pacer: &mut Pacer<U>) {
    keep_together(ui, 190.0);
    let mut notch = (pacer.notch() + keys::typed(ui.ctx(), "+=")).saturating_sub(keys::typed(ui.ctx(), "-"));
    ui.scope(|ui| {
        // The handle takes its size from the height of the row.
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().slider_width = 104.0;
        focus::named(ui.add(egui::Slider::new(&mut notch, 0..=pacer.top_notch()).show_value(false)), "Speed")
            .on_hover_text("Speed  (+ and -)");
    });
    pacer.set_notch(notch);
    ui.add(egui::Label::new(theme::note(pacer.speed().label)).extend());
}
