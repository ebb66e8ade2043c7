//! A cell as it lies on the field: folded, and small enough that a whole square is 16 bytes.

use crate::{Cell, Flow, Inner, Mnemonic, Operand, Outer, Point, Size, Step};

/// An operand's modes and step marks.
///
/// Bits 0-1 hold the outer mode and 2-3 the inner. Bits 4-7 hold the pre-steps and 8-11 the post-steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Modes(u16);

/// The steps that one write attempt applies: two bits for X, then two for Y, each a signed -1, 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Steps(u16);

impl Steps {
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    fn changes(self) -> (i16, i16) {
        ((self.0 << 14) as i16 >> 14, (self.0 << 12) as i16 >> 14)
    }

    #[inline(always)]
    pub fn apply(self, value: Point, size: Size) -> Point {
        let step = |n: u16, change: i16, side: u16| match n.wrapping_add_signed(change) {
            u16::MAX => side - 1,
            stepped if stepped == side => 0,
            stepped => stepped,
        };
        let (x, y) = self.changes();
        Point::new(step(value.x, x, size.width), step(value.y, y, size.height))
    }
}

impl Modes {
    fn of(operand: &Operand) -> Self {
        let bits = |step| match step {
            Step::None => 0,
            Step::PreIncrement => 0b01 << 4,
            Step::PreDecrement => 0b11 << 4,
            Step::PostIncrement => 0b01 << 8,
            Step::PostDecrement => 0b11 << 8,
        };
        Self(operand.outer as u16 | (operand.inner as u16) << 2 | bits(operand.step_x) | bits(operand.step_y) << 2)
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
        match self.0 >> 2 & 3 {
            0 => Inner::Direct,
            1 => Inner::Relative,
            _ => Inner::Origin,
        }
    }

    #[inline(always)]
    pub fn pre_steps(self) -> Steps {
        Steps(self.0 >> 4 & 15)
    }

    #[inline(always)]
    pub fn post_steps(self) -> Steps {
        Steps(self.0 >> 8)
    }

    #[inline(always)]
    fn unpack(self, pair: Point, size: Size) -> Operand {
        let step = |pre, post| match (pre, post) {
            (1, _) => Step::PreIncrement,
            (-1, _) => Step::PreDecrement,
            (_, 1) => Step::PostIncrement,
            (_, -1) => Step::PostDecrement,
            _ => Step::None,
        };
        let (pre, post) = (self.pre_steps().changes(), self.post_steps().changes());
        let (x, y) = size.signed(pair);
        Operand {
            outer: self.outer(),
            inner: self.inner(),
            x,
            y,
            step_x: step(pre.0, post.0),
            step_y: step(pre.1, post.1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PackedCell {
    /// Each operand's numbers. The first pair is the cell's value.
    pub pairs: [Point; 2],
    pub modes: [Modes; 2],
    pub mnemonic: Mnemonic,
    pub flow: Flow,
}

impl PackedCell {
    pub const BLANK: Self = Self::data(Point::new(0, 0));

    #[inline(always)]
    pub const fn data(value: Point) -> Self {
        Self { pairs: [value, Point::new(0, 0)], modes: [Modes(0); 2], mnemonic: Mnemonic::Data, flow: Flow::NONE }
    }

    pub fn pack(cell: &Cell, size: Size) -> Self {
        Self {
            pairs: cell.operands.map(|operand| size.fold(operand.x, operand.y)),
            modes: cell.operands.each_ref().map(Modes::of),
            mnemonic: cell.mnemonic,
            flow: cell.flow,
        }
    }

    /// Inlined so that an event which nobody observes is never built.
    #[inline(always)]
    pub fn unpack(&self, size: Size) -> Cell {
        let operands = [self.modes[0].unpack(self.pairs[0], size), self.modes[1].unpack(self.pairs[1], size)];
        Cell { mnemonic: self.mnemonic, operands, flow: self.flow }
    }
}
