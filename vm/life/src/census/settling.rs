//! Runs a pattern until it is proved to have settled, and then finds when it did.
//!
//! A *quick look* takes the clusters of one generation, whenever the population seems steady. A *close look* first
//! watches for a while and takes the clusters of every cell that was alive, so it also finds objects with long periods
//! and parts far apart. Close looks come each time that the run doubles in length.

use rustc_hash::FxHashSet;

use super::ash::{Ash, Doubt, Identifier, Piece};
use super::orbit::{Point, clusters};
use super::{Census, Ending};
use crate::analysis::{Checkpoint, finish};
use crate::{Analyser, Cells, LifeError, Space, Universe};

/// Generations between two counts of the population, at first. Nearly every common period divides it.
pub(super) const FIRST_STRIDE: u128 = 120;
/// The longest period that a quick look finds, and the least that a close one does.
pub(super) const SHORT_PERIOD: usize = 30;
/// For each generation of the run so far, a close look may take this many cells through a generation.
const EFFORT_PER_GENERATION: u128 = 32;
const MOST_EFFORT: u128 = 1 << 23;
/// A pattern that has gained this many cells, and multiplied, is taken to grow for ever.
const RUNAWAY_GAIN: u128 = 200_000;

/// How a run ended, and its last generation and population.
pub(super) struct RunEnd {
    pub ending: Ending,
    pub generation: u128,
    pub population: u128,
    /// Empty unless it settled.
    pub ash: Ash,
}

impl RunEnd {
    pub fn of(ending: Ending, universe: &Universe, pieces: Vec<Piece>) -> Self {
        let generation = universe.generation();
        Self { ending, generation, population: universe.population(), ash: Ash { generation, pieces } }
    }
}

impl Analyser<'_> {
    /// Runs the pattern for about this many generations at most, and says what it leaves.
    pub fn census_within(&mut self, generations: u128) -> Result<Census, LifeError> {
        finish(self.census(generations))
    }

    /// As [`census_within`](Self::census_within), with the pauses of [`pausing_every`](Self::pausing_every).
    pub async fn census(&mut self, generations: u128) -> Result<Census, LifeError> {
        let mut end = self.settle(generations, &mut Identifier::new(self.pattern.rule), FIRST_STRIDE).await?;
        if end.ending == Ending::Settled {
            end.generation = self.first_settled(&end).await?;
            let mut universe = Universe::new(self.pattern, self.options)?;
            self.run_to(&mut universe, end.generation).await?;
            end.population = universe.population();
        }
        Ok(Census::new(end, self.pattern.space))
    }

    /// If the pattern settles, it has done so by the generation that is returned.
    pub(super) async fn settle(
        &mut self,
        within: u128,
        identifier: &mut Identifier,
        first_close_look: u128,
    ) -> Result<RunEnd, LifeError> {
        if self.pattern.space != Space::PLANE {
            return self.settle_on_grid(within, identifier).await;
        }
        let first = self.pattern.generation;
        let last = self.in_phase(first.checked_add(within).ok_or(LifeError::GenerationOverflow)?);
        let mut universe = Universe::new(self.pattern, self.options)?;
        let gain = within.saturating_mul(2).clamp(RUNAWAY_GAIN, Census::MOST_CELLS);
        let runaway = universe.population().saturating_mul(4).saturating_add(gain);
        let mut populations = vec![(0, universe.population())];
        let mut stride = FIRST_STRIDE;
        let mut next_quick_look = 0;
        let mut next_close_look = first_close_look;
        loop {
            let goal = self.in_phase(universe.generation().saturating_add(stride)).min(last);
            self.run_to(&mut universe, goal).await?;
            let elapsed = goal - first;
            let population = universe.population();
            let is_steady = populations.last().is_some_and(|&(_, before)| before == population);
            populations.push((elapsed, population));
            if population > runaway {
                return Ok(RunEnd::of(Ending::Growing, &universe, Vec::new()));
            }
            let can_look = population <= Census::MOST_CELLS;
            if can_look && is_steady && elapsed >= next_quick_look {
                match identifier.settled(clusters(&listed(&universe.cells()?), Space::PLANE), SHORT_PERIOD) {
                    Ok(pieces) => return Ok(RunEnd::of(Ending::Settled, &universe, pieces)),
                    Err(Doubt::Meeting(time)) => next_quick_look = elapsed.saturating_add(time),
                    // Three equal populations in a row are seldom chance.
                    Err(Doubt::Changing) if next_quick_look == elapsed => {
                        next_close_look = elapsed;
                        next_quick_look = elapsed.saturating_mul(2);
                    }
                    Err(Doubt::Changing) => next_quick_look = elapsed.saturating_add(stride),
                }
            }
            if elapsed >= next_close_look || goal == last {
                next_close_look = elapsed.saturating_mul(2);
                if can_look && (is_steady || !is_growing(&populations)) {
                    let window = window(elapsed, population);
                    let clusters = self.watched_clusters((goal, universe.cells()?), window).await?;
                    if let Ok(pieces) = identifier.settled(clusters, window) {
                        return Ok(RunEnd::of(Ending::Settled, &universe, pieces));
                    }
                }
            }
            if goal == last {
                let unknown = if can_look { Ending::Unsettled } else { Ending::TooLarge };
                let ending = if is_growing(&populations) { Ending::Growing } else { unknown };
                return Ok(RunEnd::of(ending, &universe, Vec::new()));
            }
            // Longer strides let HashLife leap.
            if stride <= elapsed / 32 {
                stride *= 2;
            }
        }
    }

    /// The first generation from this one at which the [`Identifier`] may look.
    pub(super) fn in_phase(&self, generation: u128) -> u128 {
        generation.saturating_add(generation % 2 * u128::from(self.pattern.rule.alternates()))
    }

    /// Groups the present cells by the clusters of all that live in the next generations.
    pub(super) async fn watched_clusters(
        &mut self,
        now: Checkpoint,
        window: usize,
    ) -> Result<Vec<Vec<Point>>, LifeError> {
        let mut universe = self.start(&now)?;
        let (first, present) = now;
        let mut visited: FxHashSet<Point> = present.iter().collect();
        for generations in 1..window as u128 {
            self.run_to(&mut universe, first.saturating_add(generations)).await?;
            // An explosion has not settled, however it is grouped.
            if universe.population() > 8 * present.population() + 64 {
                break;
            }
            visited.extend(listed(&universe.cells()?));
        }
        let mut visited = Vec::from_iter(visited);
        visited.sort_unstable();
        let space = self.pattern.space;
        let mut clusters = clusters(&visited, space);
        for cluster in &mut clusters {
            cluster.retain(|&(x, y)| space.cell_at(x, y).is_some_and(|(x, y)| present.contains(x, y)));
        }
        clusters.retain(|cluster| !cluster.is_empty());
        Ok(clusters)
    }

    /// The first generation at which the pattern is just its ash, run backwards. It is found by halving.
    pub(super) async fn first_settled(&mut self, end: &RunEnd) -> Result<u128, LifeError> {
        if self.pattern.space != Space::PLANE {
            return Ok(end.generation);
        }
        let is_ash = |generation: u128, cells: &Cells| {
            cells.population() == end.ash.cells_at(generation).count() as u128
                && sorted(listed(cells)) == sorted(end.ash.cells_at(generation).collect())
        };
        let mut unsettled = (self.pattern.generation, self.pattern.cells.clone());
        if is_ash(unsettled.0, &unsettled.1) {
            return Ok(unsettled.0);
        }
        let mut settled = end.generation;
        while settled - unsettled.0 > 1 {
            let middle = unsettled.0.midpoint(settled);
            let mut universe = self.start(&unsettled)?;
            self.run_to(&mut universe, middle).await?;
            let cells = universe.cells()?;
            if is_ash(middle, &cells) {
                settled = middle;
            } else {
                unsettled = (middle, cells);
            }
        }
        Ok(settled)
    }
}

fn sorted(mut cells: Vec<Point>) -> Vec<Point> {
    cells.sort_unstable();
    cells
}

/// In no stated order, which is quicker than reading order.
pub(super) fn listed(cells: &Cells) -> Vec<Point> {
    let mut list = Vec::with_capacity(cells.population() as usize);
    cells.for_each_occupied(crate::Bounds::EVERYWHERE, 0, |x, y| list.push((x, y)));
    list
}

/// The generations that a close look watches, and the longest period that it finds.
pub(super) fn window(elapsed: u128, population: u128) -> usize {
    let effort = elapsed.saturating_mul(EFFORT_PER_GENERATION).min(MOST_EFFORT);
    ((effort / population.max(1)).min(elapsed / 4) as usize).max(SHORT_PERIOD)
}

/// Whether the mean population has risen steadily through each eighth of the run, after the first two.
fn is_growing(populations: &[(u128, u128)]) -> bool {
    let eighth = populations.last().map_or(0, |&(elapsed, _)| elapsed).div_ceil(8);
    let mean = |part: u128| {
        let inside = populations.iter().filter(|&&(elapsed, _)| elapsed > 0 && (elapsed - 1) / eighth == part);
        inside.clone().map(|&(_, population)| population as f64).sum::<f64>() / inside.count() as f64
    };
    // A part with no count has no mean, and fails each comparison.
    let means = [2, 3, 4, 5, 6, 7].map(mean);
    let usual_rise = (means[5] - means[0]) / 5.0;
    usual_rise >= 1.0 && means.windows(2).all(|pair| pair[1] - pair[0] >= usual_rise / 3.0)
}
