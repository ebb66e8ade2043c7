//! The engines, and the choice among them.

mod adaptive;
mod births;
mod change_list;
mod dense;
mod hashlife;
mod interface;
mod kernel;
mod lookup;
#[cfg(target_arch = "x86_64")]
mod shuffle;
mod square;
mod tiles;

use self::adaptive::Adaptive;
use self::births::BirthRecorder;
use self::change_list::ChangeList;
use self::dense::Dense;
use self::hashlife::HashLife;
pub(crate) use self::interface::Engine;
use self::interface::PatchEngine;
use self::tiles::Tiles;
use crate::rule::Phases;
use crate::{EngineKind, LifeError, Options, Pattern};

/// A bounded grid with fewer live cells than one in this many is quicker to run by its changes.
const SPARSE: u128 = 1 << 16;

/// Starts the engine that was asked for, or the best one for the pattern.
pub(crate) fn start(pattern: &Pattern, options: &Options) -> Result<Box<dyn Engine>, LifeError> {
    let Pattern { ref cells, space, .. } = *pattern;
    let phases = Phases::new(pattern.rule, pattern.generation);
    let limit = options.memory_limit;
    let is_plane = (space.width, space.height) == (0, 0);
    let area = u128::from(space.width) * u128::from(space.height);
    let suits_dense =
        space.is_finite() && dense::memory(space) <= limit as u128 && area / SPARSE <= cells.population().max(64);
    let engine = match options.engine {
        Some(engine) => engine,
        None if is_plane && !options.births => return Ok(Box::new(Adaptive::new(cells, phases, limit)?)),
        None if is_plane || suits_dense => EngineKind::Dense,
        None => EngineKind::ChangeList,
    };
    let dense: Box<dyn PatchEngine> = match engine {
        EngineKind::ChangeList => return Ok(Box::new(ChangeList::new(cells, phases, space, limit)?)),
        EngineKind::HashLife if options.births => return Err(LifeError::NoBirths { engine }),
        EngineKind::HashLife if is_plane => return Ok(Box::new(HashLife::new(cells, phases, limit)?)),
        EngineKind::Dense if is_plane => Box::new(Tiles::new(cells, phases, limit)?),
        EngineKind::Dense if space.is_finite() => Box::new(Dense::new(cells, phases, space, options)?),
        _ => return Err(LifeError::WrongSpace { engine, space }),
    };
    Ok(if options.births { Box::new(BirthRecorder::new(dense, limit)?) } else { dense })
}
