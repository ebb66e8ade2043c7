//! Wins, ties and losses, the score that they make, and how sure that is.

use corelife_vm::Outcome;

use crate::interval::{self, Sample};

/// One warrior's results over some rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Record {
    /// Rounds won.
    pub wins: u64,
    /// Rounds tied.
    pub ties: u64,
    /// Rounds lost.
    pub losses: u64,
}

impl Record {
    /// The score of a warrior that wins every round.
    pub const BEST_SCORE: f64 = 100.0 * Outcome::WIN_POINTS as f64;

    /// Adds a round, for the warrior in this seat.
    pub fn count(&mut self, outcome: &Outcome, seat: usize) {
        match outcome.points(seat) {
            Outcome::WIN_POINTS => self.wins += 1,
            Outcome::TIE_POINTS => self.ties += 1,
            _ => self.losses += 1,
        }
    }

    /// The one result of the warrior in this seat against that in another, by their places.
    pub fn between(outcome: &Outcome, seat: usize, other: usize) -> Self {
        let order = outcome.place(seat).cmp(&outcome.place(other));
        Self { wins: order.is_lt().into(), ties: order.is_eq().into(), losses: order.is_gt().into() }
    }

    /// The opponent's record, in a match of two.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    /// The rounds in all.
    pub fn rounds(self) -> u64 {
        self.wins + self.ties + self.losses
    }

    /// The points in all.
    pub fn points(self) -> u64 {
        u64::from(Outcome::WIN_POINTS) * self.wins + u64::from(Outcome::TIE_POINTS) * self.ties
    }

    /// Points per 100 rounds, from 0 to 300.
    pub fn score(self) -> f64 {
        100.0 * self.points() as f64 / self.rounds().max(1) as f64
    }

    /// Where the score of these matches together would lie, with 95% confidence, after endless rounds of each.
    ///
    /// Records do not say which rounds went well, so for several matches this assumes that the same ones did. That errs
    /// on the wide side. [`RoundPoints`](crate::RoundPoints) gives the true width.
    pub fn interval(matches: impl Iterator<Item = Self> + Clone) -> [f64; 2] {
        let rounds = matches.clone().sum::<Self>().rounds();
        if rounds == 0 {
            return [0.0, Self::BEST_SCORE];
        }
        matches.fold([0.0; 2], |ends, record| {
            let share = record.rounds() as f64 / rounds as f64;
            let own = record.own_interval();
            [0, 1].map(|end| (ends[end] + share * own[end]).min(Self::BEST_SCORE))
        })
    }

    fn own_interval(self) -> [f64; 2] {
        let results = [(Outcome::WIN_POINTS, self.wins), (Outcome::TIE_POINTS, self.ties), (0, self.losses)];
        let samples = results.map(|(points, times)| Sample { sum: 100.0 * f64::from(points), rounds: 1, times });
        interval::of_mean(samples.into_iter(), [0.0, Self::BEST_SCORE], 1)
    }
}

impl std::ops::Add for Record {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, ties: self.ties + other.ties, losses: self.losses + other.losses }
    }
}

impl std::ops::AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl std::iter::Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        records.fold(Self::default(), std::ops::Add::add)
    }
}

/// A warrior's results against one opponent.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Versus {
    /// The opponent's name.
    pub name: String,
    /// The record's score.
    pub score: f64,
    /// Where that would settle after endless rounds, with 95% confidence.
    pub interval: [f64; 2],
    /// The wins, ties and losses.
    #[serde(flatten)]
    pub record: Record,
}

impl Versus {
    pub(crate) fn new(name: String, record: Record) -> Self {
        Self { name, score: record.score(), interval: record.own_interval(), record }
    }
}
