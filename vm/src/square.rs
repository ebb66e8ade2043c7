//! A square as it lies on the field: its cell, owner and shield in one word.

use crate::Flow;
use crate::form::DATA;
use crate::guard::{Guard, NOBODY};
use crate::torus::{Pair, StepDelta};

const GUARD_BITS: u64 = 0xff;
const FORM_SHIFT: u32 = 8;
const INSTRUCTION_SHIFT: u32 = 16;
const FLOW_SHIFT: u32 = 28;
const VALUE_SHIFT: u32 = 32;

/// From the lowest bit: the [`Guard`], the instruction's form, its number, the flow and the value.
///
/// A write attempt is thus one load and one store, whichever way the dice fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square(u64);

/// A cell but for its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code(u32);

impl Code {
    const BLANK: Self = Self::new(0, DATA, Flow::NONE);

    /// `instruction` is a number in the field's table, where `data` is the first. Eight full plots take 11 bits.
    pub const fn new(instruction: usize, form: u8, flow: Flow) -> Self {
        Self(
            (form as u32) << FORM_SHIFT
                | (instruction as u32) << INSTRUCTION_SHIFT
                | (flow.bits() as u32) << FLOW_SHIFT,
        )
    }

    #[inline(always)]
    pub fn instruction(self) -> usize {
        ((self.0 % (1 << FLOW_SHIFT)) >> INSTRUCTION_SHIFT) as usize
    }

    #[inline(always)]
    pub fn form(self) -> u8 {
        (self.0 >> FORM_SHIFT) as u8
    }

    #[inline(always)]
    pub fn flow(self) -> Flow {
        Flow::from_bits((self.0 >> FLOW_SHIFT) as u8)
    }
}

impl Square {
    pub const BLANK: Self = Self::data(Pair::ZERO);

    /// Nobody's, and unshielded.
    #[inline(always)]
    pub const fn new(code: Code, value: Pair) -> Self {
        Self((value.bits() as u64) << VALUE_SHIFT | code.0 as u64 | NOBODY as u64)
    }

    #[inline(always)]
    pub const fn data(value: Pair) -> Self {
        Self::new(Code::BLANK, value)
    }

    #[inline(always)]
    pub fn guard(self) -> Guard {
        Guard::from_bits(self.0 as u8)
    }

    #[inline(always)]
    pub fn code(self) -> Code {
        Code((self.0 & !GUARD_BITS) as u32)
    }

    #[inline(always)]
    pub fn value(self) -> Pair {
        Pair::from_bits((self.0 >> VALUE_SHIFT) as u32)
    }

    #[inline(always)]
    pub fn flow(self) -> Flow {
        self.code().flow()
    }

    #[inline(always)]
    pub fn is_code(self) -> bool {
        self.code().form() != DATA
    }

    #[inline(always)]
    pub fn has_code(self, code: Code) -> bool {
        self.0 as u32 ^ code.0 <= GUARD_BITS as u32
    }

    #[inline(always)]
    pub fn has_cell_of(self, other: Self) -> bool {
        self.0 ^ other.0 <= GUARD_BITS
    }

    #[inline(always)]
    pub fn with_guard(self, guard: Guard) -> Self {
        Self(self.0 & !GUARD_BITS | u64::from(guard.bits()))
    }

    #[inline(always)]
    pub fn with_shield(self, on: bool) -> Self {
        Self(if on { self.0 | u64::from(Guard::SHIELD) } else { self.0 & !u64::from(Guard::SHIELD) })
    }

    #[inline(always)]
    pub fn with_value(self, value: Pair) -> Self {
        Self(u64::from(value.bits()) << VALUE_SHIFT | u64::from(self.0 as u32))
    }

    /// The value is not folded, so it may be [off the field](crate::torus::Torus::is_off_field).
    #[inline(always)]
    pub fn stepped(self, delta: StepDelta) -> Self {
        Self(self.0.wrapping_add(u64::from(delta.bits()) << VALUE_SHIFT))
    }

    /// With these [bits](crate::torus::Torus::flips) of its value flipped.
    #[inline(always)]
    pub fn flipped(self, bits: u32) -> Self {
        Self(self.0 ^ u64::from(bits) << VALUE_SHIFT)
    }

    #[inline(always)]
    pub fn with_flow(self, flow: Flow) -> Self {
        Self(self.0 & !(15 << FLOW_SHIFT) | u64::from(flow.bits()) << FLOW_SHIFT)
    }
}
