//! A hill over time, for charts and the feed.

use std::collections::BTreeMap;

use corelife_league::hill::Number;
use corelife_text::printable;

use super::{Hill, read, write};
use crate::error::Result;
use crate::history::{Event, RankLine, Ranks};

/// The most changes of the ranking that a chart shows.
const MOST_MOMENTS: u32 = 40;
/// A chart of the whole hill shows no lower rank.
const LOWEST_RANK: usize = 50;

impl Hill {
    /// The latest ranks up to challenge `last`: those of one warrior, or of all.
    pub(crate) fn ranks(&self, last: Number, only: Option<Number>) -> Result<Ranks> {
        self.read(|database| {
            let last = match only {
                Some(number) => database.query_row(
                    "SELECT coalesce(withdrawn_after, pushed_off_by - 1, ?) FROM warriors WHERE number = ?",
                    [last, number],
                    |row| row.get(0),
                )?,
                None => last,
            };
            let mut query = database.prepare(
                "SELECT challenges, ranking FROM events WHERE ranking IS NOT NULL AND challenges BETWEEN ? AND ?
                 ORDER BY challenges DESC, revision DESC LIMIT ?",
            )?;
            let rows = query.query_map([only.unwrap_or(0), last, MOST_MOMENTS], |row| row.try_into())?;
            let rows: Vec<(Number, String)> = rows.collect::<Result<_, _>>()?;

            let mut points: BTreeMap<Number, Vec<_>> = BTreeMap::new();
            for (moment, (_, ranking)) in rows.iter().rev().enumerate() {
                let ranking: Vec<Number> =
                    serde_json::from_str(ranking).map_err(|_| read::damaged("a ranking is unreadable"))?;
                for (index, number) in ranking.into_iter().enumerate() {
                    if only.map_or(index < LOWEST_RANK, |only| only == number) {
                        points.entry(number).or_default().push((moment, index as u32 + 1));
                    }
                }
            }
            let line = |(number, points)| Ok(RankLine { number, name: read::entry(database, number)?.name, points });
            let moments = rows.iter().rev().map(|&(challenges, _)| challenges).collect();
            Ok(Ranks { moments, lines: points.into_iter().map(line).collect::<Result<_>>()? })
        })
    }

    /// The latest events, newest first.
    pub(crate) fn events(&self, count: u32) -> Result<Vec<Event>> {
        self.read(|database| {
            let mut query = database
                .prepare("SELECT revision, at, withdrawn, warrior FROM events ORDER BY revision DESC LIMIT ?")?;
            let event = |row: &rusqlite::Row| {
                let (revision, at, is_withdrawal, number): (_, String, _, _) = row.try_into()?;
                Ok(Event { revision, at: printable(&at), is_withdrawal, entry: read::entry(database, number)? })
            };
            query.query_and_then([count], event)?.collect()
        })
    }

    /// What tells this hill from any other, and the time now.
    pub(crate) fn id_and_time(&self) -> Result<(String, String)> {
        self.read(|database| {
            Ok((database.query_row("SELECT id FROM hill", [], |row| row.get(0))?, write::now(database)?))
        })
    }
}
