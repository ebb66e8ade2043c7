//! Who changed a square, and when.

use corelife_vm::{Colour, Point};

/// Who acted on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// A warrior's thread, standing on `from`.
    Thread { warrior: u8, from: Point },
    /// A birth in a warrior's colour, or a wild one.
    Birth { warrior: Option<u8> },
}

impl Author {
    #[inline]
    pub(super) fn birth(colour: Colour) -> Self {
        Self::Birth { warrior: if let Colour::Warrior(warrior) = colour { Some(warrior as u8) } else { None } }
    }

    /// The warrior whose thread it is, or in whose colour.
    pub fn warrior(self) -> Option<usize> {
        match self {
            Self::Thread { warrior, .. } => Some(warrior.into()),
            Self::Birth { warrior } => warrior.map(usize::from),
        }
    }

    /// The warrior whose thread it is.
    #[inline]
    pub(super) fn writer(self) -> Option<u8> {
        if let Self::Thread { warrior, .. } = self { Some(warrior) } else { None }
    }

    /// As the subject or agent of a sentence.
    pub fn describe(self, names: &[String]) -> String {
        match self {
            Self::Thread { warrior, from } => format!("{}'s thread on {from}", names[usize::from(warrior)]),
            Self::Birth { warrior: Some(warrior) } => format!("a birth in {}'s colour", names[usize::from(warrior)]),
            Self::Birth { warrior: None } => "a wild birth".into(),
        }
    }
}

/// A write attempt or a birth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub author: Author,
    pub tick: u32,
    /// The battle's count of instructions just after it.
    pub position: u64,
}

/// A place in a warrior's program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lineage {
    pub warrior: u8,
    pub place: Point,
}
