//! What stands above every screen: the tabs, and strips that stay until they are answered.

use egui::text::LayoutJob;
use egui::{
    Align, Button, Color32, Context, FontId, Key, Label, Layout, Margin, Modifiers, RichText, TopBottomPanel, Ui,
};

use crate::narrow::{Shape, is_narrow, shape};
use crate::{double_click, focus, help, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Arena,
    Editor,
    Laboratory,
    Town,
    Lessons,
}

const TABS: [(Tab, &str, Key, &str); 5] = [
    (Tab::Arena, "Arena", Key::F1, "Watch and debug a battle"),
    (Tab::Editor, "Editor", Key::F2, "Write a warrior"),
    (Tab::Laboratory, "Laboratory", Key::F3, "Draw and run Life patterns"),
    (Tab::Town, "Town", Key::F4, "Schelling's model of segregation"),
    (Tab::Lessons, "Lessons", Key::F8, "Learn to write warriors, a puzzle at a time"),
];

impl Tab {
    /// As its button has it.
    pub fn name(self) -> &'static str {
        TABS.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    /// In any letter case.
    pub fn named(name: &str) -> Option<Self> {
        TABS.iter().find(|row| row.1.eq_ignore_ascii_case(name)).map(|row| row.0)
    }
}

/// An open dialog has the keys to itself.
fn pressed(ctx: &Context, modifiers: Modifiers, key: Key) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_none()) && ctx.input_mut(|input| input.consume_key(modifiers, key))
}

/// Returns whether it was pressed.
pub(crate) fn share_button(ui: &mut Ui, tab: Tab) -> bool {
    let subject = match tab {
        Tab::Arena => "this battle, at this tick",
        Tab::Editor => "a fight of the draft",
        Tab::Laboratory => "this pattern",
        Tab::Town => "this run",
        Tab::Lessons => "this lesson, with your answer",
    };
    let is_clicked = ui.button("Share").on_hover_text(format!("Copy a link to {subject}  (Ctrl+K)")).clicked();
    if is_clicked {
        double_click::ignore_second_click(ui.ctx());
    }
    is_clicked || pressed(ui.ctx(), Modifiers::COMMAND, Key::K)
}

/// Returns whether it was pressed.
pub(crate) fn work_button(ui: &mut Ui) -> bool {
    let button = ui.button(if is_narrow(ui.ctx()) { "Work" } else { "Your work" });
    button.on_hover_text("Your drafts, drawings and files  (F9)").clicked()
        || pressed(ui.ctx(), Modifiers::NONE, Key::F9)
}

/// Returns the tab that was chosen. `status` fills the rest of the bar, from the right.
pub(crate) fn tabs(ctx: &Context, current: Tab, status: impl FnOnce(&mut Ui)) -> Option<Tab> {
    let mut chosen = pressed(ctx, Modifiers::COMMAND, Key::E).then_some(Tab::Editor);
    let margin = if is_narrow(ctx) { Margin::symmetric(8, 2) } else { Margin::symmetric(16, 4) };
    TopBottomPanel::top("tabs").frame(theme::panel().inner_margin(margin)).show(ctx, |ui| {
        ui.spacing_mut().button_padding.y = 3.0;
        ui.spacing_mut().interact_size.y = 22.0;
        ui.horizontal(|ui| {
            if is_narrow(ctx) {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding = egui::vec2(5.0, 6.0);
            } else {
                ui.label(RichText::new("CoreLife").size(16.0));
                ui.add_space(8.0);
            }
            for (tab, name, key, purpose) in TABS {
                let name = match tab {
                    Tab::Laboratory if is_narrow(ctx) => "Lab",
                    Tab::Lessons if is_narrow(ctx) => "Learn",
                    _ => name,
                };
                let response = ui.add(Button::new(name).fill(if tab == current { theme::LINE } else { theme::PANEL }));
                if tab == Tab::Arena && pressed(ctx, Modifiers::NONE, Key::F10) {
                    response.request_focus();
                    focus::named(response.clone(), name);
                }
                let clicked = response.on_hover_text(format!("{purpose}  ({})", key.name())).clicked();
                if clicked || pressed(ctx, Modifiers::NONE, key) {
                    chosen = Some(tab);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), status);
        });
    });
    chosen.filter(|&tab| tab != current)
}

/// A strip with `text` at its left, and buttons at its right of which the first is the main one.
/// Returns the place of the button that was clicked.
fn strip(ctx: &Context, name: &'static str, buttons: &[&str], text: impl FnOnce(&mut Ui)) -> Option<usize> {
    let mut clicked = None;
    let margin = if is_narrow(ctx) { Margin::symmetric(8, 4) } else { Margin::symmetric(16, 8) };
    TopBottomPanel::top(name).frame(theme::panel().fill(theme::RAISED).inner_margin(margin)).show(ctx, |ui| {
        let mut text = Some(text);
        if is_narrow(ctx) {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 2.0);
            ui.spacing_mut().button_padding.x = 7.0;
        }
        // An upright phone has no room for the text beside two buttons.
        text.take_if(|_| shape(ctx) == Shape::Upright && buttons.len() > 1).map(|text| ui.vertical(text));
        ui.with_layout(Layout::right_to_left(Align::TOP), |ui| {
            for (index, &label) in buttons.iter().enumerate().rev() {
                let fill = if index == 0 && buttons.len() > 1 { theme::ACCENT } else { theme::LINE };
                if ui.add(Button::new(label).fill(fill)).clicked() {
                    clicked = Some(index);
                    double_click::ignore_second_click(ctx);
                }
            }
            text.map(|text| ui.vertical(text));
        });
    });
    clicked
}

fn line(ui: &mut Ui, text: &str, tint: Color32) {
    let size = if is_narrow(ui.ctx()) { 12.0 } else { 14.0 };
    let mut job = LayoutJob::simple(theme::readable(text), FontId::proportional(size), tint, ui.available_width());
    // The rest is in a tooltip, and the page's footer has all of a link's fault.
    job.wrap.max_rows = 3;
    ui.add_space(if is_narrow(ui.ctx()) { 0.0 } else { 5.0 });
    ui.add(Label::new(ui.fonts(|fonts| fonts.layout_job(job))));
}

/// Says what the game is. Once it is answered, returns whether the user wants the first lesson.
pub(crate) fn welcome(ctx: &Context) -> Option<bool> {
    let text =
        |ui: &mut Ui| if is_narrow(ctx) { line(ui, help::THE_GAME_IN_BRIEF, theme::TEXT) } else { help::the_game(ui) };
    strip(ctx, "welcome", &["Learn to play", "Close"], text).map(|button| button == 0)
}

/// For the editor, while its draft is the answer to a lesson. Returns whether the user wants to go back.
pub(crate) fn answer_in_editor(ctx: &Context) -> bool {
    let text = |ui: &mut Ui| line(ui, "This is your answer. Its changes go back with you.", theme::TEXT);
    strip(ctx, "answer", &["Back to the lesson"], text).is_some()
}

/// Returns whether it was dismissed.
pub(crate) fn warning(ctx: &Context, message: &str) -> bool {
    strip(ctx, "warning", &["Dismiss"], |ui| line(ui, message, theme::DANGER)).is_some()
}

/// Says that something was done. Returns whether it was dismissed.
pub(crate) fn news(ctx: &Context, message: &str) -> bool {
    strip(ctx, "news", &["OK"], |ui| line(ui, message, theme::TEXT)).is_some()
}

/// Says that work could not be stored. Once it is answered, returns whether the user wants that as a download.
pub(crate) fn unkept(ctx: &Context, message: &str) -> Option<bool> {
    strip(ctx, "unkept", &["Download it", "Dismiss"], |ui| line(ui, message, theme::DANGER)).map(|button| button == 0)
}
