//! The engines, behind one interface.

mod adaptive;
mod change_list;
mod dense;
mod hashlife;
mod square;
mod tiles;

use std::fmt;

use crate::{Cells, LifeError, Options, Pattern, Space};

/// A way to run Life. All give the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineKind {
    /// Bit-parallel: the whole of a torus, or the busy parts of the plane. Best for chaos.
    Dense,
    /// Frank Connell's lists, whose work follows the cells that changed. It alone knows when each cell was born.
    ChangeList,
    /// Bill Gosper's memoised quadtree, on the plane. Best for regular patterns and huge generation counts.
    HashLife,
}

impl EngineKind {
    /// Every engine.
    pub const ALL: &'static [Self] = &[Self::Dense, Self::ChangeList, Self::HashLife];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dense => "dense",
            Self::ChangeList => "change-list",
            Self::HashLife => "hashlife",
        }
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

pub(crate) trait Engine: Send {
    /// The method in use now.
    fn kind(&self) -> EngineKind;

    /// After an error the engine is not used again.
    fn advance(&mut self, generations: u128) -> Result<(), LifeError>;

    fn population(&self) -> u128;

    fn cells(&self) -> Result<Cells, LifeError>;

    /// Each live cell's X and Y, and how many generations it has lived since its birth or the start.
    fn ages(&self) -> Option<Vec<(i64, i64, u64)>> {
        None
    }
}

/// A torus with fewer live cells than one in this many is quicker to run by its changes.
const SPARSE: u128 = 1 << 16;

/// Starts the engine that was asked for, or the best one for the pattern.
pub(crate) fn start(pattern: &Pattern, options: &Options) -> Result<Box<dyn Engine>, LifeError> {
    let Pattern { ref cells, rule, space, .. } = *pattern;
    let limit = options.memory_limit;
    let area = u128::from(space.width) * u128::from(space.height);
    let suits_dense =
        space.is_finite() && dense::memory(space) <= limit as u128 && area / SPARSE <= cells.population().max(64);
    Ok(match options.engine {
        Some(EngineKind::ChangeList) => Box::new(change_list::ChangeList::new(cells, rule, space, limit)?),
        Some(EngineKind::Dense) if space.is_finite() => Box::new(dense::Dense::new(cells, rule, space, limit)?),
        Some(EngineKind::Dense) if space == Space::PLANE => Box::new(tiles::Tiles::new(cells, rule, limit)?),
        Some(EngineKind::HashLife) if space == Space::PLANE => Box::new(hashlife::HashLife::new(cells, rule, limit)?),
        Some(engine) => return Err(LifeError::WrongSpace { engine, space }),
        None if suits_dense => Box::new(dense::Dense::new(cells, rule, space, limit)?),
        None if space == Space::PLANE => Box::new(adaptive::Adaptive::new(cells, rule, limit)?),
        None => Box::new(change_list::ChangeList::new(cells, rule, space, limit)?),
    })
}
