//! The changes to code in a battle, kept only on request.

use crate::layout::Layout;
use crate::square::Square;
use crate::{Field, Flow, Mnemonic, Point};

/// A `move`, a change of flow or a birth that took effect, on a square that held code or now does.
///
/// Nothing else makes code, ends it or turns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rewrite {
    /// The square.
    pub at: Point,
    /// The warrior whose thread wrote it. A birth has none.
    pub writer: Option<usize>,
    /// The square that was copied, or for a change of flow the square itself.
    pub source: Option<Point>,
    /// The new cell's.
    pub mnemonic: Mnemonic,
    /// The new cell's.
    pub flow: Flow,
}

/// A [`Rewrite`] as it is kept. Squares are named by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RawRewrite {
    pub at: usize,
    pub writer: Option<u8>,
    pub source: Option<Point>,
    pub new: Square,
}

impl RawRewrite {
    pub fn birth(at: usize) -> Self {
        Self { at, writer: None, source: None, new: Square::BLANK }
    }

    pub fn on(self, field: &Field) -> Rewrite {
        Rewrite {
            at: Layout(field.size()).point(self.at),
            writer: self.writer.map(usize::from),
            source: self.source,
            mnemonic: field.instruction(self.new).mnemonic,
            flow: self.new.flow(),
        }
    }
}
