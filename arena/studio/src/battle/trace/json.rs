//! A line of a trace as JSON. Once released, no field is removed or changed.

use corelife_vm::{BirthEffect, Colour, Event, Fate, Point, Size, Target, WriteOutcome};
use serde::Serialize;

type Square = [u16; 2];

fn square(at: Point) -> Square {
    [at.x, at.y]
}

#[derive(Debug, Serialize)]
pub struct JsonLine {
    #[serde(flatten)]
    subject: Subject,
    seed: u64,
}

#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Subject {
    Instruction {
        tick: u32,
        warrior: usize,
        at: Square,
        cell: String,
        operands: Vec<Resolved>,
        effects: Vec<Effect>,
        next: Vec<Successor>,
    },
    Generation {
        tick: u32,
        births: Vec<Birth>,
    },
    Out {
        tick: u32,
        warrior: usize,
        area: u32,
        threads: u32,
    },
}

#[derive(Debug, Serialize)]
struct Resolved {
    square: Option<Square>,
    value: Option<(i64, i64)>,
    pointer: Option<Square>,
}

/// An attempt to change a square.
#[derive(Debug, Serialize)]
struct Effect {
    kind: &'static str,
    at: Square,
    outcome: &'static str,
    /// What a write attempt left there.
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<String>,
    #[serde(flatten)]
    dice: Option<Dice>,
}

#[derive(Debug, Serialize)]
struct Dice {
    defender: usize,
    chance: f64,
}

#[derive(Debug, Serialize)]
struct Successor {
    at: Square,
    fate: &'static str,
}

#[derive(Debug, Serialize)]
struct Birth {
    at: Square,
    warrior: Option<usize>,
    effect: &'static str,
    on_code: bool,
}

impl JsonLine {
    /// The line for some events that [`Filter::trace`](super::Filter::trace) tells together.
    pub fn new(events: &[Event], size: Size, seed: u64) -> Option<Self> {
        let subject = match *events.first()? {
            Event::Run { tick, warrior, at, cell, .. } => Subject::Instruction {
                tick,
                warrior,
                at: square(at),
                cell: cell.to_string(),
                operands: events.iter().filter_map(|event| resolved(event, size)).collect(),
                effects: events.iter().filter_map(|event| effect(event, cell.mnemonic().name())).collect(),
                next: events.iter().filter_map(successor).collect(),
            },
            Event::Generation { tick, .. } => {
                Subject::Generation { tick, births: events.iter().filter_map(birth).collect() }
            }
            Event::Out { warrior, exit, .. } => {
                Subject::Out { tick: exit.tick, warrior, area: exit.area, threads: exit.threads }
            }
            _ => return None,
        };
        Some(Self { subject, seed })
    }
}

fn resolved(event: &Event, size: Size) -> Option<Resolved> {
    let Event::Resolved { pointer, target, .. } = *event else { return None };
    let pointer = pointer.map(square);
    Some(match target {
        Target::Square(at) => Resolved { square: Some(square(at)), value: None, pointer },
        Target::Value(pair) => Resolved { square: None, value: Some(size.signed(pair)), pointer },
    })
}

/// What is no write has the instruction's `mnemonic` for its kind.
fn effect(event: &Event, mnemonic: &'static str) -> Option<Effect> {
    let plain = |kind, at, outcome| Effect { kind, at: square(at), outcome, cell: None, dice: None };
    Some(match *event {
        Event::Write { at, kind, outcome, cell, .. } => {
            let (outcome, contest) = match outcome {
                WriteOutcome::Shield => ("shielded", None),
                WriteOutcome::LostDice(contest) => ("lost", Some(contest)),
                WriteOutcome::WonDice(contest) => ("done", Some(contest)),
                _ => ("done", None),
            };
            let dice = contest.map(|contest| Dice { defender: contest.defender, chance: super::chance(contest) });
            Effect { cell: Some(cell.to_string()), dice, ..plain(super::part_written(kind), at, outcome) }
        }
        Event::OutOfReach { at, write, .. } => plain(write.map_or(mnemonic, super::part_written), at, "out_of_reach"),
        Event::Sown { at, took: false, .. } => plain(mnemonic, at, "lost"),
        Event::Shielded { at, .. } | Event::Sown { at, .. } | Event::Reaped { at, .. } => plain(mnemonic, at, "done"),
        _ => return None,
    })
}

fn successor(event: &Event) -> Option<Successor> {
    let Event::Successor { at, fate, .. } = *event else { return None };
    let fate = match fate {
        Fate::Merged => "merged",
        Fate::OverLimit => "over_limit",
        _ => "queued",
    };
    Some(Successor { at: square(at), fate })
}

fn birth(event: &Event) -> Option<Birth> {
    let Event::Birth { at, colour, effect, on_code, .. } = *event else { return None };
    let effect = match effect {
        BirthEffect::BrokeShield => "broke_shield",
        BirthEffect::Cleared => "cleared",
        _ => "none",
    };
    let warrior = if let Colour::Warrior(warrior) = colour { Some(warrior) } else { None };
    Some(Birth { at: square(at), warrior, effect, on_code })
}
