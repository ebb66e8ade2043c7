//! A finished tournament: who stands where, and how sure that is.

use super::Terms;
use crate::league::Record;

/// A normal distribution holds 95% within this many standard deviations.
const Z_95: f64 = 1.96;

pub(crate) struct Standing {
    /// Its place in the terms' list of warriors.
    pub player: usize,
    /// From 1. Equal scores share one.
    pub rank: usize,
    pub record: Record,
    /// Where the score would lie, with 95% confidence, after endless rounds against these opponents.
    pub interval: [f64; 2],
}

pub(crate) struct Results {
    pub terms: Terms,
    /// Best first.
    pub standings: Vec<Standing>,
    /// The record of a against b, for a < b, is at b(b-1)/2 + a.
    records: Vec<Record>,
}

impl Results {
    pub(super) fn new(terms: Terms, records: Vec<Record>) -> Self {
        let mut results = Self { terms, standings: Vec::new(), records };
        let mut standings: Vec<Standing> =
            (0..results.terms.warriors.len()).map(|player| results.standing(player)).collect();
        standings.sort_by_key(|standing| std::cmp::Reverse(standing.record.points()));
        for place in 0..standings.len() {
            let points = standings[place].record.points();
            standings[place].rank = 1 + standings.partition_point(|standing| standing.record.points() > points);
        }
        results.standings = standings;
        results
    }

    /// How a player did against another. Nobody plays itself.
    pub fn record(&self, player: usize, opponent: usize) -> Option<Record> {
        let (a, b) = (player.min(opponent), player.max(opponent));
        let record = (a != b).then(|| self.records[b * (b - 1) / 2 + a])?;
        Some(if player == a { record } else { record.reversed() })
    }

    fn standing(&self, player: usize) -> Standing {
        let pairs = || (0..self.terms.warriors.len()).filter_map(|opponent| self.record(player, opponent));
        let record: Record = pairs().sum();
        let variance: f64 = pairs().map(|pair| pair.rounds() as f64 * variance_of_a_round(pair)).sum();
        let margin = Z_95 * 100.0 * variance.sqrt() / record.rounds() as f64;
        Standing {
            player,
            rank: 0,
            record,
            interval: [-margin, margin].map(|offset| (record.score() + offset).clamp(0.0, 300.0)),
        }
    }
}

/// With one win and one loss added, as Agresti and Caffo do for proportions, so that a few rounds which all went one
/// way do not pass for certainty.
fn variance_of_a_round(record: Record) -> f64 {
    let (wins, ties, rounds) = (record.wins as f64 + 1.0, record.ties as f64, record.rounds() as f64 + 2.0);
    (9.0 * wins + ties) / rounds - ((3.0 * wins + ties) / rounds).powi(2)
}
