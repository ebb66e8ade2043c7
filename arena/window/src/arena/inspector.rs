//! The selected square and thread, in words.

use corelife_studio::battle::trace::Narrator;
use corelife_studio::debugger::{Breakpoint, Debugger, Forecast, Goal, Lineage};
use corelife_text as text;
use corelife_vm::{Colour, Event, Point};
use egui::{Label, RichText, Ui};

use super::overlay::OPERAND_COLOURS;
use super::{close_up, rows};
use crate::theme::{self, count};

const LONGEST_SOURCE_LINE: usize = 400;

fn named(names: &[String], warrior: usize) -> RichText {
    RichText::new(&names[warrior]).color(rows::tint(Some(warrior)))
}

pub(super) fn square(ui: &mut Ui, arena: &mut Debugger, at: Point) {
    let names = rows::names(arena.bout());
    let field = arena.battle().field();
    let past = arena.past(at);
    let label = close_up::label(arena, at).map(|label| format!("{label}: ")).unwrap_or_default();
    ui.label(RichText::new(format!("{label}{}", field.cell(at))).monospace())
        .on_hover_text(field.cell(at).mnemonic().summary());

    let mut rewind = None;
    egui::Grid::new("square").num_columns(2).min_col_width(48.0).spacing([8.0, 2.0]).show(ui, |ui| {
        let mut row = |title: &str, value: RichText| {
            ui.label(theme::note(title));
            let response = ui.add(Label::new(value.size(13.0)).wrap());
            ui.end_row();
            response
        };
        row("Owner", field.owner(at).map_or("nobody".into(), |owner| named(&names, owner)));
        row("Shield", if field.is_shielded(at) { "on" } else { "off" }.into());
        row(
            "Life",
            match field.life(at) {
                None => "dead".into(),
                Some(Colour::Wild) => "alive, wild".into(),
                Some(Colour::Warrior(warrior)) => format!("alive, {}'s", names[warrior]).into(),
            },
        );
        let Some(past) = past else { return drop(row("Written", "not known yet".into())) };
        if let Some((place, line)) = past.lineage.and_then(|lineage| source_line(arena, lineage)) {
            row("Source", place.into()).on_hover_text(RichText::new(line).monospace());
        }
        let Some(change) = past.last_change else { return drop(row("Written", "never".into())) };
        row("Written", format!("by {}", change.author.describe(&names)).into());
        ui.label("");
        if ui
            .link(RichText::new(format!("at tick {}", count(change.tick))).size(13.0))
            .on_hover_text("Go back to that moment")
            .clicked()
        {
            rewind = Some(Goal::Position(change.position));
        }
    });
    ui.horizontal(|ui| {
        ui.label(theme::note("Break on"));
        for (breakpoint, title, key) in [(Breakpoint::Run(at), "run", "B"), (Breakpoint::Write(at), "write", "W")] {
            if ui
                .checkbox(&mut arena.breakpoints.contains(&breakpoint), title)
                .on_hover_text(format!("({key})"))
                .changed()
            {
                arena.toggle_breakpoint(breakpoint);
            }
        }
    });
    if let Some(goal) = rewind {
        arena.visit(goal, at);
    }
}

/// Where a cell was written, and the text of that line.
fn source_line(arena: &Debugger, Lineage { warrior, place }: Lineage) -> Option<(String, String)> {
    let entrant = &arena.bout().entrants[usize::from(warrior)];
    let number = entrant.source_map.line(place)?;
    let line = text::shortened(&text::printable(entrant.source.lines().nth(number - 1)?), LONGEST_SOURCE_LINE);
    Some((format!("{}, line {number}, cell {place}", theme::readable(entrant.name())), line))
}

pub(super) fn thread(ui: &mut Ui, arena: &Debugger, forecast: &Forecast, follow: &mut bool) {
    let names = rows::names(arena.bout());
    let thread = forecast.thread;
    theme::section(ui, if arena.thread().is_some() { "Selected thread" } else { "Next to run" });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(named(&names, thread.warrior));
        ui.label(theme::note(format!("on {}, in tick {}", thread.at, count(thread.tick))));
    });
    if arena.square != Some(thread.at) || arena.battle().field().cell(thread.at) != forecast.cell {
        ui.label(RichText::new(forecast.cell.to_string()).monospace());
    }
    let narrator = Narrator { names: &names, size: arena.battle().field().size() };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mnemonic = forecast.cell.mnemonic();
        ui.label(theme::note(format!("`{}` {}. The result will be:", mnemonic.signature(), mnemonic.summary())));
        for &event in &forecast.events {
            let tint = if let Event::Resolved { operand, .. } = event { OPERAND_COLOURS[operand] } else { theme::TEXT };
            if let Some(clause) = narrator.clause(event) {
                ui.label(RichText::new(clause).size(13.0).color(tint));
            }
        }
    });
    if arena.thread().is_some() {
        ui.checkbox(follow, "Keep it in view");
    }
}
