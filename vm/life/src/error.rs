//! Why a pattern cannot be run.

use crate::{EngineKind, Space};

/// No live cell is farther than this from the origin, in X or in Y.
pub const MAX_COORDINATE: i64 = (1 << 62) - 1;

/// Why a pattern cannot be run, or run any further. Nothing is ever wrapped or cut short instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LifeError {
    /// A live cell would be past [`MAX_COORDINATE`].
    #[error("the pattern reaches past coordinate ±{MAX_COORDINATE}, the largest that can be held")]
    CoordinateOverflow,
    /// The generation would not fit in 128 bits.
    #[error("the generation count passes 2^128 - 1, the largest that can be held")]
    GenerationOverflow,
    /// The engine would pass its memory limit, which is in bytes.
    #[non_exhaustive]
    #[error("the {engine} engine needs more than the memory limit of {} MiB for this pattern", limit >> 20)]
    OutOfMemory { engine: EngineKind, limit: usize },
    /// The engine that was asked for does not run on this space.
    #[non_exhaustive]
    #[error("the {engine} engine does not run on {space}")]
    WrongSpace { engine: EngineKind, space: Space },
    /// The live cells span more than the torus, or other bounded grid, does.
    #[error("the pattern is {width} × {height}, which does not fit on {space}")]
    LargerThanTorus { width: u64, height: u64, space: Space },
    /// A live cell lies outside a grid that is not a plain torus.
    #[non_exhaustive]
    #[error("the pattern lies past an edge of {space}, whose top left is {:?}", space.top_left())]
    PastTheEdge { space: Space },
    /// Births were asked of an engine that cannot record them.
    #[non_exhaustive]
    #[error("the {engine} engine does not know when cells were born")]
    NoBirths { engine: EngineKind },
}
