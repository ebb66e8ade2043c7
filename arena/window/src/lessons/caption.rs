//! The lines under the field: how the learner stands, and what the next instruction will do.

use corelife_studio::debugger::Forecast;
use corelife_studio::view::palette;
use corelife_text::{counted, listed};
use corelife_vm::{Event, Fate, Point, WriteKind, WriteOutcome};
use egui::text::{LayoutJob, TextFormat};
use egui::{FontId, Label, Ui};

use super::running::Running;
use crate::narrow::is_narrow;
use crate::theme;

pub(super) fn show(ui: &mut Ui, running: &Running) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add_space(2.0);
    let battle = running.debugger.battle();
    let when = match battle.ticks() {
        tick if battle.is_mid_tick() => format!("In tick {}. ", theme::count(tick + 1)),
        tick => format!("Tick {}. ", theme::count(tick)),
    };
    // In a score the seats, and so the colours, are the league's.
    let who = if running.battle.seat == 0 { "You" } else { "You, in yellow," };
    let learner = running.learner();
    let mut state = format!(" have {} and {}.", counted(learner.area, "square"), counted(learner.threads, "thread"));
    state.extend(running.pointers().map(|(label, at)| format!("  {label}: {}", running.value(at))));
    let own_colour = theme::colour(palette::WARRIORS[running.battle.seat].text);
    let mut line = LayoutJob::default();
    for (words, tint) in [(&*when, theme::MUTED), (who, own_colour), (&state, theme::MUTED)] {
        line.append(words, 0.0, TextFormat::simple(FontId::proportional(12.0), tint));
    }
    ui.add(Label::new(line).truncate());
    let selected =
        || running.debugger.square.map(|at| format!("The outlined square holds {}", battle.field().cell(at)));
    if let Some(line) = running.forecast().map(|next| foretell(running, next)).or_else(selected)
        && !is_narrow(ui.ctx())
    {
        ui.add(Label::new(theme::note(line).color(theme::TEXT)).truncate());
    }
}

/// Squares go by their labels, or by the numbers along the field's edges.
fn foretell(running: &Running, forecast: &Forecast) -> String {
    let name = |at: Point| match running.pointers().find(|pointer| pointer.1 == at) {
        Some((label, _)) => label.into(),
        None => {
            let [x, y] = running.numbers(at);
            format!("({x},{y})")
        }
    };
    let mut deeds = Vec::new();
    let mut successors = Vec::new();
    for &event in &forecast.events {
        deeds.push(match event {
            Event::Write { at, outcome: WriteOutcome::Shield, .. } => format!("break the shield on {}", name(at)),
            Event::Write { at, outcome: WriteOutcome::LostDice(_), .. } => format!("lose the dice for {}", name(at)),
            Event::Write { at, kind: WriteKind::Cell, cell, .. } => {
                format!("write {} on {}", cell.mnemonic(), name(at))
            }
            Event::Write { at, kind: WriteKind::Flow, .. } => format!("change the arrows of {}", name(at)),
            Event::Write { at, kind, cell, .. } => {
                let verb = if kind == WriteKind::Step { "step" } else { "set" };
                format!("{verb} {} to ({},{})", name(at), cell.operands()[0].x, cell.operands()[0].y)
            }
            Event::OutOfReach { at, .. } => format!("fail to reach {}", name(at)),
            Event::Shielded { at, .. } => format!("shield {}", name(at)),
            Event::Sown { at, took, .. } => format!("{} {}", if took { "sow" } else { "fail to sow" }, name(at)),
            Event::Reaped { at, .. } => format!("reap {}", name(at)),
            Event::ThreadEnded { .. } => "end its thread".into(),
            Event::Successor { at, fate: Fate::OverLimit, .. } => format!("drop a thread for {}", name(at)),
            Event::Successor { at, .. } => {
                successors.push(name(at));
                continue;
            }
            _ => continue,
        });
    }
    if !successors.is_empty() {
        deeds.push(format!("go to {}", listed(&successors)));
    }
    let thread = forecast.thread;
    let whose = match thread.warrior == running.battle.seat {
        true => "the".into(),
        false => format!("{}'s", running.battle.bout.entrants[thread.warrior].name()),
    };
    format!("Next, {whose} {} on {} will {}.", forecast.cell.mnemonic(), name(thread.at), listed(&deeds))
}
