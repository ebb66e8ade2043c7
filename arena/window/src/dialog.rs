//! The frame and the small pieces of a dialog that takes over the window.

use egui::{Align, Button, Color32, Context, Event, Frame, Layout, Response, RichText, TextEdit, Ui, vec2};

use crate::narrow::is_narrow;
use crate::{focus, theme};

/// Shows a dialog. It returns true when Escape is pressed or `contents` returns true.
///
/// It uses up the frame's keys, so show it before the screen behind it.
pub(crate) fn show(ctx: &Context, title: &str, wanted_width: f32, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let modal = egui::Modal::new(egui::Id::new(title)).frame(frame(ctx));
    let shown = modal.backdrop_color(Color32::from_black_alpha(170)).show(ctx, |ui| {
        ui.set_width(width(ctx, wanted_width));
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        if is_narrow(ctx) {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            ui.spacing_mut().button_padding.x = 7.0;
            ui.label(RichText::new(title).size(17.0));
        } else {
            ui.heading(title);
        }
        // It scrolls only under a phone's keyboard, or round a long error.
        let height = room(ctx, 0.0);
        let area = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
        let scrolled = area.show(ui, |ui| {
            let is_over = contents(ui);
            focus::reveal(ui);
            is_over
        });
        scrolled.inner
    });
    let escaped = ctx.input(|input| input.key_pressed(egui::Key::Escape));
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            !matches!(event, Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_))
        })
    });
    shown.inner || escaped
}

pub(crate) fn frame(ctx: &Context) -> Frame {
    if is_narrow(ctx) { theme::card().inner_margin(8) } else { theme::card() }
}

/// As much of the width that is wanted as the window has.
pub(crate) fn width(ctx: &Context, wanted: f32) -> f32 {
    wanted.min(ctx.screen_rect().width() - if is_narrow(ctx) { 26.0 } else { 60.0 })
}

/// Gives a dialog's field the keyboard, unless Tab has taken that to something else.
pub(crate) fn focus_by_default(ui: &Ui, field: egui::Id) {
    let is_in_dialog = |id| ui.ctx().read_response(id).is_some_and(|focused| focused.layer_id == ui.layer_id());
    if !ui.memory(|memory| memory.focused()).is_some_and(is_in_dialog) {
        ui.memory_mut(|memory| memory.request_focus(field));
    }
}

/// Whether Enter was pressed for the dialog as a whole, and not for one of its buttons.
pub(crate) fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter)) && !focus::is_on_control(ui.ctx())
}

/// The frame of a list or of text that is set into a dialog.
pub(crate) fn well() -> Frame {
    Frame::new().fill(theme::BACKDROP).corner_radius(8).inner_margin(6)
}

/// A scrolling list in a [`well`], as tall as the window allows if the rest of the dialog takes `rest` points.
pub(crate) fn list<T>(ui: &mut Ui, id: impl std::hash::Hash, rest: f32, rows: impl FnOnce(&mut Ui) -> T) -> T {
    let height = room(ui.ctx(), rest + 12.0).min(440.0);
    let area =
        egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).min_scrolled_height(height).max_height(height);
    let revealing = |ui: &mut Ui| {
        let inner = rows(ui);
        focus::reveal(ui);
        inner
    };
    well().show(ui, |ui| area.show(ui, revealing).inner).inner
}

/// The height that is left in a dialog whose other contents take `rest` points.
pub(crate) fn room(ctx: &Context, rest: f32) -> f32 {
    (ctx.screen_rect().height() - if is_narrow(ctx) { 50.0 } else { 100.0 } - rest).max(60.0)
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
    let is_narrow = is_narrow(ui.ctx());
    ui.add_space(if is_narrow { 0.0 } else { 4.0 });
    let size = vec2(if is_narrow { 64.0 } else { 84.0 }, 30.0);
    let right = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = if is_narrow { 12.0 } else { 24.0 };
        let main = ui.add_enabled(enabled, Button::new(main).fill(theme::ACCENT).min_size(size));
        (main.clicked(), ui.add(Button::new("Cancel").min_size(size)).clicked())
    };
    egui::Sides::new().height(size.y).show(ui, left, right).1
}
