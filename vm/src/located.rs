//! An instruction on one square, for one warrior: all of its addresses that stay the same from run to run.

use std::hint::select_unpredictable;

use crate::form::{self, Shape};
use crate::instruction::{Addressing, Instruction};
use crate::torus::{Pair, Place, Sum, Torus};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Located {
    pub operands: [Addressing; 2],
    /// What the first operand's numbers count from, and what its square does. The numbers are the cell's value, which
    /// may change, so they are added each time it runs.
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
    pub fn new<const FORM: u8>(instruction: &Instruction, at: Pair, origin: Pair, torus: &Torus) -> Self {
        let shapes: [Shape; 2] = const { form::shapes_of(FORM) };
        let bases = |operand: usize| {
            let bases = shapes[operand].apply_to_bases(instruction.bases[operand]);
            [bases.numbers_from_origin, bases.square_from_origin]
                .map(|from_origin| select_unpredictable(from_origin, origin, at))
        };
        let (first_bases, second_bases) = (bases(0), bases(1));
        let how = shapes[1].apply(instruction.operands[1]);
        let second_bases = if how.has_pointer || how.is_square { second_bases } else { [Pair::ZERO; 2] };
        let second = Unresolved::new(instruction.second, second_bases, how, torus);
        Self { operands: instruction.operands, first_bases, second }
    }

    #[inline(always)]
    pub fn first(&self, value: Pair, how: Addressing, torus: &Torus) -> Unresolved {
        Unresolved::new(value, self.first_bases, how, torus)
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
