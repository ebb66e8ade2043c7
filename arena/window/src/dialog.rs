//! The frame and the small pieces of a dialog that takes over the window.

use egui::{Align, Button, Color32, Context, Event, Frame, Layout, Response, RichText, TextEdit, Ui, vec2};

use crate::theme;

/// Shows a dialog. It returns true when Escape is pressed or `contents` returns true.
///
/// It uses up the frame's keys, so show it before the screen behind it.
pub(crate) fn show(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let modal = egui::Modal::new(egui::Id::new(title)).frame(theme::card());
    let shown = modal.backdrop_color(Color32::from_black_alpha(170)).show(ctx, |ui| {
        ui.set_width(width.min(ctx.screen_rect().width() - 60.0));
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ui.heading(title);
        contents(ui)
    });
    let escaped = ctx.input(|input| input.key_pressed(egui::Key::Escape));
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            !matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
        })
    });
    shown.inner || escaped
}

/// The frame of a list or of text that is set into a dialog.
pub(crate) fn well() -> Frame {
    Frame::new().fill(theme::BACKDROP).corner_radius(8).inner_margin(6)
}

pub(crate) fn field(text: &mut String, width: f32) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(width).margin(vec2(8.0, 5.0))
}

/// A line of a list, which can be clicked anywhere along its length.
pub(crate) fn row(ui: &mut Ui, height: f32, text: RichText) -> Response {
    let layout = Layout::top_down_justified(Align::LEFT);
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), height), layout, |ui| {
        ui.spacing_mut().button_padding = vec2(8.0, 2.0);
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Color32::TRANSPARENT;
        ui.add(Button::new(text).truncate().min_size(vec2(0.0, height)))
    });
    row.inner
}

/// The last row: something on the left, then Cancel and the main button. Returns (main, Cancel) as clicked.
pub(crate) fn buttons(ui: &mut Ui, main: &str, enabled: bool, left: impl FnOnce(&mut Ui)) -> (bool, bool) {
    ui.add_space(4.0);
    let size = vec2(84.0, 30.0);
    let right = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 24.0;
        let main = ui.add_enabled(enabled, Button::new(main).fill(theme::ACCENT).min_size(size));
        (main.clicked(), ui.add(Button::new("Cancel").min_size(size)).clicked())
    };
    egui::Sides::new().height(size.y).show(ui, left, right).1
}
