//! A battle's events in words or as JSON: a line for each instruction, generation and exit.

mod json;

use std::ops::RangeInclusive;

use corelife_text::counted;
use corelife_vm::{Battle, BirthEffect, Colour, Contest, Event, Fate, Point, Size, Target, WriteKind, WriteOutcome};

pub use self::json::JsonLine;
use crate::battle::bout::describe_exit;

/// Which lines a trace has: those that meet all of these. An empty list rules nothing out.
#[derive(Clone, Debug)]
pub struct Filter {
    pub ticks: RangeInclusive<u32>,
    /// Their instructions and exits, and births in their colours.
    pub warriors: Vec<usize>,
    /// Instructions that stand on one of them or name it in an operand, and births on them.
    pub squares: Vec<Point>,
}

impl Filter {
    /// Runs up to the first tick that is wanted, on the fast path, and then tells the events of each line to the last
    /// such tick.
    pub fn trace<E>(&self, battle: &mut Battle, mut tell: impl FnMut(&[Event]) -> Result<(), E>) -> Result<(), E> {
        battle.run_ticks(self.ticks.start().saturating_sub(1).saturating_sub(battle.ticks()));
        let starts_line = |event: &Event| matches!(event, Event::Generation { .. } | Event::Out { .. });
        let mut events = Vec::new();
        while !battle.is_over() && battle.ticks() < *self.ticks.end() {
            events.clear();
            battle.step_instruction(&mut |event| events.extend(self.keeps_birth(event).then_some(event)));
            let lines = events.chunk_by(|_, next| !starts_line(next));
            lines.filter(|events| self.keeps_line(events)).try_for_each(&mut tell)?;
        }
        Ok(())
    }

    fn has_warrior(&self, warrior: Option<usize>) -> bool {
        self.warriors.is_empty() || warrior.is_some_and(|warrior| self.warriors.contains(&warrior))
    }

    fn has_square(&self, at: Point) -> bool {
        self.squares.is_empty() || self.squares.contains(&at)
    }

    fn keeps_birth(&self, event: Event) -> bool {
        let Event::Birth { at, colour, .. } = event else { return true };
        self.has_square(at) && self.has_warrior(if let Colour::Warrior(own) = colour { Some(own) } else { None })
    }

    fn keeps_line(&self, events: &[Event]) -> bool {
        let names_square = |event: &Event| match *event {
            Event::Resolved { pointer, target, .. } => {
                pointer.is_some_and(|at| self.has_square(at))
                    || matches!(target, Target::Square(at) if self.has_square(at))
            }
            _ => false,
        };
        match events[0] {
            Event::Run { warrior, at, .. } => {
                self.has_warrior(Some(warrior)) && (self.has_square(at) || events.iter().any(names_square))
            }
            Event::Out { warrior, .. } => self.has_warrior(Some(warrior)) && self.squares.is_empty(),
            _ => events.len() > 1 || (self.warriors.is_empty() && self.squares.is_empty()),
        }
    }
}

/// Puts the events of one battle into words.
pub struct Narrator<'a> {
    pub names: &'a [String],
    pub size: Size,
}

impl Narrator<'_> {
    /// The line for some events that [`Filter::trace`] tells together.
    pub fn line(&self, events: &[Event], tells_every_birth: bool) -> String {
        let width = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0).max("Life".len());
        let clause = |&event: &Event| match event {
            Event::Birth { at, colour, .. } if tells_every_birth => {
                self.clause(event).or_else(|| Some(format!("{} on {at}", self.newborn(colour))))
            }
            _ => self.clause(event),
        };
        let mut clauses: Vec<String> = events.iter().filter_map(clause).collect();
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
                let part = part_written(kind);
                let written = match kind {
                    WriteKind::Cell => format!("`{}`", cell.mnemonic()),
                    WriteKind::Flow if cell.flow().is_empty() => "no flow".into(),
                    WriteKind::Flow => format!("flow {}", cell.flow()),
                    WriteKind::Step => format!("a step to ({},{})", value.x, value.y),
                    _ => format!("value ({},{})", value.x, value.y),
                };
                match outcome {
                    WriteOutcome::Shield => format!("{part} write on {at} failed: its shield went off"),
                    WriteOutcome::LostDice(odds) => format!("{part} write on {at} failed: lost {}", self.dice(odds)),
                    WriteOutcome::WonDice(odds) => format!("wrote {written} on {at}: won {}", self.dice(odds)),
                    _ => format!("wrote {written} on {at}"),
                }
            }
            Event::OutOfReach { at, write: Some(WriteKind::Step), .. } => format!("no step on {at}: out of reach"),
            Event::OutOfReach { at, .. } => format!("nothing done on {at}: out of reach"),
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

    fn dice(&self, contest: Contest) -> String {
        let percent = 100.0 * chance(contest);
        format!("the dice against {} (the write had a {percent:.0}% chance)", self.names[contest.defender])
    }

    fn newborn(&self, colour: Colour) -> String {
        match colour {
            Colour::Wild => "a wild birth".into(),
            Colour::Warrior(warrior) => format!("a birth of {}", self.names[warrior]),
        }
    }
}

fn part_written(kind: WriteKind) -> &'static str {
    match kind {
        WriteKind::Cell => "cell",
        WriteKind::Flow => "flow",
        WriteKind::Step => "step",
        _ => "value",
    }
}

/// The attacker's, from 0 to 1.
fn chance(Contest { attack, defence, .. }: Contest) -> f64 {
    attack as f64 / (attack + defence) as f64
}
