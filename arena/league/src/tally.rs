//! From a schedule's outcomes to records and intervals.

use std::collections::BTreeMap;

use corelife_vm::Outcome;
use serde::{Deserialize, Serialize};

use crate::interval::{self, Sample};
use crate::record::Record;
use crate::schedule::Schedule;
use crate::stored::at_most;

/// The outcomes of a [`Schedule`], so far. A battle counts as one *result* for each pair in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// By the later entrant and the earlier, from the side of the earlier.
    pairs: BTreeMap<(u32, u32), Record>,
    /// For each entrant.
    outright: Vec<Record>,
    points: Vec<RoundPoints>,
}

impl Tally {
    /// A tally with nothing counted.
    pub fn new(schedule: &Schedule) -> Self {
        Self {
            pairs: BTreeMap::new(),
            outright: vec![Record::default(); schedule.entrants()],
            points: vec![RoundPoints::default(); schedule.entrants()],
        }
    }

    /// Adds the outcome of the job with this number. The order in which they come changes nothing.
    pub fn count(&mut self, schedule: &Schedule, number: u64, outcome: &Outcome) {
        let table = schedule.entrants_in(number);
        for (seat, &entrant) in table.iter().enumerate() {
            self.outright[entrant].count(outcome, seat);
            for (other_seat, &other) in table.iter().enumerate().filter(|&(_, &other)| other != entrant) {
                let result = Record::between(outcome, seat, other_seat);
                self.points[entrant].add(schedule.round_of(number), result.points());
                if entrant < other {
                    *self.pairs.entry((other as u32, entrant as u32)).or_default() += result;
                }
            }
        }
    }

    /// An entrant's results against another.
    pub fn record(&self, entrant: usize, opponent: usize) -> Record {
        let pair = (entrant.max(opponent) as u32, entrant.min(opponent) as u32);
        let record = self.pairs.get(&pair).copied().unwrap_or_default();
        if entrant < opponent { record } else { record.reversed() }
    }

    /// An entrant's battles, of which it wins only those in which it beats all the others.
    pub fn outright(&self, entrant: usize) -> Record {
        self.outright[entrant]
    }

    /// Each pair that has met, the earlier first, with that one's record. They are in order of the later.
    pub fn pairs(&self) -> impl Iterator<Item = ([usize; 2], Record)> {
        self.pairs.iter().map(|(&(later, earlier), &record)| ([earlier as usize, later as usize], record))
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
    /// with so many results in each.
    pub fn interval(&self, rounds: u64, results: usize) -> [f64; 2] {
        interval::of_mean(self.samples(rounds, results), [0.0, Record::BEST_SCORE], results)
    }

    pub(crate) fn samples(&self, rounds: u64, results: usize) -> impl Iterator<Item = Sample> + Clone {
        let kept = Self::KEPT as u64;
        (0..rounds.min(kept)).map(move |place| {
            let points = self.0.get(place as usize).copied().unwrap_or(0);
            Sample {
                sum: 100.0 * points as f64 / results.max(1) as f64,
                rounds: (rounds - place).div_ceil(kept),
                times: 1,
            }
        })
    }
}

impl<'a> std::iter::Sum<&'a Self> for RoundPoints {
    fn sum<I: Iterator<Item = &'a Self>>(parts: I) -> Self {
        let mut whole = Self::default();
        parts.for_each(|part| whole.merge(part));
        whole
    }
}
