//! Wins, ties and losses, and the score that they make.

use corelife_vm::Outcome;

/// One warrior's results over some rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Record {
    pub wins: u64,
    pub ties: u64,
    pub losses: u64,
}

impl Record {
    pub fn count(&mut self, outcome: &Outcome, warrior: usize) {
        match outcome.points(warrior) {
            0 => self.losses += 1,
            1 => self.ties += 1,
            _ => self.wins += 1,
        }
    }

    /// The opponent's record, in a match of two.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    pub fn rounds(self) -> u64 {
        self.wins + self.ties + self.losses
    }

    pub fn points(self) -> u64 {
        3 * self.wins + self.ties
    }

    /// Points per 100 rounds, from 0 to 300.
    pub fn score(self) -> f64 {
        100.0 * self.points() as f64 / self.rounds().max(1) as f64
    }
}

impl std::ops::Add for Record {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, ties: self.ties + other.ties, losses: self.losses + other.losses }
    }
}

impl std::iter::Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        records.fold(Self::default(), std::ops::Add::add)
    }
}
