//! A finished tournament as JSON. Once released, no field is removed or changed.

use serde::{Serialize, Serializer};

use super::standings::{Results, Standing};
use super::terms::Terms;
use crate::record::Record;

impl Serialize for Results {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct ResultsJson<'a> {
            standings: Vec<Line<'a>>,
            #[serde(serialize_with = "pairs")]
            pairs: &'a Results,
            #[serde(flatten)]
            terms: &'a Terms,
        }
        #[derive(Serialize)]
        struct Line<'a> {
            rank: usize,
            name: &'a str,
            score: f64,
            interval: [f64; 2],
            #[serde(flatten)]
            record: Record,
        }
        let standings = self.standings.iter().map(|standing @ &Standing { rank, record, interval, .. }| Line {
            rank,
            name: self.name(standing),
            score: record.score(),
            interval,
            record,
        });
        ResultsJson { standings: standings.collect(), pairs: self, terms: &self.terms }.serialize(serializer)
    }
}

/// One at a time, since there can be millions.
fn pairs<S: Serializer>(results: &&Results, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Pair<'a> {
        name: &'a str,
        opponent: &'a str,
        #[serde(flatten)]
        record: Record,
    }
    serializer.collect_seq(results.standings.iter().enumerate().flat_map(|(place, standing)| {
        results.standings[place + 1..].iter().filter_map(move |opponent| {
            let record = results.record(standing.player, opponent.player)?;
            Some(Pair { name: results.name(standing), opponent: results.name(opponent), record })
        })
    }))
}
