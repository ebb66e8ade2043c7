//! What a thread or a birth did to one square, in words.

use corelife_vm::{BirthEffect, Cell, Event, Point, WriteKind, WriteOutcome};

use super::change::Author;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Write(WriteKind),
    /// A write that this warrior's dice stopped.
    LostDice(usize),
    /// A write that the shield stopped, going off as it did.
    HitShield,
    OutOfReach,
    Shield,
    Sow,
    Reap,
    Birth(BirthEffect),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub author: Author,
    pub deed: Deed,
    /// The cell that the square then held, unless the deed could not change it.
    pub result: Option<Cell>,
}

impl Action {
    /// What the events of one step did to a square, in order.
    pub fn all_on(square: Point, events: &[Event]) -> impl Iterator<Item = Self> {
        let thread = match events.first() {
            Some(&Event::Run { warrior, at, .. }) => Some(Author::Thread { warrior: warrior as u8, from: at }),
            _ => None,
        };
        events.iter().filter_map(move |event| Self::on(square, thread?, event))
    }

    /// What an event did to a square, if anything. `thread` is the one that is running.
    #[inline]
    pub(super) fn on(square: Point, thread: Author, event: &Event) -> Option<Self> {
        let own = |deed| Some(Self { author: thread, deed, result: None });
        match *event {
            Event::Write { at, kind, outcome, cell, .. } if at == square => match outcome {
                WriteOutcome::Shield => own(Deed::HitShield),
                WriteOutcome::LostDice(contest) => own(Deed::LostDice(contest.defender)),
                _ => Some(Self { author: thread, deed: Deed::Write(kind), result: Some(cell) }),
            },
            Event::OutOfReach { at, .. } if at == square => own(Deed::OutOfReach),
            Event::Shielded { at, .. } if at == square => own(Deed::Shield),
            Event::Sown { at, took: true, .. } if at == square => own(Deed::Sow),
            Event::Reaped { at, .. } if at == square => own(Deed::Reap),
            Event::Birth { at, colour, effect, .. } if at == square => Some(Self {
                author: Author::birth(colour),
                deed: Deed::Birth(effect),
                result: (effect == BirthEffect::Cleared).then_some(Cell::BLANK),
            }),
            _ => None,
        }
    }

    /// Whether it is a write attempt, or a birth that acts on the square.
    pub fn is_attempt(&self) -> bool {
        !matches!(
            self.deed,
            Deed::OutOfReach | Deed::Shield | Deed::Sow | Deed::Reap | Deed::Birth(BirthEffect::OwnSquare)
        )
    }

    /// A clause. `square` names the square, as `(3,4)` or `it`.
    pub fn describe(&self, square: &str, names: &[String]) -> String {
        let deed = match self.deed {
            Deed::Write(WriteKind::Value) => format!("wrote a value on {square}"),
            Deed::Write(WriteKind::Flow) => format!("wrote a flow on {square}"),
            Deed::Write(WriteKind::Step) => format!("stepped {square}"),
            Deed::Write(_) => format!("wrote a cell on {square}"),
            Deed::LostDice(to) => format!("tried to write {square}, but lost the dice against {}", names[to]),
            Deed::HitShield => format!("tried to write {square}, but its shield stopped that and went off"),
            Deed::OutOfReach => format!("tried to change {square}, but it was out of reach"),
            Deed::Shield => format!("shielded {square}"),
            Deed::Sow => format!("sowed {square}"),
            Deed::Reap => format!("reaped {square}"),
            Deed::Birth(BirthEffect::Cleared) => format!("blanked {square}"),
            Deed::Birth(BirthEffect::BrokeShield) => format!("broke the shield on {square}"),
            Deed::Birth(_) => format!("spared {square}, as its own"),
        };
        format!("{} {deed}", self.author.describe(names))
    }
}
