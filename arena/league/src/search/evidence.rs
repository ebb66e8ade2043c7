//! What is known of a program's strength.

use corelife_vm::Outcome;
use serde::{Deserialize, Serialize};

use crate::record::Record;

const FULL_MARKS: u64 = 1000;

/// A program's battles against one opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Marks {
    battles: u32,
    marks: u64,
}

impl Marks {
    /// Counts a battle of the warrior in the first of these seats against that in the second. Losing late or with
    /// land is better than losing at once, which gives a search a slope to climb before there are any wins.
    pub fn count(&mut self, outcome: &Outcome, seats: [usize; 2], tick_limit: u32) {
        let first_exit = seats.iter().filter_map(|&seat| outcome.warriors[seat].exit).map(|exit| exit.tick).min();
        let lasted = |most: u64| most * u64::from(first_exit.unwrap_or(outcome.ticks)) / u64::from(tick_limit);
        let [own, other] = seats.map(|warrior| u64::from(outcome.warriors[warrior].area));
        let marks = match Record::between(outcome, seats[0], seats[1]).points() as u32 {
            0 => lasted(100) + 150 * own / (own + other).max(1),
            Outcome::TIE_POINTS => FULL_MARKS / 3,
            _ => FULL_MARKS - lasted(40),
        };
        if self.battles < u32::MAX {
            self.battles += 1;
            self.marks += marks;
        }
    }

    pub fn is_possible(self) -> bool {
        self.marks <= FULL_MARKS * u64::from(self.battles)
    }

    /// How much one battle's fitness varies. A win and a loss are added, so that a clean sweep is no certainty.
    pub fn variance(self) -> f64 {
        let mean = (self.marks as f64 / FULL_MARKS as f64 + 1.0) / (f64::from(self.battles) + 2.0);
        mean * (1.0 - mean)
    }

    /// The mean of its battles, from 0 to 1.
    pub fn fitness(self) -> f64 {
        self.marks as f64 / FULL_MARKS as f64 / f64::from(self.battles.max(1))
    }
}

/// A program's marks against each opponent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Evidence(pub Vec<Marks>);

impl Evidence {
    pub fn none(opponents: usize) -> Self {
        Self(vec![Marks::default(); opponents])
    }

    pub fn battles(&self) -> u64 {
        self.0.iter().map(|marks| u64::from(marks.battles)).sum()
    }

    /// From 0 to 1. Every opponent weighs the same, however often it was met.
    pub fn fitness(&self) -> f64 {
        self.0.iter().map(|marks| marks.fitness()).sum::<f64>() / self.0.len() as f64
    }

    /// The standard error of the fitness.
    pub fn error(&self) -> f64 {
        let variance: f64 = self.0.iter().map(|marks| marks.variance() / f64::from(marks.battles.max(1))).sum();
        variance.sqrt() / self.0.len() as f64
    }

    /// What programs are ranked by: a fitness that luck hardly explains. The best of a brood is often two standard
    /// errors above its true strength, so with any less caution lucky children push out a better parent.
    pub fn merit(&self) -> f64 {
        self.fitness() - 2.0 * self.error()
    }

    /// The fitness, summed over its battles, by which it trails a share of another's against the same opponents.
    pub fn deficit(&self, other: &Self, share: f64) -> f64 {
        let behind =
            |(own, theirs): (&Marks, &Marks)| f64::from(own.battles) * (share * theirs.fitness() - own.fitness());
        self.0.iter().zip(&other.0).map(behind).sum()
    }
}
