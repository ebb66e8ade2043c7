//! The look that every screen shares: colours, type, panels and a few small pieces.

use corelife_studio::view::palette::{self, Rgb};
use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Frame, Margin, RichText, Stroke, TextStyle, Ui, vec2};

pub(crate) const BACKDROP: Color32 = colour(palette::BACKDROP);
pub(crate) const PANEL: Color32 = colour(palette::PANEL);
pub(crate) const RAISED: Color32 = colour(palette::RAISED);
pub(crate) const LINE: Color32 = colour(palette::LINE);
pub(crate) const TEXT: Color32 = colour(palette::TEXT);
pub(crate) const MUTED: Color32 = colour(palette::MUTED);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(58, 104, 232);
pub(crate) const DANGER: Color32 = Color32::from_rgb(255, 122, 112);
/// Source within a sentence.
pub(crate) const CODE: Color32 = Color32::from_rgb(150, 205, 255);
pub(crate) const BUTTON_FONT: FontId = FontId::proportional(14.0);

pub(crate) const fn colour(Rgb([r, g, b]): Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

/// egui's own fonts, less the one of emoji.
fn fewer_fonts() -> egui::FontDefinitions {
    use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, UBUNTU_LIGHT};
    let mut fonts = egui::FontDefinitions::empty();
    for (name, bytes, scale) in [("Hack", HACK_REGULAR, 1.0), ("Ubuntu", UBUNTU_LIGHT, 1.0), ("icons", EMOJI_ICON, 0.9)]
    {
        let font = egui::FontData::from_static(bytes).tweak(egui::FontTweak { scale, ..Default::default() });
        fonts.font_data.insert(name.into(), font.into());
    }
    fonts.families.insert(egui::FontFamily::Proportional, ["Ubuntu", "icons"].map(String::from).into());
    fonts.families.insert(egui::FontFamily::Monospace, ["Hack", "Ubuntu", "icons"].map(String::from).into());
    fonts
}

pub(crate) fn install(ctx: &egui::Context) {
    let mut fonts = if cfg!(feature = "desktop") { egui::FontDefinitions::default() } else { fewer_fonts() };
    // The proportional font has no arrows, and borrows them from the monospace one.
    fonts.families.entry(egui::FontFamily::Proportional).or_default().insert(1, "Hack".into());
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.style_mut(|style| {
        style.text_styles = [
            (TextStyle::Heading, FontId::proportional(22.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, BUTTON_FONT),
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(11.0, 6.0);
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = RAISED;
        visuals.extreme_bg_color = BACKDROP;
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.error_fg_color = DANGER;
        visuals.window_corner_radius = 10.into();
        visuals.selection = egui::style::Selection { bg_fill: ACCENT, stroke: Stroke::new(1.0, TEXT) };
        // Blinking would keep the window from sleeping.
        visuals.text_cursor.blink = false;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
        for (widget, fill, button) in [
            (&mut widgets.noninteractive, PANEL, PANEL),
            (&mut widgets.inactive, LINE, RAISED),
            (&mut widgets.hovered, LINE, LINE),
            (&mut widgets.open, LINE, LINE),
            (&mut widgets.active, ACCENT, ACCENT),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = button;
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = 4.into();
            widget.expansion = 0.0;
        }
    });
}

/// The frame of a panel at an edge of the window.
pub(crate) fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(16, 12))
}

/// A seed, which when clicked copies the `command` that replays the battle or whatever else `subject` names.
pub(crate) fn seed(ui: &mut Ui, seed: u64, command: Option<String>, subject: &str) {
    let label = egui::Label::new(note(format!("seed {seed}"))).truncate();
    let Some(command) = command else { return drop(ui.add(label)) };
    let response = ui.add(label.sense(egui::Sense::click())).on_hover_ui(|ui| {
        ui.label(RichText::new(&command).monospace());
        ui.label(note(format!("This command replays the {subject}. Click to copy it.")));
    });
    if response.clicked() {
        ui.ctx().copy_text(command);
    }
}

/// The frame round the stage.
pub(crate) fn backdrop() -> Frame {
    Frame::new().fill(BACKDROP).inner_margin(10)
}

/// The frame of something that floats over the stage.
pub(crate) fn card() -> Frame {
    let shadow = egui::Shadow { offset: [0, 6], blur: 24, spread: 0, color: Color32::from_black_alpha(150) };
    Frame::new().fill(PANEL).stroke(Stroke::new(1.0, LINE)).corner_radius(12).inner_margin(18).shadow(shadow)
}

/// A message that floats at the top of the stage.
pub(crate) fn notice(ctx: &egui::Context, stage: egui::Rect, notice: &str, edge: Color32) {
    let area = egui::Area::new("notice".into()).pivot(egui::Align2::CENTER_TOP).interactable(false);
    area.fixed_pos(stage.center_top() + vec2(0.0, 20.0)).show(ctx, |ui| {
        card().inner_margin(12).stroke((1.0, edge)).show(ui, |ui| {
            ui.set_max_width((stage.width() - 50.0).clamp(180.0, 560.0));
            ui.label(readable(notice));
        });
    });
}

/// Text with the letters that the fonts lack spelt in Latin ones, so that `龍王` is `Long Wang` and not two boxes.
pub(crate) fn readable(text: &str) -> String {
    // The fonts have Latin, Greek and Cyrillic.
    let is_drawn = |c: &char| *c < '\u{530}' || !c.is_alphabetic() && !('\u{3000}'..='\u{ffef}').contains(c);
    let mut readable = String::new();
    let characters: Vec<char> = text.chars().collect();
    for run in characters.chunk_by(|a, b| is_drawn(a) == is_drawn(b)) {
        let run_text = String::from_iter(run);
        readable += &if is_drawn(&run[0]) { run_text } else { deunicode::deunicode_with_tofu(&run_text, "?") };
    }
    readable
}

/// A sentence that has source between backticks.
pub(crate) fn with_code(sentence: &str, size: f32, prose: Color32, code: Color32) -> LayoutJob {
    let formats = [(FontId::proportional(size), prose), (FontId::monospace(size - 1.0), code)];
    let formats =
        formats.map(|(font, tint)| TextFormat { valign: egui::Align::Center, ..TextFormat::simple(font, tint) });
    let mut job = LayoutJob::default();
    sentence.split('`').zip(formats.iter().cycle()).for_each(|(text, format)| job.append(text, 0.0, format.clone()));
    job
}

/// Small text of second importance.
pub(crate) fn note(text: impl Into<String>) -> RichText {
    RichText::new(readable(&text.into())).small().color(MUTED)
}

/// The title of a part of a panel.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(note(title.to_uppercase()).size(11.0).extra_letter_spacing(1.2));
}

/// A thin bar across the panel, filled from the left by fractions of its length.
pub(crate) fn bar(ui: &mut Ui, height: f32, parts: impl IntoIterator<Item = (f32, Color32)>) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2, RAISED);
    let mut left = rect.left();
    for (fraction, colour) in parts {
        let right = left + fraction * rect.width();
        ui.painter().rect_filled(egui::Rect::from_x_y_ranges(left..=right, rect.y_range()), 2, colour);
        left = right;
    }
}

/// A count with commas between its thousands.
pub(crate) fn count(number: impl Into<u64>) -> String {
    corelife_text::grouped(number.into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_letters_that_cannot_be_drawn_are_spelt_out() {
        let shown = ["龍王 #2", "さくら wins", "Zoë → Ёж ⏵"].map(super::readable);
        assert_eq!(shown, ["Long Wang #2", "sakura wins", "Zoë → Ёж ⏵"]);
    }

    #[test]
    fn counts_are_grouped_in_thousands() {
        assert_eq!([0u32, 999, 1000, 1_048_006].map(super::count), ["0", "999", "1,000", "1,048,006"]);
    }
}
