//! The bar of controls under the stage: play, pause and speed, and buttons that have keys.

use super::egui::{self, Button, Context, Ui, vec2};
use super::pacer::Pacer;
use super::{keys, theme};

const CONTROL_HEIGHT: f32 = 30.0;

/// Lays out the bar. Its controls wrap in a narrow window.
pub(super) fn bar(ctx: &Context, controls: impl FnOnce(&mut Ui)) {
    egui::TopBottomPanel::bottom("transport").frame(theme::panel()).show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
        ui.horizontal_wrapped(controls);
    });
}

/// A button that `key`, a lower-case character, presses too. Returns how many times it was pressed.
pub(super) fn button(ui: &mut Ui, label: &str, key: &str, help: &str) -> usize {
    let clicked = ui.button(label).on_hover_text(format!("{help}  ({})", key.to_uppercase())).clicked();
    usize::from(clicked) + if ui.is_enabled() { keys::typed(ui.ctx(), key) } else { 0 }
}

/// The play and pause button, which the space bar presses too. Returns whether it was pressed.
pub(super) fn play_pause(ui: &mut Ui, playing: bool) -> bool {
    let button = Button::new(if playing { "⏸  Pause" } else { "⏵  Play" });
    let response = ui.add(button.fill(theme::ACCENT).min_size(vec2(88.0, CONTROL_HEIGHT)));
    response.on_hover_text("Play or pause  (Space)").clicked() || keys::typed(ui.ctx(), " ") % 2 == 1
}

/// The speed slider, which `+` and `-` move too.
pub(super) fn speed<U: Copy>(ui: &mut Ui, pacer: &mut Pacer<U>) {
    let mut notch = (pacer.notch() + keys::typed(ui.ctx(), "+=")).saturating_sub(keys::typed(ui.ctx(), "-"));
    ui.scope(|ui| {
        // The handle takes its size from the height of the row.
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().slider_width = 104.0;
        ui.add(egui::Slider::new(&mut notch, 0..=pacer.top_notch()).show_value(false))
            .on_hover_text("Speed  (+ and -)");
    });
    pacer.set_notch(notch);
    ui.add(egui::Label::new(theme::note(pacer.speed().label)).extend());
}
