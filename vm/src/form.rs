//! The common forms of instruction. The fast path has the interpreter compiled once for each, with all that the form
//! fixes known in advance.

use crate::Mnemonic;
use crate::instruction::{Addressing, Bases, Instruction};
use crate::torus::StepDelta;

/// What is known of an operand before it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// `(x,y)`.
    Value,
    /// `^(x,y)`.
    Relative,
    /// A square found through a pointer that has no step marks.
    Indirect,
    /// A square found through a pointer that has step marks, all before their numbers.
    StepBefore,
    /// The same, with the marks all after their numbers.
    StepAfter,
    /// [`Indirect`](Self::Indirect) with no `&`, as in code that runs wherever it is copied to.
    Near,
    /// [`StepBefore`](Self::StepBefore) with no `&`.
    NearStepBefore,
    /// A value read through a pointer. Sweepers move that over the field, for the write attempts of its step marks.
    Sweep,
    /// The same, with one mark before its number and the other after.
    SweepTwice,
    /// Anything with a pointer.
    Pointer,
    /// Nothing is known.
    Any,
}

impl Shape {
    /// The addressing of an operand of this shape, with constants wherever the shape fixes it.
    #[inline(always)]
    pub fn apply(self, any: Addressing) -> Addressing {
        let square =
            Addressing { has_pointer: true, is_square: true, before: StepDelta::NONE, after: StepDelta::NONE, ..any };
        match self {
            Self::Value => Addressing { has_pointer: false, is_square: false, from_pointer: false, ..square },
            Self::Relative => Addressing { has_pointer: false, from_pointer: false, ..square },
            Self::Indirect | Self::Near => square,
            Self::StepBefore | Self::NearStepBefore => Addressing { before: any.before, ..square },
            Self::StepAfter => Addressing { after: any.after, ..square },
            Self::Sweep | Self::SweepTwice => {
                Addressing { has_pointer: true, is_square: false, from_pointer: false, ..any }
            }
            Self::Pointer => Addressing { has_pointer: true, ..any },
            Self::Any => any,
        }
    }

    /// As [`apply`](Self::apply), for what the operand counts from.
    #[inline(always)]
    pub fn apply_to_bases(self, any: Bases) -> Bases {
        match self {
            Self::Relative | Self::Near | Self::NearStepBefore => {
                Bases { numbers_from_origin: false, square_from_origin: false }
            }
            _ => any,
        }
    }

    /// Whether the pointer is stepped before it is read, and whether afterwards.
    #[inline(always)]
    pub fn steps(self, addressing: Addressing) -> [bool; 2] {
        [
            matches!(self, Self::StepBefore | Self::NearStepBefore | Self::SweepTwice)
                || addressing.before != StepDelta::NONE,
            matches!(self, Self::StepAfter | Self::SweepTwice) || addressing.after != StepDelta::NONE,
        ]
    }

    fn fits(self, instruction: &Instruction, operand: usize) -> bool {
        let addressing = instruction.operands[operand];
        let bases = instruction.bases[operand];
        (self.apply(addressing), self.apply_to_bases(bases)) == (addressing, bases)
            && self.steps(addressing) == Self::Any.steps(addressing)
    }
}

/// An instruction has the first of these forms that fits it. Any table is correct, so long as it begins with `data`.
#[rustfmt::skip]
pub(crate) const FORMS: [(Mnemonic, [Shape; 2]); 28] = {
    use Mnemonic::*;
    use Shape::*;
    [
        (Data, [Value, Value]), (Move, [Relative, Relative]), (Move, [Value, Indirect]), (Add, [Value, Relative]),
        (Jmp, [Relative, Value]), (Rand, [Value, Relative]), (Sow, [Pointer, Value]), (Move, [Value, StepBefore]),

        (Move, [Value, StepAfter]), (Move, [Value, Relative]), (Move, [NearStepBefore, NearStepBefore]),
        (Move, [Near, Near]), (Move, [SweepTwice, StepBefore]), (Move, [SweepTwice, Pointer]),
        (JmpXn, [Relative, Relative]), (Split, [Any, Value]),
        (Prot, [Relative, Value]), (Prot, [Pointer, Value]), (Sub, [Value, Relative]), (Mod, [Value, Relative]),
        (Nop, [Value, Value]), (JmpOt, [Relative, Any]), (JmpBz, [Relative, Any]), (JmpCt, [Relative, Any]),
        (Jmp, [Indirect, Value]), (Move, [Sweep, StepBefore]), (Move, [Sweep, Pointer]), (Move, [Any, Any]),
    ]
};

/// How many of the first forms are compiled into the loop for lone threads.
pub(crate) const DUEL_FORMS: u8 = 8;

/// The form of `data`.
pub(crate) const DATA: u8 = 0;

/// The forms of a sweeper, and of a gun that bombs through a stepped pointer. With `data`, on which the threads at a
/// block's edges and holes end, they are most of what crowds run.
pub(crate) const SWEEPER: u8 = 12;
pub(crate) const GUN: u8 = 7;

/// An instruction that fits none of the [`FORMS`] has this form plus the number of its mnemonic.
pub(crate) const GENERAL: u8 = FORMS.len() as u8;

pub(crate) fn form_of(instruction: &Instruction) -> u8 {
    let form = FORMS.iter().position(|&(mnemonic, [first, second])| {
        mnemonic == instruction.mnemonic && first.fits(instruction, 0) && second.fits(instruction, 1)
    });
    form.map_or(general_form_of(instruction), |form| form as u8)
}

pub(crate) fn general_form_of(instruction: &Instruction) -> u8 {
    GENERAL + instruction.mnemonic as u8
}

pub(crate) const fn shapes_of(form: u8) -> [Shape; 2] {
    if form < GENERAL { FORMS[form as usize].1 } else { [Shape::Any; 2] }
}

pub(crate) const fn mnemonic_of(form: u8) -> Mnemonic {
    match form.checked_sub(GENERAL) {
        None => FORMS[form as usize].0,
        Some(number) => Mnemonic::ALL[number as usize % Mnemonic::ALL.len()],
    }
}

/// Evaluates `$body` with the constant `$name` equal to `$value`, which must be below `$end`, at most 64.
///
/// It finds its way by comparisons. Processors learn long patterns of those, whereas many, especially in virtual
/// machines, mispredict a jump through a table whenever its target changes.
macro_rules! with_constant {
    ($name:ident = $value:ident in ..$end:expr => $body:expr) => {{
        const { assert!($end <= 64) };
        with_constant!($name, $value, $end, $body, 0, 32 16 8 4 2 1)
    }};
    ($name:ident, $value:ident, $end:expr, $body:expr, $low:expr,) => {{
        const $name: u8 = $low;
        $body
    }};
    ($name:ident, $value:ident, $end:expr, $body:expr, $low:expr, $half:literal $($rest:literal)*) => {
        if const { $end <= ($low + $half) } || $value < $low + $half {
            with_constant!($name, $value, $end, $body, $low, $($rest)*)
        } else {
            with_constant!($name, $value, $end, $body, $low + $half, $($rest)*)
        }
    };
}
pub(crate) use with_constant;

/// As [`with_constant`] for a form, but a crowd looks for its commonest ones first.
macro_rules! with_form {
    ($name:ident = $form:ident in ..$end:expr, $is_crowded:expr => $body:expr) => {
        with_form!($name, $form, $end, $is_crowded, $body, DATA SWEEPER GUN)
    };
    ($name:ident, $form:ident, $end:expr, $is_crowded:expr, $body:expr, $($common:ident)*) => {
        $(if const { $is_crowded } && $form == crate::form::$common {
            const $name: u8 = crate::form::$common;
            $body
        } else)* {
            with_constant!($name = $form in ..$end => $body)
        }
    };
}
pub(crate) use with_form;
