//! A hill over time, for charts, the feed and authors' pages.

use std::collections::BTreeMap;

use corelife_text::printable;

use super::{Hill, read, write};
use crate::error::Result;
use crate::history::{ChallengeRecord, Event, RankLine, Ranks};
use crate::ladder::Number;

/// The most changes of the ranking that a chart shows.
const MOST_MOMENTS: u32 = 40;
/// A chart of the whole hill shows no lower rank.
const LOWEST_RANK: usize = 50;
/// The most past challenges that an author's page lists.
const MOST_OF_AN_AUTHOR: u32 = 100;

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

    /// The time in UTC.
    pub(crate) fn now(&self) -> Result<String> {
        self.read(write::now)
    }

    /// An author's warriors on the hill and their latest others, oldest first. With no account, they go by `name`.
    pub(crate) fn warriors_of(&self, account: Option<&str>, name: &str) -> Result<Vec<ChallengeRecord>> {
        let own = "account IS ?1 AND (?1 IS NOT NULL OR author = ?2)";
        let condition = format!(
            "w.number IN (
                 SELECT number FROM warriors INDEXED BY on_hill WHERE pushed_off_by IS NULL AND {own}
                 UNION SELECT * FROM (SELECT number FROM warriors WHERE {own} ORDER BY number DESC LIMIT ?3)
             )"
        );
        self.read(|database| read::entries(database, &condition, (account, name, MOST_OF_AN_AUTHOR)))
    }
}
