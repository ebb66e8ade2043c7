//! The part of a cell that can be copied but never changed, decoded once, when the warriors are loaded.

use crate::torus::{Pair, StepDelta};
use crate::{Cell, Flow, Inner, Mnemonic, Operand, Outer, Size, Step};

/// A cell but for its value and its flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instruction {
    pub mnemonic: Mnemonic,
    pub operands: [Addressing; 2],
    pub bases: [Bases; 2],
    /// The numbers of the second operand. Those of the first are the cell's value.
    pub second: Pair,
    /// The operands as they were written, but for their numbers.
    modes: [(Outer, Inner, [Step; 2]); 2],
}

/// Whether an operand counts from the warrior's origin, and not from the thread's square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bases {
    /// For its own numbers.
    pub numbers_from_origin: bool,
    /// For the square that it resolves to.
    pub square_from_origin: bool,
}

/// The rest of what resolving an operand takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Addressing {
    pub has_pointer: bool,
    pub is_square: bool,
    /// Whether the outer mode is `@`. The square then counts from the pointer, so the numbers are added to it too.
    pub from_pointer: bool,
    /// What the step marks add to the pointer's value before it is read.
    pub before: StepDelta,
    /// What they add afterwards.
    pub after: StepDelta,
    /// Whether X has a mark before its number.
    pub steps_x_first: bool,
}

impl Instruction {
    pub fn decode(cell: &Cell, size: Size) -> Self {
        Self {
            mnemonic: cell.mnemonic,
            operands: cell.operands.each_ref().map(Addressing::decode),
            bases: cell.operands.each_ref().map(Bases::decode),
            second: size.fold(cell.operands[1].x, cell.operands[1].y).into(),
            modes: cell.operands.map(|operand| (operand.outer, operand.inner, [operand.step_x, operand.step_y])),
        }
    }

    /// The whole cell, with its numbers signed and nearest to zero.
    pub fn cell(&self, value: Pair, flow: Flow, size: Size) -> Cell {
        let operand = |(outer, inner, [step_x, step_y]): (_, _, [_; 2]), numbers: Pair| {
            let (x, y) = size.signed(numbers.point());
            Operand { outer, inner, x, y, step_x, step_y }
        };
        let operands = [operand(self.modes[0], value), operand(self.modes[1], self.second)];
        Cell { mnemonic: self.mnemonic, operands, flow }
    }
}

impl Bases {
    fn decode(&Operand { outer, inner, .. }: &Operand) -> Self {
        let numbers_from_origin = if inner == Inner::Direct { outer == Outer::Origin } else { inner == Inner::Origin };
        let square_from_origin = if outer == Outer::Pointer { numbers_from_origin } else { outer == Outer::Origin };
        Self { numbers_from_origin, square_from_origin }
    }
}

impl Addressing {
    fn decode(&Operand { outer, inner, step_x, step_y, .. }: &Operand) -> Self {
        let change = |up: Step, down: Step| {
            let number = |step: Step| i32::from(step == up) - i32::from(step == down);
            StepDelta::new(number(step_x), number(step_y))
        };
        Self {
            has_pointer: inner != Inner::Direct,
            is_square: outer != Outer::Value,
            from_pointer: outer == Outer::Pointer,
            before: change(Step::PreIncrement, Step::PreDecrement),
            after: change(Step::PostIncrement, Step::PostDecrement),
            steps_x_first: matches!(step_x, Step::PreIncrement | Step::PreDecrement),
        }
    }
}
