//! The records of harm from which an autopsy is told. None refers to another of its own kind, so no chain grows long.

use std::rc::Rc;

use corelife_vm::{Cell, Flow, Mnemonic, Point};

use super::change::{Change, Lineage};

/// Whether a thread that runs a cell goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WayOn {
    Never,
    /// A conditional jump with no flow.
    Sometimes,
    Always,
}

/// Enough of a cell to tell what a write changed, in a tenth of the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Outline {
    pub mnemonic: Mnemonic,
    pub flow: Flow,
    pub value: [i16; 2],
}

impl Outline {
    #[inline]
    pub fn of(cell: &Cell) -> Self {
        let value = &cell.operands()[0];
        Self { mnemonic: cell.mnemonic(), flow: cell.flow(), value: [value.x as i16, value.y as i16] }
    }

    pub fn is_code(self) -> bool {
        self.mnemonic != Mnemonic::Data
    }

    /// Whether its first operand says where a thread goes.
    pub fn steers(self) -> bool {
        self.mnemonic == Mnemonic::Split || self.mnemonic.is_jump()
    }

    pub fn way_on(self) -> WayOn {
        match self.mnemonic {
            Mnemonic::Data => WayOn::Never,
            Mnemonic::Jmp | Mnemonic::Split => WayOn::Always,
            _ if !self.flow.is_empty() => WayOn::Always,
            jump if jump.is_jump() => WayOn::Sometimes,
            _ => WayOn::Never,
        }
    }

    /// Whether a thread would fare differently on the other, values aside.
    pub fn runs_unlike(self, other: Self) -> bool {
        (self.mnemonic, self.flow) != (other.mnemonic, other.flow) && self.way_on().max(other.way_on()) > WayOn::Never
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Harm {
    Changed {
        before: Outline,
        after: Outline,
    },
    /// The victim's own `move` of code lost the dice to this warrior.
    LostDice(u8),
    /// The victim's own `move` of code met this warrior's shield.
    Shielded(u8),
    /// The victim's own `move` of code was out of reach.
    OutOfReach,
}

/// The reason why a square does not hold what its victim put there, or meant to. It is the root of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interference {
    pub victim: u8,
    pub at: Point,
    pub change: Change,
    pub harm: Harm,
    /// What had broken the victim's shield there.
    pub shield_broken_by: Option<Change>,
}

impl Interference {
    pub fn is_blocked_write(&self) -> bool {
        !matches!(self.harm, Harm::Changed { .. })
    }
}

/// How an instruction came to depend on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dependence {
    /// It is the instruction.
    Code,
    /// It is the instruction, and its value is the first operand.
    Operand,
    Pointer,
    /// A conditional jump tested it.
    Condition,
    /// A `move` copied it.
    Copy,
}

/// An instruction that depended on a square that had been interfered with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Influence {
    pub root: Rc<Interference>,
    pub dependence: Dependence,
    /// The instruction's square.
    pub at: Point,
    pub tick: u32,
    /// The battle's count of instructions just before it.
    pub position: u64,
}

/// The change that took away a square's way on. Later bombs on the same square are not to blame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Spoil {
    pub change: Change,
    /// The cell of source that the square held until then.
    pub lineage: Option<Lineage>,
    pub shield_broken_by: Option<Change>,
    /// What misled the thread that wrote it.
    pub influence: Option<Influence>,
}
