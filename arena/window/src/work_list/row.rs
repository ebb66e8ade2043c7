//! One row of the list: a name, what and when it is, and its buttons.

use corelife_studio::workspace::{Item, Kind};
use corelife_text::{counted, printable, shown};
use egui::{Align, Label, Layout, Ui, vec2};

use crate::{focus, theme};

/// Returns the place of the button that was clicked.
pub(super) fn row(ui: &mut Ui, name: &str, detail: &str, buttons: &[&str]) -> Option<usize> {
    let name = printable(name);
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        ui.spacing_mut().button_padding.x = 6.0;
        let measure =
            |text: &&str| ui.painter().layout_no_wrap((*text).into(), theme::BUTTON_FONT, theme::TEXT).size().x;
        let buttons_width: f32 = buttons.iter().map(|text| measure(text) + 16.0).sum();
        let size = vec2(ui.available_width() - buttons_width, 36.0);
        ui.allocate_ui_with_layout(size, Layout::top_down(Align::LEFT), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(theme::readable(&name)).truncate());
            ui.add(Label::new(theme::note(detail)).wrap());
        });
        for (place, &label) in buttons.iter().enumerate() {
            let button = focus::named(ui.button(label), &format!("{label} {name}"));
            clicked = button.clicked().then_some(place).or(clicked);
        }
    });
    clicked
}

pub(super) fn describe(item: &Item) -> String {
    match (item.kind, item.file_path()) {
        (Kind::Draft, Some(path)) => format!("Draft of {}", shown(path.file_name().unwrap_or_default().as_ref())),
        (Kind::Draft, None) => "Draft".into(),
        (Kind::Answer, _) => "Answer to a lesson".into(),
        (Kind::Drawing, _) => "Drawing".into(),
        (Kind::File, _) => "File".into(),
        (Kind::Pattern, _) => "Pattern".into(),
    }
}

/// Both times are in milliseconds since 1970.
pub(crate) fn time_since(then: u64, now: u64) -> String {
    if then == 0 {
        return "from an earlier release".into();
    }
    let seconds = now.saturating_sub(then) / 1000;
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];
    match units.into_iter().find(|&(length, _)| seconds >= length.max(5)) {
        Some((length, unit)) => format!("{} ago", counted(seconds / length, unit)),
        None => "just now".into(),
    }
}

#[test]
fn a_time_is_in_its_largest_whole_unit() {
    let said = [0, 59, 60, 7199, 200_000].map(|seconds| time_since(1, 1 + seconds * 1000));
    assert_eq!(said, ["just now", "59 seconds ago", "1 minute ago", "1 hour ago", "2 days ago"]);
}
