//! Why a pattern cannot be run.

use crate::{EngineKind, MAX_COORDINATE, Space};

/// Why a pattern cannot be run, or run any further. Nothing is ever wrapped or cut short instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LifeError {
    #[error("the pattern reaches past coordinate ±{MAX_COORDINATE}, the largest that can be held")]
    CoordinateOverflow,
    #[error("the generation count passes 2^128 - 1, the largest that can be held")]
    GenerationOverflow,
    #[error("the {engine} engine needs more than the memory limit of {} MiB for this pattern", limit >> 20)]
    OutOfMemory { engine: EngineKind, limit: usize },
    #[error("the {engine} engine does not run on {space}")]
    WrongSpace { engine: EngineKind, space: Space },
    #[error("the pattern is {width} × {height}, which does not fit on {space}")]
    LargerThanTorus { width: u64, height: u64, space: Space },
}
