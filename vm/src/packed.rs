//! A cell as it lies on the field: folded, and small enough that a whole square is 16 bytes.

use std::hint::select_unpredictable;

use crate::handler::Handler;
use crate::torus::Pair;
use crate::{Cell, Flow, Inner, Operand, Outer, Size, Step};

/// An operand's modes and step marks: the outer mode in bits 0-1, the [marks](Self::marks) in bits 2-6, and in
/// bit 7 whether the inner mode is `&`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Modes(u8);

const FROM_ORIGIN: u8 = 1 << 7;

/// The marks on X and on Y that a number from [`Modes::marks`] stands for.
#[inline(always)]
pub(crate) fn steps_of_marks(marks: usize) -> [Step; 2] {
    let pair = marks.saturating_sub(1);
    [Step::ALL[pair % 5], Step::ALL[pair / 5 % 5]]
}

impl Modes {
    fn of(operand: &Operand) -> Self {
        let marks = 1 + operand.step_x as u8 + 5 * operand.step_y as u8;
        Self(
            operand.outer as u8
                | match operand.inner {
                    Inner::Direct => 0,
                    Inner::Relative => marks << 2,
                    Inner::Origin => marks << 2 | FROM_ORIGIN,
                },
        )
    }

    #[inline(always)]
    pub fn outer(self) -> Outer {
        match self.0 & 3 {
            0 => Outer::Value,
            1 => Outer::Relative,
            2 => Outer::Origin,
            _ => Outer::Pointer,
        }
    }

    #[inline(always)]
    pub fn inner(self) -> Inner {
        match self.0 {
            0..4 => Inner::Direct,
            4..FROM_ORIGIN => Inner::Relative,
            _ => Inner::Origin,
        }
    }

    /// 0 for an operand with no pointer, 1 for a pointer with no marks, and up to 25 for each pair of marks.
    #[inline(always)]
    pub fn marks(self) -> usize {
        usize::from(self.0 >> 2 & 31)
    }

    #[inline(always)]
    fn unpack(self, pair: Pair, size: Size) -> Operand {
        let ((x, y), [step_x, step_y]) = (size.signed(pair.point()), steps_of_marks(self.marks()));
        Operand { outer: self.outer(), inner: self.inner(), x, y, step_x, step_y }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct PackedCell {
    /// Each operand's numbers. The first pair is the cell's value.
    pub pairs: [Pair; 2],
    /// From the lowest byte: the handler, the flow, and each operand's modes. As one word, it is copied in one move.
    head: u32,
}

impl PackedCell {
    pub const BLANK: Self = Self::data(Pair::ZERO);

    #[inline(always)]
    pub const fn data(value: Pair) -> Self {
        Self { pairs: [value, Pair::ZERO], head: Handler::DATA.0 as u32 }
    }

    pub fn pack(cell: &Cell, size: Size) -> Self {
        let modes = cell.operands.each_ref().map(Modes::of);
        Self {
            pairs: cell.operands.map(|operand| size.fold(operand.x, operand.y).into()),
            head: u32::from_le_bytes([Handler::of(cell.mnemonic, modes).0, cell.flow.bits(), modes[0].0, modes[1].0]),
        }
    }

    /// A copy, read word by word. One wide read of words that were just written apart would stall the processor.
    #[inline(always)]
    pub fn fetch(&self) -> Self {
        Self { pairs: [self.pairs[0], self.pairs[1]], head: self.head }
    }

    #[inline(always)]
    pub fn handler(self) -> Handler {
        Handler(self.head as u8)
    }

    #[inline(always)]
    pub fn is_code(self) -> bool {
        self.handler() != Handler::DATA
    }

    #[inline(always)]
    pub fn flow(self) -> Flow {
        Flow::from_bits((self.head >> 8) as u8)
    }

    #[inline(always)]
    pub fn set_flow(&mut self, flow: Flow) {
        self.head = self.head & !0xff00 | u32::from(flow.bits()) << 8;
    }

    #[inline(always)]
    pub fn modes(self, operand: usize) -> Modes {
        Modes((self.head >> (16 + 8 * operand)) as u8)
    }

    /// One cell or the other, with no branch to foresee.
    #[inline(always)]
    pub fn select(condition: bool, yes: Self, no: Self) -> Self {
        let pair = |operand: usize| select_unpredictable(condition, yes.pairs[operand], no.pairs[operand]);
        Self { pairs: [pair(0), pair(1)], head: select_unpredictable(condition, yes.head, no.head) }
    }

    /// Inlined so that an event which nobody observes is never built.
    #[inline(always)]
    pub fn unpack(&self, size: Size) -> Cell {
        let operands = [self.modes(0).unpack(self.pairs[0], size), self.modes(1).unpack(self.pairs[1], size)];
        Cell { mnemonic: self.handler().mnemonic(), operands, flow: self.flow() }
    }
}
