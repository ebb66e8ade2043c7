//! A pattern that is running.

use std::fmt;

use crate::engine::{self, Engine};
use crate::{Cells, EngineKind, LifeError, Pattern};

/// How to run a pattern. Start from [`Options::default`] and change what you need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The engine, or `None` for the best one for the job.
    pub engine: Option<EngineKind>,
    /// About the most bytes that the engine may take. 1 GiB by default.
    pub memory_limit: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: None, memory_limit: 1 << 30 }
    }
}

/// A pattern in an engine.
///
/// ```
/// use corelife_life::{Options, Universe, format};
///
/// let glider = format::read(b"bo$2bo$3o!")?;
/// let mut universe = Universe::new(&glider, &Options::default())?;
/// universe.advance(4 << 40)?;
/// assert_eq!(universe.cells()?, glider.cells.translated(1 << 40, 1 << 40)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Universe {
    engine: Box<dyn Engine>,
    /// All of the pattern but its cells.
    header: Pattern,
    failure: Option<LifeError>,
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Universe");
        shown.field("engine", &self.engine()).field("generation", &self.generation()).finish_non_exhaustive()
    }
}

impl Universe {
    /// Loads a pattern. On a torus it must be no larger than the torus, and cells past an edge wrap round.
    pub fn new(pattern: &Pattern, options: &Options) -> Result<Self, LifeError> {
        if let Some(bounds) = pattern.cells.bounds() {
            let (width, height, space) = (bounds.width(), bounds.height(), pattern.space);
            let exceeds = |length: u64, side: u32| side != 0 && length > side.into();
            if exceeds(width, space.width) || exceeds(height, space.height) {
                return Err(LifeError::LargerThanTorus { width, height, space });
            }
        }
        let header = Pattern { cells: Cells::default(), ..pattern.clone() };
        Ok(Self { engine: engine::start(pattern, options)?, header, failure: None })
    }

    /// Runs some generations. A chaotic pattern can take without end, and this cannot be interrupted: to keep control,
    /// advance in steps.
    ///
    /// # Errors
    /// A generation past 2^128 - 1 is refused, and changes nothing. After any other error the pattern is lost: this and
    /// [`cells`](Self::cells) keep giving that error, and the population means nothing.
    pub fn advance(&mut self, generations: u128) -> Result<(), LifeError> {
        self.check()?;
        let generation = self.header.generation.checked_add(generations).ok_or(LifeError::GenerationOverflow)?;
        self.failure = self.engine.advance(generations).err();
        self.check()?;
        self.header.generation = generation;
        Ok(())
    }

    fn check(&self) -> Result<(), LifeError> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// The engine that is in use. One that was not asked for may change as the pattern does.
    pub fn engine(&self) -> EngineKind {
        self.engine.kind()
    }

    /// The present generation, counting on from the pattern's.
    pub fn generation(&self) -> u128 {
        self.header.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.engine.population()
    }

    /// The live cells.
    pub fn cells(&self) -> Result<Cells, LifeError> {
        self.check()?;
        self.engine.cells()
    }

    /// The pattern as it is now.
    pub fn pattern(&self) -> Result<Pattern, LifeError> {
        Ok(Pattern { cells: self.cells()?, ..self.header.clone() })
    }

    /// Each live cell's X, Y and generation of birth, in no stated order. Only the change-list engine knows them.
    /// The cells that it started with count as born then.
    pub fn births(&self) -> Option<Vec<(i64, i64, u128)>> {
        let ages = self.engine.ages().filter(|_| self.failure.is_none())?;
        Some(ages.into_iter().map(|(x, y, age)| (x, y, self.generation() - u128::from(age))).collect())
    }
}
