//! From a schedule's outcomes to records and intervals.

use corelife_vm::Outcome;
use serde::{Deserialize, Serialize};

use crate::interval::{self, Sample};
use crate::record::Record;
use crate::schedule::Schedule;
use crate::stored::at_most;

/// The outcomes of a [`Schedule`], so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    seats_at_a_table: usize,
    /// For each seat of each table.
    records: Vec<Record>,
    /// For each entrant.
    points: Vec<RoundPoints>,
}

impl Tally {
    /// A tally with nothing counted.
    pub fn new(schedule: &Schedule) -> Self {
        Self {
            seats_at_a_table: schedule.seats_at_a_table(),
            records: vec![Record::default(); schedule.tables() * schedule.seats_at_a_table()],
            points: vec![RoundPoints::default(); schedule.entrants()],
        }
    }

    /// Adds the outcome of the job with this number. The order in which they come changes nothing.
    pub fn count(&mut self, schedule: &Schedule, number: u64, outcome: &Outcome) {
        let table = schedule.table_of(number);
        for (seat, entrant) in schedule.entrants_at(table).enumerate() {
            self.records[table * self.seats_at_a_table + seat].count(outcome, seat);
            self.points[entrant].add(schedule.round_of(number), outcome.points(seat).into());
        }
    }

    /// The record of one seat at one table.
    pub fn record(&self, table: usize, seat: usize) -> Record {
        self.records[table * self.seats_at_a_table + seat]
    }

    /// For each entrant, its points at all its tables.
    pub fn points(&self) -> &[RoundPoints] {
        &self.points
    }
}

/// One warrior's points in each round, against all its opponents together.
///
/// A round's battles share a seed, and so their origins. They are lucky or unlucky together, so an interval must take
/// the round as its sample, and not the battle. Round r is counted with round r - [`KEPT`](Self::KEPT), which bounds the
/// memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundPoints(#[serde(deserialize_with = "at_most::<{ RoundPoints::KEPT }, _, _>")] pub Vec<u64>);

impl RoundPoints {
    /// The most rounds that are kept apart.
    pub const KEPT: usize = 1000;

    pub(crate) fn add(&mut self, round: u64, points: u64) {
        let place = (round % Self::KEPT as u64) as usize;
        if self.0.len() <= place {
            self.0.resize(place + 1, 0);
        }
        self.0[place] += points;
    }

    /// Adds the same warrior's points from other battles of the same schedule.
    pub(crate) fn merge(&mut self, other: &Self) {
        (0..).zip(&other.0).for_each(|(round, &points)| self.add(round, points));
    }

    /// Where the score would settle after endless rounds, with 95% confidence. These points are of `rounds` rounds,
    /// against so many opponents in each.
    pub fn interval(&self, rounds: u64, opponents: usize) -> [f64; 2] {
        interval::of_mean(self.samples(rounds, opponents), [0.0, Record::BEST_SCORE], opponents)
    }

    pub(crate) fn samples(&self, rounds: u64, opponents: usize) -> impl Iterator<Item = Sample> + Clone {
        let kept = Self::KEPT as u64;
        (0..rounds.min(kept)).map(move |place| {
            let points = self.0.get(place as usize).copied().unwrap_or(0);
            Sample {
                sum: 100.0 * points as f64 / opponents.max(1) as f64,
                rounds: (rounds - place).div_ceil(kept),
                times: 1,
            }
        })
    }
}
