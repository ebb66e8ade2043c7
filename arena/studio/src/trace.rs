//! A battle's events in words: a line for each instruction, generation and exit.

use corelife_vm::{Battle, BirthEffect, Colour, Contest, Event, Fate, Size, Target, WriteKind, WriteOutcome};
use corelife_warriors::text::counted;

use crate::bout::describe_exit;

/// Runs one instruction, and tells of it and of the end of the tick, if that followed.
pub fn step(battle: &mut Battle, names: &[String]) -> Vec<String> {
    let mut events = Vec::new();
    battle.step_instruction(&mut |event| events.push(event));
    let narrator = Narrator { names, size: battle.field().size() };
    let starts_line = |event: &Event| matches!(event, Event::Generation { .. } | Event::Out { .. });
    events.chunk_by(|_, next| !starts_line(next)).map(|events| narrator.line(events)).collect()
}

/// Puts the events of one battle into words.
pub struct Narrator<'a> {
    pub names: &'a [String],
    pub size: Size,
}

impl Narrator<'_> {
    fn line(&self, events: &[Event]) -> String {
        let width = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0).max("Life".len());
        let mut clauses: Vec<String> = events.iter().filter_map(|&event| self.clause(event)).collect();
        let (tick, subject) = match events[0] {
            Event::Run { tick, warrior, at, cell, .. } => {
                clauses.insert(0, format!("{at:<9} {:<32}", cell.to_string()));
                (tick, self.names[warrior].as_str())
            }
            Event::Generation { tick, .. } => {
                clauses.insert(0, counted(events.len() as u64 - 1, "birth"));
                (tick, "Life")
            }
            Event::Out { warrior, exit, .. } => (exit.tick, self.names[warrior].as_str()),
            _ => return String::new(),
        };
        format!("{tick:>5}  {subject:<width$}  {}", clauses.join(" | "))
    }

    /// One event in a few words, unless it is too common to mention.
    pub fn clause(&self, event: Event) -> Option<String> {
        Some(match event {
            Event::Resolved { operand, pointer, target, .. } => {
                let through = pointer.map(|pointer| format!(" via {pointer}")).unwrap_or_default();
                format!("{}: {}{through}", ["1st", "2nd"][operand], self.target(target))
            }
            Event::Write { at, kind, outcome, cell, .. } => {
                let value = cell.operands()[0];
                let (part, written) = match kind {
                    WriteKind::Cell => ("cell", format!("`{}`", cell.mnemonic())),
                    WriteKind::Flow if cell.flow().is_empty() => ("flow", "no flow".into()),
                    WriteKind::Flow => ("flow", format!("flow {}", cell.flow())),
                    WriteKind::Step => ("step", format!("a step to ({},{})", value.x, value.y)),
                    _ => ("value", format!("value ({},{})", value.x, value.y)),
                };
                match outcome {
                    WriteOutcome::Shield => format!("{part} write on {at} failed: its shield went off"),
                    WriteOutcome::LostDice(odds) => format!("{part} write on {at} failed: lost {}", self.dice(odds)),
                    WriteOutcome::WonDice(odds) => format!("wrote {written} on {at}: won {}", self.dice(odds)),
                    _ => format!("wrote {written} on {at}"),
                }
            }
            Event::Shielded { at, .. } => format!("shielded {at}"),
            Event::Sown { at, took: true, .. } => format!("sowed {at}"),
            Event::Sown { at, .. } => format!("the seed on {at} did not take"),
            Event::Reaped { at, .. } => format!("reaped {at}"),
            Event::Successor { at, fate: Fate::Merged, .. } => format!("merged at {at}"),
            Event::Successor { at, fate: Fate::OverLimit, .. } => format!("no thread at {at}: at the thread limit"),
            Event::Successor { at, .. } => format!("next {at}"),
            Event::ThreadEnded { on_code: true, .. } => "the thread ends: its cell has no flow".into(),
            Event::ThreadEnded { .. } => "the thread ends".into(),
            Event::Birth { at, colour, effect: BirthEffect::BrokeShield, .. } => {
                format!("{} broke the shield on {at}", self.newborn(colour))
            }
            Event::Birth { at, colour, effect: BirthEffect::Cleared, on_code: true, .. } => {
                format!("{} erased the code on {at}", self.newborn(colour))
            }
            Event::Out { exit, .. } => format!("is out: it {}", describe_exit(exit)),
            _ => return None,
        })
    }

    fn target(&self, target: Target) -> String {
        match target {
            Target::Square(at) => format!("square {at}"),
            Target::Value(pair) => {
                let (x, y) = self.size.signed(pair);
                format!("value ({x},{y})")
            }
        }
    }

    fn dice(&self, Contest { defender, attack, defence, .. }: Contest) -> String {
        let chance = 100.0 * attack as f64 / (attack + defence) as f64;
        format!("the dice against {} (the write had a {chance:.0}% chance)", self.names[defender])
    }

    fn newborn(&self, colour: Colour) -> String {
        match colour {
            Colour::Wild => "a wild birth".into(),
            Colour::Warrior(warrior) => format!("a birth of {}", self.names[warrior]),
        }
    }
}
