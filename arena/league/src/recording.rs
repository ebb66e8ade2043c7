//! What happened during a battle: each warrior's totals, and a series of area and threads.

use std::num::NonZeroU32;

use corelife_vm::{Battle, Settings};
use serde::{Deserialize, Serialize, Serializer};

use crate::workers::{FightError, Workers};

/// The most rows of a series after that of tick 0, which bounds a battle's memory.
const MOST_ROWS: u32 = 100_000;

/// What to measure in a battle. The default is nothing, which costs nothing.
///
/// ```
/// use corelife_league::{Recording, Workers};
/// use corelife_vm::{Battle, Settings};
///
/// let imp = corelife_warriors::built_in("imp").unwrap();
/// let mut settings = Settings::default();
/// settings.life = false;
/// let recording = Recording::new(true, 1000.try_into().ok(), &settings)?;
/// let measured = recording.fight(&mut Battle::new(&[imp.program], &settings, 1)?, &Workers::default())?;
/// assert_eq!(measured.totals.unwrap()[0].peak_threads, 1);
/// assert_eq!(measured.series.unwrap().tick, [0, 1000, 2000, 3000, 4000]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    totals: bool,
    every: Option<NonZeroU32>,
}

/// A series would have too many rows within the tick limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a series has at most 100,000 rows after the first, so at this tick limit record every {least} ticks or more")]
pub struct SeriesTooLong {
    least: u32,
}

impl Recording {
    /// Totals or none, and a series with a row at every so many ticks or none, for battles with these settings.
    pub fn new(totals: bool, every: Option<NonZeroU32>, settings: &Settings) -> Result<Self, SeriesTooLong> {
        let least = settings.tick_limit.div_ceil(MOST_ROWS);
        if every.is_some_and(|every| every.get() < least) {
            return Err(SeriesTooLong { least });
        }
        Ok(Self { totals, every })
    }

    /// Fights a battle that has not begun to its end, on the caller's thread.
    pub fn fight(self, battle: &mut Battle, workers: &Workers) -> Result<Measurements, FightError> {
        if self.totals {
            battle.keep_totals();
        }
        let series = self.every.map(|every| Series::record(battle, every, workers)).transpose()?;
        workers.advance(battle, u32::MAX)?;
        let totals = battle.totals().map(|totals| totals.into_iter().map(Totals::from).collect());
        Ok(Measurements { totals, series })
    }
}

/// What a [`Recording`] asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measurements {
    /// In the order of loading.
    pub totals: Option<Vec<Totals>>,
    /// How area and threads changed.
    pub series: Option<Series>,
}

/// What one warrior did in a whole battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// Every thread step, a fatal `data` too.
    pub instructions: u64,
    /// Its first thread, and each that a fork or a `split` added.
    pub threads_started: u64,
    /// The most threads that it had.
    pub peak_threads: u64,
    /// The different squares that its threads ran on.
    pub squares_run: u64,
    /// The different squares that it wrote to with success.
    pub squares_written: u64,
    /// Write attempts that succeeded, with or without dice.
    pub writes_won: u64,
    /// Write attempts that lost the dice, or were out of reach.
    pub writes_lost: u64,
    /// Write attempts that a shield stopped.
    pub writes_shielded: u64,
    /// The `sow`s that took.
    pub seeds: u64,
    /// Life cells born in its colour.
    pub births: u64,
}

impl Totals {
    /// Each figure with the name of its field, for a table.
    pub fn named(self) -> impl ExactSizeIterator<Item = (&'static str, u64)> {
        [
            ("instructions", self.instructions),
            ("threads_started", self.threads_started),
            ("peak_threads", self.peak_threads),
            ("squares_run", self.squares_run),
            ("squares_written", self.squares_written),
            ("writes_won", self.writes_won),
            ("writes_lost", self.writes_lost),
            ("writes_shielded", self.writes_shielded),
            ("seeds", self.seeds),
            ("births", self.births),
        ]
        .into_iter()
    }
}

impl From<corelife_vm::Totals> for Totals {
    fn from(totals: corelife_vm::Totals) -> Self {
        Self {
            instructions: totals.instructions,
            threads_started: totals.threads_started,
            peak_threads: totals.peak_threads,
            squares_run: totals.squares_run,
            squares_written: totals.squares_written,
            writes_won: totals.writes_won,
            writes_lost: totals.writes_lost,
            writes_shielded: totals.writes_shielded,
            seeds: totals.seeds,
            births: totals.births,
        }
    }
}

/// Area and threads at the start, and after each multiple of some number of ticks that the battle reached.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Series {
    /// The tick of each row.
    pub tick: Vec<u32>,
    /// The squares that each warrior owned.
    pub area: SeriesRows,
    /// The threads that each warrior had.
    pub threads: SeriesRows,
}

impl Series {
    fn record(battle: &mut Battle, every: NonZeroU32, workers: &Workers) -> Result<Self, FightError> {
        let empty = SeriesRows { warriors: battle.warriors().len(), figures: Vec::new() };
        let mut series = Self { tick: Vec::new(), area: empty.clone(), threads: empty };
        loop {
            series.tick.push(battle.ticks());
            for status in battle.warriors() {
                series.area.figures.push(status.area);
                series.threads.figures.push(status.threads);
            }
            let next = battle.ticks().checked_add(every.get());
            workers.advance(battle, every.get())?;
            if Some(battle.ticks()) != next {
                return Ok(series);
            }
        }
    }
}

/// One figure of a [`Series`], with a row for each tick and a column for each warrior.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Vec<u32>>")]
pub struct SeriesRows {
    warriors: usize,
    /// Row after row, since an allocation for each would cost more than the ticks between them.
    figures: Vec<u32>,
}

impl SeriesRows {
    /// Earliest first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.figures.chunks(self.warriors.max(1))
    }
}

impl From<Vec<Vec<u32>>> for SeriesRows {
    fn from(rows: Vec<Vec<u32>>) -> Self {
        Self { warriors: rows.first().map_or(0, Vec::len), figures: rows.concat() }
    }
}

impl Serialize for SeriesRows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}
