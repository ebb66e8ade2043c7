//! Whether a pattern dies, settles, or becomes an oscillator or a spaceship, and from which generation.

mod displacement;

use std::fmt;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use self::displacement::{Snapshot, moved};
use crate::{Cells, LifeError, Options, Pattern, Universe};

/// What a pattern comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FateKind {
    /// No cell is left.
    Dies,
    /// No cell changes.
    Still,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
}

impl FateKind {
    /// One word, for programs: `dies`, `still`, `oscillator` or `spaceship`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Still => "still",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
        }
    }
}

/// How a whole pattern repeats. It prints in words, such as `Spaceship, c/4 south-east, period 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fate {
    /// What it comes to.
    pub kind: FateKind,
    /// The fewest generations after which it comes back. That is 1 for a pattern that is dead or still.
    pub period: u128,
    /// How far east and south it moves in a period.
    pub displacement: (i64, i64),
    /// The first generation that comes back.
    pub from_generation: u128,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = self.period;
        let (east, south) = self.displacement;
        match self.kind {
            FateKind::Dies => return write!(f, "Died out"),
            FateKind::Still => return write!(f, "Settled into a still life"),
            FateKind::Oscillator => return write!(f, "Oscillator of period {period}"),
            FateKind::Spaceship => {}
        }
        let across = u128::from(east.unsigned_abs());
        let down = u128::from(south.unsigned_abs());
        let far = across.max(down);
        let near = across.min(down);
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

/// A generation, and the cells that are alive in it.
pub(crate) type Checkpoint = (u128, Cells);
/// A period, and the displacement in it.
type Cycle = (u128, (i64, i64));

/// Finds a pattern's [`Fate`], or takes its [census](Self::census_within).
///
/// ```
/// use corelife_life::{Analyser, FateKind, Options, Pattern};
///
/// let t_tetromino = Pattern::new([(0, 0), (1, 0), (2, 0), (1, 1)].into_iter().collect());
/// let fate = Analyser::new(&t_tetromino, &Options::default()).fate_within(100)?.unwrap();
/// assert_eq!((fate.kind, fate.period, fate.from_generation), (FateKind::Oscillator, 2, 9));
/// # Ok::<(), corelife_life::LifeError>(())
/// ```
#[derive(Debug)]
pub struct Analyser<'a> {
    pub(crate) pattern: &'a Pattern,
    pub(crate) options: &'a Options,
    /// A clock, and how long to work between pauses.
    pace: Option<(fn() -> Duration, Duration)>,
    resumed_at: Duration,
    /// The most generations to run without looking at the clock.
    leap: u128,
}

impl<'a> Analyser<'a> {
    /// No longer period is sought.
    pub const LONGEST_PERIOD: u128 = 1 << 20;

    /// One for this pattern, which it runs with these options.
    pub fn new(pattern: &'a Pattern, options: &'a Options) -> Self {
        Self { pattern, options, pace: None, resumed_at: Duration::ZERO, leap: u128::MAX }
    }

    /// Makes the `async` methods pause after about each `slice` of work, by the clock `now`. Their caller
    /// can then draw a frame, or drop the work to cancel it.
    #[must_use]
    pub fn pausing_every(self, slice: Duration, now: fn() -> Duration) -> Self {
        Self { pace: Some((now, slice)), resumed_at: now(), leap: 1, ..self }
    }

    /// The pattern's fate, if it begins to repeat within this many generations, and its period is no longer.
    pub fn fate_within(&mut self, generations: u128) -> Result<Option<Fate>, LifeError> {
        finish(self.fate(generations))
    }

    /// As [`fate_within`](Self::fate_within), with the pauses of [`pausing_every`](Self::pausing_every).
    pub async fn fate(&mut self, generations: u128) -> Result<Option<Fate>, LifeError> {
        let mut universe = Universe::new(self.pattern, self.options)?;
        let first = self.pattern.generation;
        let mut checkpoints = vec![(first, universe.cells()?)];
        let mut horizon = 0_u128;
        loop {
            // A pattern that settles early is not run to the end.
            horizon = horizon.saturating_mul(4).max(16).min(generations);
            self.run_to(&mut universe, first.checked_add(horizon).ok_or(LifeError::GenerationOverflow)?).await?;
            checkpoints.push((universe.generation(), universe.cells()?));
            let fate = self.fate_of_run(&checkpoints, horizon).await?;
            if fate.is_some() || horizon == generations {
                return Ok(fate);
            }
        }
    }

    /// The fate of a run that has already been made, if it has begun to repeat with a period up to `longest_period`.
    /// `checkpoints` are some of its generations with their cells, in order, from its first to its latest.
    pub async fn fate_of_run(
        &mut self,
        checkpoints: &[(u128, Cells)],
        longest_period: u128,
    ) -> Result<Option<Fate>, LifeError> {
        let Some(latest) = checkpoints.last() else { return Ok(None) };
        let Some(cycle) = self.shortest_cycle(latest, longest_period).await? else { return Ok(None) };
        let (kind, period) = match cycle {
            _ if latest.1.is_empty() => (FateKind::Dies, 1),
            (1, (0, 0)) => (FateKind::Still, 1),
            (period, (0, 0)) => (FateKind::Oscillator, period),
            (period, _) => (FateKind::Spaceship, period),
        };
        let from_generation = self.first_to_repeat(checkpoints, cycle).await?;
        Ok(Some(Fate { kind, period, displacement: cycle.1, from_generation }))
    }

    /// By Daniel Shanks's baby steps and giant steps: it keeps some generations in a row, and then compares only one
    /// in that many with all of them.
    async fn shortest_cycle(&mut self, from: &Checkpoint, longest: u128) -> Result<Option<Cycle>, LifeError> {
        // Where empty space alternates, only generations of one parity are alike.
        let step = 1 + u128::from(self.pattern.rule.alternates());
        let longest = longest.clamp(step, Self::LONGEST_PERIOD).min(u128::MAX - from.0);
        let room = (self.options.memory_limit / 4 / from.1.memory()) as u128;
        let most_kept = (longest / step).isqrt().min(room).max(1) as usize;
        let mut universe = self.start(from)?;
        let mut kept = vec![(0, Snapshot::new(from.1.clone(), self.pattern.space))];
        let mut elapsed = 0;
        while elapsed - kept[kept.len() - 1].0 < longest && elapsed < u128::MAX - from.0 - step {
            let is_baby_step = kept.len() < most_kept;
            elapsed += if is_baby_step { step } else { step * most_kept as u128 };
            self.run_to(&mut universe, from.0.saturating_add(elapsed)).await?;
            let population = universe.population();
            let candidates = if is_baby_step { &kept[..1] } else { &kept[..] };
            if is_baby_step || candidates.iter().any(|(_, kept)| kept.cells.population() == population) {
                let now = Snapshot::new(universe.cells()?, self.pattern.space);
                for (then, earlier) in candidates.iter().rev().filter(|(then, _)| elapsed - then <= longest) {
                    if let Some(displacement) = earlier.displacement_to(&now) {
                        // A pattern that repeats only from a later generation is left for a later look.
                        let cycle = (elapsed - then, displacement);
                        return Ok((*then == 0 || self.repeats(from, cycle).await?).then_some(cycle));
                    }
                }
                kept.extend(is_baby_step.then_some((elapsed, now)));
            }
        }
        Ok(None)
    }

    /// What repeats once repeats for ever, so the first generation that does can be found by halving.
    async fn first_to_repeat(&mut self, checkpoints: &[Checkpoint], cycle: Cycle) -> Result<u128, LifeError> {
        let mut early = checkpoints[0].clone();
        let mut first = checkpoints[checkpoints.len() - 1].0;
        if self.repeats(&early, cycle).await? {
            return Ok(early.0);
        }
        while first.saturating_sub(early.0) > 1 {
            let middle = early.0.midpoint(first);
            let nearest = checkpoints.iter().rfind(|(generation, _)| (early.0..=middle).contains(generation));
            let mut universe = self.start(nearest.unwrap_or(&early))?;
            self.run_to(&mut universe, middle).await?;
            let checkpoint = (middle, universe.cells()?);
            if self.repeats(&checkpoint, cycle).await? {
                first = middle;
            } else {
                early = checkpoint;
            }
        }
        Ok(first)
    }

    async fn repeats(&mut self, from: &Checkpoint, (period, displacement): Cycle) -> Result<bool, LifeError> {
        let mut universe = self.start(from)?;
        self.run_to(&mut universe, from.0 + period).await?;
        Ok(universe.population() == from.1.population()
            && universe.cells()? == moved(&from.1, displacement, self.pattern.space)?)
    }

    pub(crate) fn start(&self, (generation, cells): &Checkpoint) -> Result<Universe, LifeError> {
        let Pattern { rule, space, .. } = *self.pattern;
        Universe::new(&Pattern { rule, space, generation: *generation, ..Pattern::new(cells.clone()) }, self.options)
    }

    pub(crate) async fn run_to(&mut self, universe: &mut Universe, generation: u128) -> Result<(), LifeError> {
        while universe.generation() < generation {
            if self.leap_towards(universe, generation)? {
                pause().await;
                self.resumed_at = self.pace.map_or(Duration::ZERO, |(now, _)| now());
            }
        }
        Ok(())
    }

    /// Runs some generations, and says whether a pause is due.
    fn leap_towards(&mut self, universe: &mut Universe, generation: u128) -> Result<bool, LifeError> {
        let generations = self.leap.min(generation - universe.generation());
        let Some((now, slice)) = self.pace else { return universe.advance(generations).map(|()| false) };
        let began = now();
        universe.advance(generations)?;
        let ended = now();
        if ended.saturating_sub(began) > 4 * slice {
            self.leap = generations.div_ceil(2);
        } else if ended.saturating_sub(began) < slice && generations == self.leap {
            self.leap = generations.saturating_mul(2);
        }
        Ok(ended.saturating_sub(self.resumed_at) >= slice)
    }
}

/// Does work to its end, through all its pauses.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(done) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return done;
        }
    }
}

/// Is not ready when it is first polled.
async fn pause() {
    let mut has_paused = false;
    poll_fn(|context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}
