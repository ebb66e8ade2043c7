//! The ending: who won and why.

use corelife_studio::bout::{Bout, last_out};
use corelife_studio::palette;
use corelife_vm::Outcome;

use crate::window::egui::{self, Align2, Button, Context, Rect, RichText, vec2};
use crate::window::theme;

#[derive(Clone, Copy)]
pub(super) enum Choice {
    NewSeed,
    Replay,
    Dismiss,
    /// Why did this warrior die?
    Explain(usize),
}

/// Shows the verdict at the foot of the stage, and returns the button that was clicked.
pub(super) fn show(ctx: &Context, stage: Rect, bout: &Bout, outcome: &Outcome) -> Option<Choice> {
    let (headline, tint) = match outcome.winners[..] {
        [] => ("No survivor".into(), theme::TEXT),
        [winner] => (format!("{} wins", bout.names()[winner]), theme::colour(palette::WARRIORS[winner].text)),
        _ => ("A tie".into(), theme::TEXT),
    };
    let mut choice = None;
    let area = egui::Area::new("ending".into()).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(stage.center_bottom() - vec2(0.0, 32.0)).show(ctx, |ui| {
        theme::card().stroke((1.0, tint)).show(ui, |ui| {
            ui.set_width((stage.width() - 80.0).clamp(280.0, 420.0));
            ui.add(egui::Label::new(RichText::new(headline).size(28.0).color(tint)).truncate());
            egui::ScrollArea::vertical().max_height(stage.height() / 2.0).show(ui, |ui| {
                for (index, line) in bout.verdict(outcome).into_iter().enumerate() {
                    ui.label(if index == 0 { RichText::new(line) } else { theme::note(line) });
                }
            });
            ui.add_space(6.0);
            ui.horizontal_wrapped(|ui| {
                let why = last_out(outcome.warriors.iter().copied())
                    .map(|warrior| (Button::new("Why did it die?"), Choice::Explain(warrior)));
                let restarts = [
                    (Button::new("New seed").fill(theme::ACCENT), Choice::NewSeed),
                    (Button::new("Watch again"), Choice::Replay),
                ];
                for (button, meaning) in
                    restarts.into_iter().chain(why).chain([(Button::new("Close"), Choice::Dismiss)])
                {
                    if ui.add(button.min_size(vec2(0.0, 30.0))).clicked() {
                        choice = Some(meaning);
                    }
                }
            });
        });
    });
    choice
}
