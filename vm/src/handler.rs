//! Cells are decoded once, when they are loaded: each names the handler that the fast path runs it with.
//!
//! A handler is the plain interpreter's own code, compiled for one mnemonic and one shape of each operand.

use crate::packed::{Modes, steps_of_marks};
use crate::torus::Pair;
use crate::{Inner, Mnemonic, Outer, Step};

/// What is known of an operand before it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// `(x,y)`.
    Value,
    /// `^(x,y)`.
    Relative,
    /// `@(^x,y)`.
    Indirect,
    /// `@(^x,y)` with step marks, all before their numbers.
    Before,
    /// `@(^x,y)` with step marks, all after their numbers.
    After,
    /// `@(^x,y)` with any step marks.
    Stepped,
    /// Nothing is known.
    Any,
}

impl Shape {
    /// An operand's outer mode, inner mode and [marks](Modes::marks), as constants wherever the shape fixes them.
    #[inline(always)]
    pub fn decode(self, modes: Modes) -> (Outer, Inner, Option<usize>) {
        match self {
            Self::Value => (Outer::Value, Inner::Direct, None),
            Self::Relative => (Outer::Relative, Inner::Direct, None),
            Self::Indirect => (Outer::Pointer, Inner::Relative, None),
            Self::Before | Self::After | Self::Stepped => (Outer::Pointer, Inner::Relative, Some(modes.marks())),
            Self::Any => (modes.outer(), modes.inner(), Some(modes.marks()).filter(|&marks| marks > 1)),
        }
    }

    /// Whether the pointer is stepped before it is read, given the change that the marks ask for then.
    #[inline(always)]
    pub fn steps_before(self, change: Pair) -> bool {
        self == Self::Before || self != Self::After && change != Pair::ZERO
    }

    /// Whether it is stepped afterwards.
    #[inline(always)]
    pub fn steps_after(self, change: Pair) -> bool {
        self == Self::After || self != Self::Before && change != Pair::ZERO
    }

    fn fits(self, modes: Modes) -> bool {
        let barred: &[Step] = match self {
            Self::Before => &[Step::PostIncrement, Step::PostDecrement],
            Self::After => &[Step::PreIncrement, Step::PreDecrement],
            _ => &[],
        };
        self.decode(modes) == Self::Any.decode(modes)
            && !steps_of_marks(modes.marks()).iter().any(|step| barred.contains(step))
    }
}

/// The handlers that are compiled on their own. A cell gets the first that fits it. Any choice is correct; these
/// are the forms that warriors spend their time in, the commonest first.
#[rustfmt::skip]
pub(crate) const SPECIALISED: [(Mnemonic, [Shape; 2]); 46] = {
    use Mnemonic::*;
    use Shape::*;
    [
        (Data, [Any, Any]), (Move, [Relative, Relative]), (Move, [Value, Indirect]), (Add, [Value, Relative]),
        (Jmp, [Relative, Value]), (Rand, [Value, Relative]), (Move, [Value, Stepped]), (Move, [Before, Before]),
        (Move, [After, After]), (JmpXn, [Relative, Relative]), (Move, [Value, Relative]),

        (Move, [Stepped, Stepped]),
        (Nop, [Value, Value]), (Move, [Value, Any]), (Move, [Relative, Indirect]), (Move, [Relative, Stepped]),
        (Move, [Relative, Any]), (Move, [Any, Any]),
        (Add, [Relative, Relative]), (Add, [Any, Any]),
        (Sub, [Value, Relative]), (Sub, [Relative, Relative]), (Sub, [Any, Any]),
        (Rand, [Any, Any]), (Mod, [Value, Relative]), (Jmp, [Any, Value]),
        (Split, [Relative, Value]), (Split, [Indirect, Value]), (Split, [Stepped, Value]), (Split, [Any, Value]),
        (Prot, [Relative, Value]), (Prot, [Indirect, Value]), (Prot, [Stepped, Value]), (Prot, [Any, Value]),
        (Sow, [Indirect, Value]), (Sow, [Stepped, Value]), (Sow, [Any, Value]), (Reap, [Any, Value]),
        (JmpXn, [Relative, Any]), (JmpYn, [Relative, Any]),
        (JmpMt, [Relative, Any]), (JmpMf, [Relative, Any]), (JmpOt, [Relative, Any]), (JmpOf, [Relative, Any]),
        (JmpCt, [Relative, Any]), (JmpCf, [Relative, Any]),
    ]
};

/// The handler that knows nothing in advance. The plain interpreter runs every cell with it.
pub(crate) const GENERAL: usize = SPECIALISED.len();

/// What a handler knows in advance. The general one has no mnemonic, and must read the cell's.
pub(crate) const fn known(handler: usize) -> (Mnemonic, [Shape; 2]) {
    if handler == GENERAL { (Mnemonic::Data, [Shape::Any; 2]) } else { SPECIALISED[handler] }
}

/// A place in [`SPECIALISED`], or past its end by a mnemonic's number for the general handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handler(pub u8);

impl Handler {
    pub const DATA: Self = Self(0);

    pub fn of(mnemonic: Mnemonic, modes: [Modes; 2]) -> Self {
        let fits = |&(own, [a, b]): &(Mnemonic, [Shape; 2])| own == mnemonic && a.fits(modes[0]) && b.fits(modes[1]);
        Self(SPECIALISED.iter().position(fits).unwrap_or(SPECIALISED.len() + mnemonic as usize) as u8)
    }

    #[inline(always)]
    pub fn mnemonic(self) -> Mnemonic {
        const MNEMONICS: [Mnemonic; 256] = {
            let (mut table, mut handler) = ([Mnemonic::Data; 256], 0);
            while handler < SPECIALISED.len() + Mnemonic::ALL.len() {
                table[handler] = match handler.checked_sub(SPECIALISED.len()) {
                    Some(general) => Mnemonic::ALL[general],
                    None => SPECIALISED[handler].0,
                };
                handler += 1;
            }
            table
        };
        MNEMONICS[usize::from(self.0)]
    }
}
