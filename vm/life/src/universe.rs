//! A pattern that is running.

use std::fmt;

use crate::engine::{self, Engine};
use crate::{Cells, EngineKind, LifeError, Options, Pattern};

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
    first_generation: u128,
    failure: Option<LifeError>,
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Universe");
        shown.field("engine", &self.engine()).field("generation", &self.generation()).finish_non_exhaustive()
    }
}

impl Universe {
    /// Loads a pattern, which must [fit its space](Pattern::check_fit). On a torus, cells past an edge wrap round.
    pub fn new(pattern: &Pattern, options: &Options) -> Result<Self, LifeError> {
        pattern.check_fit()?;
        let header = Pattern { cells: Cells::default(), ..pattern.clone() };
        Ok(Self {
            engine: engine::start(pattern, options)?,
            header,
            first_generation: pattern.generation,
            failure: None,
        })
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

    /// Each live cell's X, Y and generation of birth, in no stated order. They are known with [`Options::births`], or
    /// the change-list engine. The cells that it started with count as born then.
    pub fn births(&self) -> Option<Vec<(i64, i64, u128)>> {
        let mut births = self.engine.births().filter(|_| self.failure.is_none())?;
        births.iter_mut().for_each(|(.., born)| *born += self.first_generation);
        Some(births)
    }
}
