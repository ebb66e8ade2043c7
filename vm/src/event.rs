//! What a battle reports as it runs. Traces, debuggers and effects are all built from these events.

use corelife_life::Colour;

use crate::{Cell, Point};

/// Receives a battle's events. Any `FnMut(Event)` is one, and `()` is one that costs nothing.
///
/// ```
/// # use corelife_vm::*;
/// # let operands = [0, 1].map(|x| Operand::new(Outer::Relative, Inner::Direct, x, 0));
/// # let cell = Cell::new(Mnemonic::Move, &operands, Flow::NONE.with(Direction::East))?;
/// # let imp = Program::new([(Point::new(0, 0), cell)], Point::new(0, 0))?;
/// let mut steps = 0;
/// let outcome = Battle::new(&[imp], &Settings::default(), 1)?.run_observed(&mut |event| {
///     if let Event::Run { .. } = event {
///         steps += 1;
///     }
/// });
/// assert_eq!(steps, outcome.instructions);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Observer {
    /// Called with each event, in the order in which things happen.
    fn observe(&mut self, event: Event);

    /// Whether events are worth building.
    fn is_watching(&self) -> bool {
        true
    }
}

impl Observer for () {
    fn observe(&mut self, _event: Event) {}

    fn is_watching(&self) -> bool {
        false
    }
}

impl<F: FnMut(Event)> Observer for F {
    #[inline]
    fn observe(&mut self, event: Event) {
        self(event);
    }
}

/// Something that happened. `warrior` is the number of the warrior that acts, and `at` the square concerned.
///
/// Everything from one `Run` to the next `Run`, `Generation` or `Out` belongs to that instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    /// A thread starts its instruction, in this tick.
    #[non_exhaustive]
    Run { tick: u32, warrior: usize, at: Point, cell: Cell },
    /// Operand 0 or 1 was resolved, through a pointer square if it has one.
    #[non_exhaustive]
    Resolved { operand: usize, pointer: Option<Point>, target: Target },
    /// A write attempt, and the cell that the square holds after it.
    #[non_exhaustive]
    Write { warrior: usize, at: Point, kind: WriteKind, outcome: WriteOutcome, cell: Cell },
    /// The running thread could not change a square, since that is out of its reach. `write` is the attempt that
    /// failed, unless it was `prot`, `sow` or `reap`.
    #[non_exhaustive]
    OutOfReach { warrior: usize, at: Point, write: Option<WriteKind> },
    /// `prot` turned a shield on.
    #[non_exhaustive]
    Shielded { warrior: usize, at: Point },
    /// `sow` tried a seed.
    #[non_exhaustive]
    Sown { warrior: usize, at: Point, took: bool },
    /// `reap` made a square dead.
    #[non_exhaustive]
    Reaped { warrior: usize, at: Point },
    /// The running thread has a successor, which joins the next tick's list or does not.
    #[non_exhaustive]
    Successor { warrior: usize, at: Point, fate: Fate },
    /// The running thread ended, on code with no flow or else on `data`.
    #[non_exhaustive]
    ThreadEnded { warrior: usize, at: Point, on_code: bool },
    /// Life runs a generation at the end of this tick. Its births follow.
    #[non_exhaustive]
    Generation { tick: u32 },
    /// A Life cell was born, on a square that held code or did not. A generation's births come in no stated order.
    #[non_exhaustive]
    Birth { at: Point, colour: Colour, effect: BirthEffect, on_code: bool },
    /// A warrior went out.
    #[non_exhaustive]
    Out { warrior: usize, exit: Exit },
}

/// What an operand resolved to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A folded pair.
    Value(Point),
    /// A square.
    Square(Point),
}

/// What a write attempt would change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteKind {
    /// The whole cell, by `move`.
    Cell,
    /// The value, by arithmetic or `rand`.
    Value,
    /// One direction of the flow.
    Flow,
    /// A pointer's value, by step marks.
    Step,
}

/// How a write attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteOutcome {
    /// Nobody defended the square.
    Written,
    /// The square's shield stopped it, and went off.
    Shield,
    /// The dice were for the attacker.
    WonDice(Contest),
    /// The dice were for the defender.
    LostDice(Contest),
}

impl WriteOutcome {
    /// Whether the square was written.
    pub fn succeeded(self) -> bool {
        matches!(self, Self::Written | Self::WonDice(_))
    }
}

/// The odds of a write on another warrior's square: `attack` to `defence`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contest {
    /// The warrior that owned the square.
    pub defender: usize,
    /// The attacker's area × the defender's threads.
    pub attack: u64,
    /// The defender's area × the attacker's threads.
    pub defence: u64,
}

/// What became of a successor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It runs in the next tick.
    Queued,
    /// The list had its square already.
    Merged,
    /// The warrior is at its thread limit.
    OverLimit,
}

/// What a birth did to the square under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BirthEffect {
    /// Nothing: the newborn's own warrior owns it.
    OwnSquare,
    /// Its shield went off.
    BrokeShield,
    /// Its cell became blank, and its owner the newborn's warrior, or nobody.
    Cleared,
}

/// When and why a warrior went out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exit {
    /// The tick at whose end it went out.
    pub tick: u32,
    /// The threads that it still had. If there were any, they were more than its area.
    pub threads: u32,
    /// Its area at that moment.
    pub area: u32,
}
