//! The short marks that events leave on the field.

use std::collections::VecDeque;
use std::time::Duration;

use corelife_vm::{BirthEffect, Colour, Event, Point, WriteKind, WriteOutcome};

/// At high speed only the newest are kept, which bounds the cost of a frame.
const MOST_FLASHES: usize = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlashKind {
    Write,
    FailedWrite,
    OutOfReach,
    /// A birth that took a square or broke a shield.
    Birth,
    /// A thread ran `data`.
    Death,
    /// A thread came to the end of its flow, as most threads of a swarm do.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    pub kind: FlashKind,
    pub at: Point,
    /// `None` for wild Life.
    pub warrior: Option<usize>,
    /// The attacker's square, for a write that another warrior defended.
    pub from: Option<Point>,
    /// From 0 when it is new to 1 when it is gone.
    pub age: f32,
}

#[derive(Default)]
pub struct Flashes(VecDeque<Flash>);

impl Flashes {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Flash> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn fade(&mut self, elapsed: Duration) {
        self.0.retain_mut(|flash| {
            let seconds = if flash.kind == FlashKind::Death { 1.0 } else { 0.45 };
            flash.age += elapsed.as_secs_f32() / seconds;
            flash.age < 1.0
        });
    }

    /// Adds the marks of one step's events.
    pub fn add(&mut self, events: &[Event]) {
        let Some(&Event::Run { warrior, at: running, cell, .. }) = events.first() else { return };
        for event in events {
            let own = |kind, at| Flash { kind, at, warrior: Some(warrior), from: None, age: 0.0 };
            let flash = match *event {
                // A pointer that steps at home would flash without pause.
                Event::Write { kind: WriteKind::Step, outcome: WriteOutcome::Written, .. } => continue,
                Event::Write { at, outcome, .. } => Flash {
                    from: matches!(outcome, WriteOutcome::WonDice(_) | WriteOutcome::LostDice(_)).then_some(running),
                    ..own(if outcome.succeeded() { FlashKind::Write } else { FlashKind::FailedWrite }, at)
                },
                Event::OutOfReach { at, .. } => own(FlashKind::OutOfReach, at),
                Event::ThreadEnded { at, .. } => {
                    own(if cell.is_code() { FlashKind::End } else { FlashKind::Death }, at)
                }
                Event::Birth { at, colour, effect, .. } if effect != BirthEffect::OwnSquare => Flash {
                    warrior: if let Colour::Warrior(warrior) = colour { Some(warrior) } else { None },
                    ..own(FlashKind::Birth, at)
                },
                _ => continue,
            };
            if self.0.len() == MOST_FLASHES {
                self.0.pop_front();
            }
            self.0.push_back(flash);
        }
    }
}
