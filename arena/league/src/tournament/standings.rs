//! A finished tournament: who stands where, and how sure that is.

use super::terms::Terms;
use crate::record::Record;
use crate::tally::RoundPoints;

/// Where one warrior came.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// Its place in the terms' list of warriors.
    pub player: usize,
    /// From 1. Equal scores share one.
    pub rank: usize,
    /// Against all the others together.
    pub record: Record,
    /// Where the score would lie, with 95% confidence, after endless rounds against these opponents.
    pub interval: [f64; 2],
}

/// A finished tournament. It serialises as `corelife tournament` prints it in JSON.
#[derive(Clone, Debug)]
pub struct Results {
    /// Who took part, and on what terms.
    pub terms: Terms,
    /// Best first.
    pub standings: Vec<Standing>,
    /// The record of a against b, for a < b, is at b(b-1)/2 + a.
    records: Vec<Record>,
}

impl Results {
    /// Shards of version 1 have no `points`.
    pub(super) fn new(terms: Terms, records: Vec<Record>, points: Option<&[RoundPoints]>) -> Self {
        let mut results = Self { terms, standings: Vec::new(), records };
        let mut standings: Vec<Standing> =
            (0..results.terms.warriors.len()).map(|player| results.standing(player, points)).collect();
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
        let a = player.min(opponent);
        let b = player.max(opponent);
        let record = (a != b).then(|| self.records[b * (b - 1) / 2 + a])?;
        Some(if player == a { record } else { record.reversed() })
    }

    /// The name of the warrior with this standing.
    pub fn name(&self, standing: &Standing) -> &str {
        &self.terms.warriors[standing.player].name
    }

    fn standing(&self, player: usize, points: Option<&[RoundPoints]>) -> Standing {
        let pairs = (0..self.terms.warriors.len()).filter_map(|opponent| self.record(player, opponent));
        let record: Record = pairs.clone().sum();
        let results_in_a_round = record.rounds().checked_div(self.terms.rounds).unwrap_or(0) as usize;
        let interval = match points {
            Some(points) => points[player].interval(self.terms.rounds, results_in_a_round),
            None => Record::interval(pairs),
        };
        Standing { player, rank: 0, record, interval }
    }
}
