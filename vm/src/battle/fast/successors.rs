//! Where a thread goes after its instruction, in one word.

use std::hint::select_unpredictable;

use crate::execute::Control;
use crate::torus::{Pair, Sum};
use crate::{Flow, Size};

/// With no tag, the sum is the thread's only successor. Otherwise the tag holds a flow to follow, and a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Successors(Sum);

/// The mark of a flow that has no direction or several, and is all that there is.
const FLOWS: u8 = 1 << 4;
/// The mark of a flow after which the sum is a last successor.
const SPLITS: u8 = 1 << 5;

impl Successors {
    /// The only successor, unless the thread ends or forks.
    #[inline(always)]
    pub fn only(self) -> Option<Sum> {
        (!self.0.has_tag()).then_some(self.0)
    }

    /// A flow to follow, and then perhaps a square.
    #[inline(always)]
    pub fn flow_and_target(self) -> (Flow, Option<Sum>) {
        (Flow::from_bits(self.0.tag() & 15), (self.0.tag() & FLOWS == 0).then_some(self.0))
    }
}

/// For each flow, what is added to a thread's square to give its [`Successors`].
#[derive(Debug)]
pub(super) struct FlowTable([Sum; 16]);

impl FlowTable {
    pub fn new(size: Size) -> Self {
        Self(std::array::from_fn(|bits| match Flow::from_bits(bits as u8).directions().next() {
            Some(direction) if bits.is_power_of_two() => {
                let (x, y) = direction.offset();
                Pair::from(size.fold(x, y)).into()
            }
            _ => Sum::ZERO.tagged(FLOWS | bits as u8),
        }))
    }

    #[inline(always)]
    pub fn along(&self, flow: Flow, at: Pair) -> Successors {
        Successors(self.0[usize::from(flow.bits() & 15)] + at)
    }

    /// The successors of a thread that has run a cell with this flow on `at`.
    #[inline(always)]
    pub fn successors(&self, control: Control, flow: Flow, at: Pair) -> Successors {
        match control {
            Control::End => self.along(Flow::NONE, at),
            Control::Flow => self.along(flow, at),
            Control::Jump(target) => Successors(target),
            Control::JumpIf(holds, target) => select_unpredictable(holds, Successors(target), self.along(flow, at)),
            Control::Split(target) => Successors(target.tagged(SPLITS | flow.bits())),
        }
    }
}
