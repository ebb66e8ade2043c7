//! An instruction on one square, for one warrior: all of its addresses that stay the same from run to run.

use std::hint::select_unpredictable;

use crate::form::{self, Shape};
use crate::instruction::{Addressing, Instruction};
use crate::torus::{Pair, Place, Sum, Torus};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Located {
    pub operands: [Addressing; 2],
    /// The first operand's numbers, which are the cell's value, and where they lead.
    value: Pair,
    first: Unresolved,
    /// What those numbers count from, and what the square does, in case the value changes.
    first_bases: [Pair; 2],
    pub second: Unresolved,
}

/// An operand before any pointer is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unresolved {
    /// Where its numbers lead: to its pointer, or else to its square. For a second operand that is a plain value,
    /// these are the numbers themselves.
    pub named: Place,
    /// Its square, or if it has a pointer, what the pointer's value is added to.
    pub square: Sum,
}

impl Located {
    /// `FORM` is the instruction's own, or the general one.
    #[inline(always)]
    pub fn new<const FORM: u8>(instruction: &Instruction, value: Pair, at: Pair, origin: Pair, torus: &Torus) -> Self {
        let shapes: [Shape; 2] = const { form::shapes_of(FORM) };
        let bases = |operand: usize| {
            let bases = shapes[operand].apply_to_bases(instruction.bases[operand]);
            [bases.numbers_from_origin, bases.square_from_origin]
                .map(|from_origin| select_unpredictable(from_origin, origin, at))
        };
        let first_bases = bases(0);
        let second_bases = bases(1);
        let first = Unresolved::new(value, first_bases, shapes[0].apply(instruction.operands[0]), torus);
        let how = shapes[1].apply(instruction.operands[1]);
        let second_bases = if how.has_pointer || how.is_square { second_bases } else { [Pair::ZERO; 2] };
        let second = Unresolved::new(instruction.second, second_bases, how, torus);
        Self { operands: instruction.operands, value, first, first_bases, second }
    }

    /// The first operand, for the value that the cell has now.
    #[inline(always)]
    pub fn first(&self, value: Pair, shape: Shape, torus: &Torus) -> Unresolved {
        // A plain value leads nowhere, and a sweeper's changes each time.
        if !matches!(shape, Shape::Value | Shape::Sweep | Shape::SweepTwice) {
            if value == self.value {
                return self.first;
            }
            std::hint::cold_path();
        }
        Unresolved::new(value, self.first_bases, shape.apply(self.operands[0]), torus)
    }
}

impl Unresolved {
    #[inline(always)]
    fn new(numbers: Pair, [numbers_base, square_base]: [Pair; 2], how: Addressing, torus: &Torus) -> Self {
        let named = numbers_base + numbers;
        let square = select_unpredictable(!how.has_pointer | how.from_pointer, named, square_base.into());
        Self { named: torus.place(named), square }
    }
}
