//! Small pieces that the debugger's lists share.

use corelife_studio::battle::bout::Bout;
use corelife_studio::view::palette;
use egui::{Button, Color32, CursorIcon, Frame, Margin, Response, RichText, Sense, Ui, UiBuilder};

use crate::theme;

/// The colour of a warrior's name, or of wild Life.
pub(super) fn tint(warrior: Option<usize>) -> Color32 {
    warrior.map_or(theme::MUTED, |warrior| theme::colour(palette::WARRIORS[warrior].text))
}

/// The warriors' names, as they can be drawn.
pub(super) fn names(bout: &Bout) -> Vec<String> {
    bout.names().iter().map(|name| theme::readable(name)).collect()
}

/// A heading that shares its row.
pub(super) fn title(ui: &mut Ui, title: &str) {
    ui.label(theme::note(title.to_uppercase()).size(11.0).extra_letter_spacing(1.2));
}

pub(super) fn code(text: impl Into<String>) -> RichText {
    RichText::new(text).monospace().size(12.0)
}

pub(super) fn remove_button(ui: &mut Ui, help: &str) -> bool {
    crate::focus::named(ui.add(Button::new(" × ").small().frame(false)), help).on_hover_text(help).clicked()
}

/// A row across the panel, all of which takes a click.
pub(super) fn clickable(ui: &mut Ui, is_current: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let row = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let fill = match (is_current, ui.response().hovered()) {
            (true, _) => theme::ACCENT.gamma_multiply(0.35),
            (false, true) => theme::RAISED,
            (false, false) => Color32::TRANSPARENT,
        };
        Frame::new().fill(fill).corner_radius(4).inner_margin(Margin::symmetric(4, 2)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 16.0;
            contents(ui);
        });
    });
    row.response.on_hover_cursor(CursorIcon::PointingHand)
}
