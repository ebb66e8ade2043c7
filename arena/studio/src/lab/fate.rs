//! Finds out whether a pattern has died, settled, or become an oscillator or a spaceship, and since when.

use std::collections::HashSet;
use std::fmt;

use corelife_life::{Cells, Options, Pattern, Space};

use super::error::Result;
use super::runner::{Moment, Runner};
use crate::task::Clock;

/// Periods are sought up to this, and for a large pattern up to `EFFORT` divided by its population.
const LONGEST_PERIOD: u128 = 1024;
const EFFORT: u128 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    /// The first generation of the first cycle.
    pub since: u128,
    pub is_dead: bool,
    period: u128,
    shift: (i64, i64),
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (period, (east, south)) = (self.period, self.shift);
        match (period, self.shift) {
            _ if self.is_dead => return write!(f, "Died out"),
            (1, (0, 0)) => return write!(f, "Settled into a still life"),
            (_, (0, 0)) => return write!(f, "Oscillator of period {period}"),
            _ => {}
        }
        let [across, down] = [east, south].map(|distance| u128::from(distance.unsigned_abs()));
        let (far, near) = (across.max(down), across.min(down));
        let speed = if near == 0 || near == far {
            let common = (1..=far).rfind(|n| far.is_multiple_of(*n) && period.is_multiple_of(*n)).unwrap_or(1);
            let unless_one = |n: u128, prefix: &str| if n == 1 { String::new() } else { format!("{prefix}{n}") };
            format!("{}c{}", unless_one(far / common, ""), unless_one(period / common, "/"))
        } else {
            format!("({far},{near})c/{period}")
        };
        let compass =
            [["north-west", "north", "north-east"], ["west", "", "east"], ["south-west", "south", "south-east"]];
        let heading = compass[(south.signum() + 1) as usize][(east.signum() + 1) as usize];
        write!(f, "Spaceship, {speed} {heading}, period {period}")
    }
}

/// How far `before` must move to become `after`, if that is all that differs.
fn shift_between(before: &Cells, after: &Cells, space: Space) -> Option<(i64, i64)> {
    let (Some(from), Some(to)) = (before.bounds(), after.bounds()) else { return (before == after).then_some((0, 0)) };
    if before.same_shape(after) {
        return Some(space.wrap(to.left - from.left, to.top - from.top));
    }
    if space == Space::PLANE || before.population() != after.population() || before.population() > 1000 {
        return None;
    }
    // A spaceship that straddles an edge has another shape in each place.
    let (before, after): (Vec<_>, HashSet<_>) = (before.iter().collect(), after.iter().collect());
    let shifts = after.iter().map(|(x, y)| space.wrap(x - before[0].0, y - before[0].1));
    let fits = |&(east, south): &(i64, i64)| {
        before.iter().all(|(x, y)| after.contains(&space.wrap(x.saturating_add(east), y.saturating_add(south))))
    };
    shifts.filter(fits).min_by_key(|&(east, south)| (east.abs().max(south.abs()), east, south))
}

pub struct FateSearch<'a> {
    pub setting: &'a Pattern,
    pub options: &'a Options,
    pub clock: Clock,
}

impl FateSearch<'_> {
    /// The fate of the last of a run's `moments`, if it has begun to repeat.
    pub async fn fate(&self, moments: &[Moment]) -> Result<Option<Fate>> {
        let Some(now) = moments.last() else { return Ok(None) };
        let longest = (EFFORT / now.cells.population().max(1)).min(LONGEST_PERIOD);
        let Some((period, shift)) = self.cycle(now, longest).await? else { return Ok(None) };
        // What repeats once repeats for ever, so the start can be found by halving.
        let (mut early, mut since) = (moments[0].clone(), now.generation);
        if self.cycle(&early, period).await?.is_some() {
            since = early.generation;
        }
        while since - early.generation > 1 {
            let middle = early.generation.midpoint(since);
            let checkpoint = moments.iter().rfind(|moment| (early.generation..=middle).contains(&moment.generation));
            let mut runner = Runner::new(self.setting, checkpoint.unwrap_or(&early), self.options, false, self.clock)?;
            runner.reach(middle).await?;
            let moment = runner.moment()?;
            if self.cycle(&moment, period).await?.is_some() {
                since = middle;
            } else {
                early = moment;
            }
        }
        Ok(Some(Fate { since, is_dead: now.cells.is_empty(), period, shift }))
    }

    /// The period and the shift with which `from` comes back, within `longest` generations.
    async fn cycle(&self, from: &Moment, longest: u128) -> Result<Option<(u128, (i64, i64))>> {
        if longest == 0 {
            return Ok(None);
        }
        let mut runner = Runner::new(self.setting, from, self.options, false, self.clock)?;
        for period in 1..=longest.min(u128::MAX - from.generation) {
            runner.reach(from.generation + period).await?;
            if runner.population() == from.cells.population()
                && let Some(shift) = shift_between(&from.cells, &runner.cells()?, self.setting.space)
            {
                return Ok(Some((period, shift)));
            }
        }
        Ok(None)
    }
}
