//! `--ages`: the generation in which each cell was born.

use std::io::Write;

use anyhow::{Context, Result, anyhow, ensure};
use corelife_life::{LifeError, Options, Pattern, Universe};

use super::report;

const MAX_SIDE: u64 = 10_000;

/// An X, a Y and a generation.
pub(super) type Birth = (i64, i64, u128);

/// Refuses a result that could not be shown. A run that records no births tells that in a fraction of the time.
pub(super) fn check(start: &Pattern, options: &Options, generations: u128, is_drawn: bool) -> Result<()> {
    let mut plain = options.clone();
    plain.engine = None;
    plain.births = false;
    let mut universe = Universe::new(start, &plain).map_err(explain)?;
    universe.advance(generations).map_err(explain)?;
    let population = universe.population();
    let limit = options.memory_limit;
    ensure!(
        population <= (limit / size_of::<Birth>()) as u128,
        "--ages cannot list {population} cells within the memory limit of {} MiB; raise --memory, or leave out --ages",
        limit >> 20
    );
    if is_drawn && let Some(bounds) = universe.cells()?.bounds() {
        let width = bounds.width();
        let height = bounds.height();
        ensure!(
            width.max(height) <= MAX_SIDE,
            "the pattern is {width} × {height}, and --ages draws at most {MAX_SIDE} a side; add --json for a list"
        );
    }
    Ok(())
}

/// Names the flags that would help an engine that has run out of memory.
pub(super) fn explain(error: LifeError) -> anyhow::Error {
    match error {
        LifeError::OutOfMemory { .. } => anyhow!("{error}; raise --memory, or leave out --ages"),
        error => error.into(),
    }
}

/// In reading order.
pub(super) fn births(universe: &Universe) -> Result<Vec<Birth>> {
    let mut births = universe.births().context("this engine does not know when cells were born")?;
    births.sort_unstable_by_key(|&(x, y, _)| (y, x));
    Ok(births)
}

pub(super) fn draw(out: &mut dyn Write, universe: &Universe) -> Result<()> {
    report::summary(out, universe)?;
    let Some(bounds) = universe.cells()?.bounds() else { return Ok(()) };
    let digits = births(universe)?.into_iter().map(|(x, y, born)| (x, y, b'0' + (born % 10) as u8));
    report::draw(out, bounds, b' ', digits)
}
