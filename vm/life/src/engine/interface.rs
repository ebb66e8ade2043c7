//! What every engine offers.

use crate::bits::Patch;
use crate::{Cells, EngineKind, LifeError};

pub(crate) trait Engine: Send {
    /// The method in use now.
    fn kind(&self) -> EngineKind;

    /// After an error the engine is not used again.
    fn advance(&mut self, generations: u128) -> Result<(), LifeError>;

    fn population(&self) -> u128;

    fn cells(&self) -> Result<Cells, LifeError>;

    /// Each live cell's X and Y, and the generation of its birth, counted from the start.
    fn births(&self) -> Option<Vec<(i64, i64, u128)>> {
        None
    }
}

/// An engine that can show its cells cheaply enough to be looked at in every generation.
pub(super) trait PatchEngine: Engine {
    /// Visits patches that hold each live cell once, with the X and Y of their top left. A cell is always in the same.
    fn for_each_patch(&self, visit: &mut dyn FnMut(i64, i64, &Patch));
}
