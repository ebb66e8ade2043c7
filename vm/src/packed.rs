//! A cell as it lies on the field, in eight bytes.

use std::hint::select_unpredictable;

use crate::Flow;
use crate::form::DATA;
use crate::torus::Pair;

const FLOW_BITS: u32 = 15;
const INSTRUCTION_SHIFT: u32 = 8;
const FORM_SHIFT: u32 = 24;

/// A cell but for its value. From the lowest bit: the flow, the instruction's number, and its form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code(u32);

impl Code {
    /// `instruction` is a number in the field's table, where `data` is the first.
    pub const fn new(instruction: u16, form: u8, flow: Flow) -> Self {
        Self((form as u32) << FORM_SHIFT | (instruction as u32) << INSTRUCTION_SHIFT | flow.bits() as u32)
    }

    #[inline(always)]
    pub fn instruction(self) -> usize {
        ((self.0 >> INSTRUCTION_SHIFT) as u16).into()
    }

    #[inline(always)]
    pub fn form(self) -> u8 {
        (self.0 >> FORM_SHIFT) as u8
    }

    #[inline(always)]
    pub fn flow(self) -> Flow {
        Flow::from_bits((self.0 & FLOW_BITS) as u8)
    }
}

/// The two words are read and written apart. One wide read of two narrow writes would stall the processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PackedCell {
    pub value: Pair,
    pub code: Code,
}

impl PackedCell {
    pub const BLANK: Self = Self::data(Pair::ZERO);

    #[inline(always)]
    pub const fn data(value: Pair) -> Self {
        Self { value, code: Code::new(0, DATA, Flow::NONE) }
    }

    #[inline(always)]
    pub fn is_code(self) -> bool {
        self.code.form() != DATA
    }

    #[inline(always)]
    pub fn flow(self) -> Flow {
        self.code.flow()
    }

    #[inline(always)]
    pub fn with_value(self, value: Pair) -> Self {
        Self { value, ..self }
    }

    #[inline(always)]
    pub fn with_flow(self, flow: Flow) -> Self {
        Self { code: Code(self.code.0 & !FLOW_BITS | u32::from(flow.bits())), ..self }
    }

    /// One cell or the other, with no branch to foresee.
    #[inline(always)]
    pub fn select(condition: bool, yes: Self, no: Self) -> Self {
        let value = select_unpredictable(condition, yes.value, no.value);
        Self { value, code: select_unpredictable(condition, yes.code, no.code) }
    }
}
