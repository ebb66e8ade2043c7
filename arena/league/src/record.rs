//! Wins, ties and losses, the score that they make, and how sure that is.

use corelife_vm::Outcome;

/// A normal distribution holds 95% within this many standard deviations.
pub(crate) const Z_95: f64 = 1.96;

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
    pub fn interval(matches: impl Iterator<Item = Self> + Clone) -> [f64; 2] {
        let total: Self = matches.clone().sum();
        let variance: f64 = matches.map(|record| record.rounds() as f64 * record.variance_of_a_round()).sum();
        let margin = Z_95 * 100.0 * variance.sqrt() / total.rounds().max(1) as f64;
        [-margin, margin].map(|offset| (total.score() + offset).clamp(0.0, Self::BEST_SCORE))
    }

    /// With one win and one loss added, as Agresti and Caffo do for proportions, so that a few rounds which all went
    /// one way do not pass for certainty.
    fn variance_of_a_round(self) -> f64 {
        let wins = self.wins as f64 + 1.0;
        let ties = self.ties as f64;
        let rounds = self.rounds() as f64 + 2.0;
        let [win, tie] = [Outcome::WIN_POINTS, Outcome::TIE_POINTS].map(f64::from);
        (win * win * wins + tie * tie * ties) / rounds - ((win * wins + tie * ties) / rounds).powi(2)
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
        Self { name, score: record.score(), interval: Record::interval([record].into_iter()), record }
    }
}
