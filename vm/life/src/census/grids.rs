//! The census on a bounded grid. A pattern has settled there once the whole of it repeats.

use super::ash::{Identifier, Piece};
use super::orbit::{Point, clusters};
use super::settling::{FIRST_STRIDE, RunEnd, SHORT_PERIOD, listed, window};
use super::{Census, Ending};
use crate::{Analyser, LifeError, Universe};

/// As on the plane, but lower, since only the slowest engine runs along a side with no bound.
const RUNAWAY_GAIN: u128 = 10_000;
/// How many times to wait for a spaceship to get clear of a twisted edge, and how long each time.
const WAITS: usize = 4;
const WAIT: u128 = 14;

impl Analyser<'_> {
    pub(super) async fn settle_on_grid(
        &mut self,
        within: u128,
        identifier: &mut Identifier,
    ) -> Result<RunEnd, LifeError> {
        let last = self.pattern.generation.checked_add(within).ok_or(LifeError::GenerationOverflow)?;
        if let Some(universe) = self.runaway(last).await? {
            return Ok(RunEnd::of(Ending::Growing, &universe, Vec::new()));
        }
        let fate = self.fate(within).await?;
        let mut universe = Universe::new(self.pattern, self.options)?;
        self.run_to(&mut universe, self.in_phase(fate.map_or(last, |fate| fate.from_generation))).await?;
        let Some(fate) = fate else { return Ok(RunEnd::of(Ending::Unsettled, &universe, Vec::new())) };
        if universe.population() > Census::MOST_CELLS {
            return Ok(RunEnd::of(Ending::TooLarge, &universe, Vec::new()));
        }
        let window = window(within, universe.population()).min(fate.period as usize);
        let pieces = self.pieces_on_grid(&mut universe, window, identifier).await?;
        Ok(RunEnd { generation: fate.from_generation, ..RunEnd::of(Ending::Settled, &universe, pieces) })
    }

    /// The run as it stands when it is found to grow along a side with no bound.
    async fn runaway(&mut self, last: u128) -> Result<Option<Universe>, LifeError> {
        if self.pattern.space.is_finite() {
            return Ok(None);
        }
        let mut universe = Universe::new(self.pattern, self.options)?;
        let limit = universe.population().saturating_mul(4).saturating_add(RUNAWAY_GAIN);
        let last = last.min(universe.generation().saturating_add(Census::USUAL_GENERATIONS));
        while universe.generation() < last && universe.population() <= limit {
            let goal = universe.generation().saturating_add(FIRST_STRIDE).min(last);
            self.run_to(&mut universe, goal).await?;
        }
        Ok((universe.population() > limit).then_some(universe))
    }

    /// The pieces at the generation that it leaves the universe at.
    async fn pieces_on_grid(
        &mut self,
        universe: &mut Universe,
        window: usize,
        identifier: &mut Identifier,
    ) -> Result<Vec<Piece>, LifeError> {
        let space = self.pattern.space;
        for _ in 0..WAITS {
            let near = clusters(&listed(&universe.cells()?), space);
            let pieces: Option<Vec<_>> = near.into_iter().map(|cells| identifier.piece(cells, SHORT_PERIOD)).collect();
            if let Some(pieces) = pieces {
                return Ok(pieces);
            }
            self.run_to(universe, universe.generation().saturating_add(WAIT)).await?;
        }
        let now = (universe.generation(), universe.cells()?);
        let watched = self.watched_clusters(now.clone(), window).await?;
        // Cells that need the edges may in turn act on any other, so each piece must be seen to run as it would alone.
        let mut later = self.start(&now)?;
        self.run_to(&mut later, now.0.saturating_add(4 * window as u128)).await?;
        let later_cells = later.cells()?;
        let is_alive = |(x, y): Point| space.cell_at(x, y).is_some_and(|(x, y)| later_cells.contains(x, y));
        let piece = |cells: Vec<Point>| {
            let alone = identifier.piece(cells.clone(), window.max(2));
            alone
                .filter(|piece| piece.cells_after(4 * window as i128).all(is_alive))
                .unwrap_or_else(|| Piece::unidentified(cells))
        };
        Ok(watched.into_iter().map(piece).collect())
    }
}
