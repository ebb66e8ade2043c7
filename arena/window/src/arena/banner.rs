//! The ending: who won and why.

use corelife_studio::battle::bout::{Bout, last_out};
use corelife_studio::view::palette;
use corelife_vm::Outcome;
use egui::{Button, Frame, RichText, Ui, vec2};

use crate::theme;

#[derive(Clone, Copy)]
pub(super) enum Choice {
    NewSeed,
    Replay,
    Dismiss,
    /// Why did this warrior die?
    Explain(usize),
}

/// Shows the verdict in a card across the side panel, and returns the button that was clicked.
pub(super) fn show(ui: &mut Ui, bout: &Bout, outcome: &Outcome) -> Option<Choice> {
    let (headline, tint) = match outcome.winners[..] {
        [] => ("No survivor".into(), theme::TEXT),
        [winner] => {
            (format!("{} wins", super::rows::names(bout)[winner]), theme::colour(palette::WARRIORS[winner].text))
        }
        _ => ("A tie".into(), theme::TEXT),
    };
    let mut choice = None;
    Frame::new().stroke((1.0, tint)).corner_radius(8).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = vec2(7.0, 4.0);
        let mut button =
            |ui: &mut Ui, button: Button, meaning| choice = ui.add(button).clicked().then_some(meaning).or(choice);
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                button(ui, Button::new("Close"), Choice::Dismiss);
                let headline = egui::Label::new(RichText::new(headline).size(22.0).color(tint)).truncate();
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(headline));
            });
        });
        for (index, line) in bout.verdict(outcome).into_iter().enumerate() {
            ui.label(if index == 0 { RichText::new(theme::readable(&line)).size(13.0) } else { theme::note(line) });
        }
        if bout.entrants.len() > 2 {
            places(ui, bout, outcome);
        }
        ui.horizontal_wrapped(|ui| {
            button(ui, Button::new("New seed").fill(theme::ACCENT), Choice::NewSeed);
            button(ui, Button::new("Replay"), Choice::Replay);
            if let Some(warrior) = last_out(outcome.warriors.iter().copied()) {
                button(ui, Button::new("Why did it die?"), Choice::Explain(warrior));
            }
        });
    });
    choice
}

/// Every warrior of a melee, in order of place.
fn places(ui: &mut Ui, bout: &Bout, outcome: &Outcome) {
    let mut names = Vec::from_iter(super::rows::names(bout).into_iter().enumerate());
    names.sort_by_key(|&(seat, _)| outcome.place(seat));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        ui.spacing_mut().interact_size.y = 16.0;
        for (seat, name) in names {
            let text = RichText::new(format!("{}.\u{a0}{name}", outcome.place(seat))).size(13.0);
            ui.label(text.color(theme::colour(palette::WARRIORS[seat].text)));
        }
    });
}
