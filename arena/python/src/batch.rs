//! Battles in number: rounds, scores, tournaments and tuning.

use std::iter::repeat;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::time::{Duration, Instant};

use corelife_league::score::{self, Scoring};
use corelife_league::tournament::{Merger, Part, Shard, Tournament};
use corelife_league::tune::Tuner;
use corelife_league::{
    BattleResult, FightError, Match, Measurements, Record, Recording, RoundPoints, Schedule, Totals, Workers,
};
use corelife_studio::battle::losses::Losses;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{buffer, json, value_error};
use crate::entrant::{Entrant, copies};
use crate::interrupt::{self, CtrlC, Progress};
use crate::settings::Settings;

/// A score in progress is many times the size of its records, so a large array is scored a part at a time.
const PAIRS_AT_ONCE: usize = 1 << 12;

type Entrants = Vec<Py<Entrant>>;

/// The attributes of the Python class of this name.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    settings: Py<Settings>,
    seed: u64,
    rounds: u64,
    melee: usize,
    jobs: Option<NonZeroUsize>,
    report: Progress<'py>,
}

impl Batch<'_> {
    fn terms(&self) -> Match {
        Match::new(self.settings.get().0.clone(), self.seed, self.rounds).with_melee(self.melee)
    }

    fn run<T: Send + 'static>(
        self,
        py: Python,
        work: impl FnOnce(&Match, &Workers) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let terms = self.terms();
        interrupt::batch(py, self.jobs, self.report, move |workers| work(&terms, workers))
    }
}

/// What [`battles`] gives. The last two are arrays, and are empty unless they are asked for.
#[derive(Default)]
struct Rounds {
    /// The result of each.
    results: Vec<String>,
    /// For each round and warrior, its totals as `int64`.
    totals: Vec<u8>,
    /// For each round, the rows of area and then those of threads, as `int32`.
    series: Vec<u8>,
}

/// Fights the rounds from `first` up to `end`, and gives the parts of [`Rounds`].
#[pyfunction]
pub fn battles(
    py: Python,
    entrants: Entrants,
    first: u64,
    end: u64,
    totals: bool,
    every: Option<NonZeroU32>,
    batch: Batch,
) -> PyResult<(Vec<String>, Vec<u8>, Vec<u8>)> {
    let entrants = copies(&entrants);
    batch.run(py, move |terms, workers| {
        let recording = Recording::new(totals, every, &terms.settings)
            .map_err(|error| value_error(format!("record_every is too small: {error}")))?;
        let warriors = || entrants.iter().map(|entrant| &entrant.warrior);
        let schedule = Schedule::of_one_table(warriors().map(|warrior| &warrior.program).collect(), terms);
        let mut rounds = Rounds::default();
        let summarise = |_: &_, outcome, measured| {
            let result = BattleResult::new(&outcome, warriors().map(|warrior| warrior.name.as_str()));
            (serde_json::to_string(&result).expect("a result is plain data"), measured)
        };
        let keep = |_, (result, measured): (String, Measurements)| {
            rounds.results.push(result);
            let totals = measured.totals.into_iter().flatten().flat_map(Totals::named);
            rounds.totals.extend(totals.flat_map(|(_, figure)| figure.to_ne_bytes()));
            for row in measured.series.iter().flat_map(|series| series.area.rows().chain(series.threads.rows())) {
                rounds.series.extend(row.iter().flat_map(|figure| figure.to_ne_bytes()));
            }
            Ok::<_, FightError>(())
        };
        let job = |round| schedule.job(first + round);
        workers.record_jobs(end - first, job, recording, summarise, keep).map_err(value_error)?;
        Ok((rounds.results, rounds.totals, rounds.series))
    })
}

/// The names of the totals, in the order in which [`battles`] gives them.
#[pyfunction]
pub fn total_names() -> Vec<&'static str> {
    Totals::default().named().map(|(name, _)| name).collect()
}

/// Fights the rounds from `first` up to `end`. It gives two arrays of `int64`: wins, ties and losses for each candidate
/// and each opponent, and each candidate's [`RoundPoints`], padded to the length of the whole batch's. In melees
/// it has those against each opponent, since records alone do not give their intervals.
#[pyfunction]
pub fn records<'py>(
    py: Python<'py>,
    candidates: Entrants,
    opponents: Entrants,
    first: u64,
    end: u64,
    batch: Batch,
) -> PyResult<[Bound<'py, PyByteArray>; 2]> {
    let candidates = copies(&candidates);
    let opponents = copies(&opponents);
    let arrays = batch.run(py, move |terms, workers| {
        let mut counts = Vec::new();
        let mut points = Vec::new();
        for some in candidates.chunks(PAIRS_AT_ONCE.div_ceil(opponents.len().max(1))) {
            let mut scoring = Scoring::new(some, &opponents, terms).map_err(value_error)?;
            scoring.fight(first..end, workers).map_err(value_error)?;
            for candidate in 0..some.len() {
                counts.extend(scoring.records(candidate).flat_map(|it| [it.wins, it.ties, it.losses]));
                let rows = if terms.melee > 2 {
                    scoring.points_by_opponent(candidate).collect()
                } else {
                    vec![scoring.points(candidate)]
                };
                points.extend(
                    rows.into_iter().flat_map(|row| row.0.iter().copied().chain(repeat(0)).take(kept(terms.rounds))),
                );
            }
        }
        Ok([counts, points])
    })?;
    Ok(arrays.map(|array| buffer(py, array.into_iter().flat_map(u64::to_ne_bytes))))
}

fn kept(rounds: u64) -> usize {
    rounds.min(RoundPoints::KEPT as u64) as usize
}

/// The ends of an interval as `float64`, for each row of the points of [`records`]. A round has so many results.
#[pyfunction]
pub fn intervals<'py>(py: Python<'py>, points: &[u8], rounds: NonZeroU64, results: usize) -> Bound<'py, PyByteArray> {
    let interval = |row: &[[u8; 8]]| {
        RoundPoints(row.iter().copied().map(u64::from_ne_bytes).collect()).interval(rounds.get(), results)
    };
    buffer(py, points.as_chunks().0.chunks(kept(rounds.get())).flat_map(interval).flat_map(f64::to_ne_bytes))
}

/// The score and the ends of its interval as `float64`, for each run of so many of these [`records`] together.
#[pyfunction]
pub fn scores<'py>(py: Python<'py>, records: &[u8], together: NonZeroUsize) -> Bound<'py, PyByteArray> {
    let record = |counts: &[[u8; 8]; 3]| {
        let [wins, ties, losses] = counts.map(u64::from_ne_bytes);
        Record { wins, ties, losses }
    };
    let figures = records.as_chunks().0.as_chunks().0.chunks(together.get()).flat_map(|run| {
        let [low, high] = Record::interval(run.iter().map(record));
        [run.iter().map(record).sum::<Record>().score(), low, high]
    });
    buffer(py, figures.flat_map(f64::to_ne_bytes))
}

/// The battles that [`compare`] fights.
#[pyfunction]
pub fn compared_battles(pair: [Py<Entrant>; 2], opponents: Entrants, batch: Batch) -> PyResult<u64> {
    Ok(Scoring::comparing(&copies(&pair), &copies(&opponents), &batch.terms())
        .map_err(value_error)?
        .schedule()
        .battles())
}

/// The gain of the second warrior over the first.
#[pyfunction]
pub fn compare(py: Python, pair: [Py<Entrant>; 2], opponents: Entrants, batch: Batch) -> PyResult<String> {
    let pair = copies(&pair);
    let opponents = copies(&opponents);
    batch.run(py, move |terms, workers| {
        json(&score::score(&pair, &opponents, terms, workers).map_err(value_error)?.warriors[1].gain)
    })
}

#[pyfunction]
pub fn losses(py: Python, warrior: &Entrant, opponents: Entrants, batch: Batch) -> PyResult<String> {
    let warrior = [warrior.inner.clone()];
    let opponents = copies(&opponents);
    batch.run(py, move |terms, workers| {
        let scores = score::score(&warrior, &opponents, terms, workers).map_err(value_error)?;
        // Progress is of the battles alone, whose number is known beforehand.
        let losses = Losses::of(&scores.warriors[0]);
        let replayers = workers.reporting(&|| {});
        json(&losses.summarise(&warrior[0], &opponents, &terms.settings, &replayers).map_err(value_error)?)
    })
}

#[pyfunction]
pub fn tournament(py: Python, entrants: Entrants, batch: Batch) -> PyResult<String> {
    let entrants = copies(&entrants);
    batch.run(py, move |terms, workers| {
        json(&Tournament::new(entrants, terms).map_err(value_error)?.run(workers).map_err(value_error)?)
    })
}

/// The battles in each of so many shards of a tournament.
#[pyfunction]
pub fn shard_battles(entrants: Entrants, count: u32, batch: Batch) -> PyResult<Vec<u64>> {
    let terms = batch.terms();
    let tables = Tournament::new(copies(&entrants), &terms).map_err(value_error)?.battles(Shard::WHOLE) / terms.rounds;
    Ok((0..count.into()).map(|earlier| tables.saturating_sub(earlier).div_ceil(count.into()) * terms.rounds).collect())
}

/// Part `index` of `count` of a tournament, from 1, as a shard file has it.
#[pyfunction]
pub fn shard(py: Python, entrants: Entrants, index: u32, count: u32, batch: Batch) -> PyResult<String> {
    let entrants = copies(&entrants);
    let shard = Shard::new(index, count).ok_or_else(|| value_error("no such shard"))?;
    batch.run(py, move |terms, workers| {
        json(&Tournament::new(entrants, terms).map_err(value_error)?.run_shard(shard, workers).map_err(value_error)?)
    })
}

/// The text of a shard file, if that is whole.
#[pyfunction]
pub fn checked_shard(file: &[u8]) -> PyResult<String> {
    json(&Part::parse(file).map_err(value_error)?)
}

#[pyfunction]
pub fn merge(py: Python, parts: Vec<String>) -> PyResult<String> {
    interrupt::in_background(py, None, move |_| {
        let mut merger = Merger::default();
        for (number, part) in (1..).zip(parts) {
            let part = Part::parse(part.as_bytes()).map_err(value_error)?;
            merger.add(format!("part {number}"), part).map_err(value_error)?;
        }
        json(&merger.finish().map_err(value_error)?)
    })
}

/// The result, the source with its values, and whether Ctrl-C ended the search. The batch's rounds are those of the final scores.
#[pyfunction]
pub fn tune(
    py: Python,
    warrior: &Entrant,
    opponents: Entrants,
    battles: u64,
    seconds: f64,
    batch: Batch,
) -> PyResult<(String, String, bool)> {
    let warrior = warrior.inner.clone();
    let opponents = copies(&opponents);
    let terms = batch.terms();
    let jobs = batch.jobs;
    let began = Instant::now();
    let time_limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    interrupt::in_background_until(py, batch.report, CtrlC::AsksToFinish, move |control| {
        let tuner = Tuner::new(&warrior, &opponents, &terms.settings, terms.seed);
        let tuner = tuner.and_then(|tuner| tuner.with_melee(terms.melee));
        let mut tuner = tuner.map_err(|error| value_error(format!("cannot tune {}: {error}", warrior.name())))?;
        let should_stop = || control.is_cancelled() || control.is_asked_to_finish() || began.elapsed() >= time_limit;
        control.with_workers(jobs, |workers| {
            tuner.search(battles, &workers.stopping_when(&should_stop)).map_err(value_error)?;
            if control.is_asked_to_finish() && tuner.best_constants().is_empty() {
                return Err(PyKeyboardInterrupt::new_err(()));
            }
            let tuned = tuner.conclude(terms.rounds, workers).map_err(value_error)?;
            Ok((json(&tuned)?, tuned.source, control.is_asked_to_finish()))
        })
    })
}
