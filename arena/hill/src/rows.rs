//! A hill's state to and from its tables.

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::state::{Member, Number, Pairs, State, Terms};
use corelife_league::{Match, Record, StoredSettings};
use corelife_warriors::Entrant;
use corelife_warriors::text::{distinct_names, printable};

pub(super) fn insert_terms(database: &Connection, terms: &Terms) -> Result<()> {
    let Match { settings, seed, rounds, .. } = &terms.each_pair;
    let settings = serde_json::to_string(&StoredSettings::from(settings))?;
    let values = params![terms.places, u32::try_from(*rounds)?, seed.to_string(), settings];
    database.execute("INSERT INTO hill (places, rounds, seed, settings) VALUES (?, ?, ?, ?)", values)?;
    Ok(())
}

pub(super) fn insert_warrior(
    database: &Connection,
    number: Number,
    entrant: &Entrant,
    rank: u32,
    score: f64,
) -> Result<()> {
    database.execute(
        "INSERT INTO warriors (number, name, author, source, entry_rank, entry_score) VALUES (?, ?, ?, ?, ?, ?)",
        params![number, entrant.name(), entrant.warrior.author, entrant.source, rank, score],
    )?;
    Ok(())
}

pub(super) fn insert_pair(database: &Connection, challenger: Number, defender: Number, record: Record) -> Result<()> {
    let [wins, ties, losses] = [record.wins, record.ties, record.losses].map(u32::try_from);
    database.execute(
        "INSERT INTO pairs (challenger, defender, wins, ties, losses) VALUES (?, ?, ?, ?, ?)",
        params![challenger, defender, wins?, ties?, losses?],
    )?;
    Ok(())
}

pub(super) fn push_off(database: &Connection, loser: Number, challenger: Number) -> Result<()> {
    database.execute("UPDATE warriors SET pushed_off_by = ? WHERE number = ?", [challenger, loser])?;
    Ok(())
}

/// The warrior on the hill that has this one's name and source.
pub(super) fn find_twin(database: &Connection, entrant: &Entrant) -> Result<Option<Number>> {
    let query = "SELECT number FROM warriors WHERE pushed_off_by IS NULL AND name = ? AND source = ?";
    Ok(database.query_row(query, [entrant.name(), &entrant.source], |row| row.get(0)).optional()?)
}

/// Reads everything, and checks what the rest of the code relies on: anyone can edit the file with `sqlite3`.
pub(super) fn read_state(database: &Connection) -> Result<State> {
    let read = || {
        let state = State { terms: terms(database)?, history: history(database)?, pairs: pairs(database)? };
        let count = state.on_hill().count();
        ensure!(count <= state.terms.places as usize, "it has more warriors than places");
        ensure!(state.pairs.0.len() == count * count.saturating_sub(1) / 2, "the result of a pair is missing");
        Ok(state)
    };
    read().context("it is damaged")
}

fn terms(database: &Connection) -> Result<Terms> {
    let (places, rounds, seed, settings): (u32, u32, String, String) =
        database.query_row("SELECT places, rounds, seed, settings FROM hill", [], |row| row.try_into())?;
    let settings = serde_json::from_str::<StoredSettings>(&settings).context("its settings are unreadable")?.0;
    settings.check(2)?;
    let seed = seed.parse().context("its seed is unreadable")?;
    Ok(Terms { places, each_pair: Match::new(settings, seed, rounds.into()) })
}

fn history(database: &Connection) -> Result<Vec<Member>> {
    let member = |row: &Row| {
        Ok(Member {
            number: row.get("number")?,
            name: printable(&row.get::<_, String>("name")?),
            author: row.get::<_, Option<String>>("author")?.as_deref().map(printable),
            source: row.get("source")?,
            entered_at: printable(&row.get::<_, String>("entered_at")?),
            entry_rank: row.get("entry_rank")?,
            entry_score: row.get("entry_score")?,
            pushed_off_by: row.get("pushed_off_by")?,
        })
    };
    let mut query = database.prepare("SELECT * FROM warriors ORDER BY number")?;
    let mut history = query.query_map([], member)?.collect::<Result<Vec<_>, _>>()?;
    let names = distinct_names(history.iter().map(|member| member.name.as_str()));
    let last = Number::try_from(history.len())?;
    for ((number, member), name) in (1..).zip(&mut history).zip(names) {
        ensure!(member.number == number, "warrior {number} is missing");
        let is_possible = member.pushed_off_by.is_none_or(|by| (number..=last).contains(&by));
        ensure!(is_possible, "warrior {number} was pushed off by one that it never met");
        member.name = name;
    }
    Ok(history)
}

fn pairs(database: &Connection) -> Result<Pairs> {
    let mut query = database.prepare(
        "WITH on_hill AS (SELECT number FROM warriors WHERE pushed_off_by IS NULL)
         SELECT challenger, defender, wins, ties, losses FROM pairs
         WHERE challenger IN on_hill AND defender IN on_hill AND challenger > defender",
    )?;
    let pair = |row: &Row| {
        let (challenger, defender, wins, ties, losses): (Number, Number, u32, u32, u32) = row.try_into()?;
        Ok(((challenger, defender), Record { wins: wins.into(), ties: ties.into(), losses: losses.into() }))
    };
    Ok(Pairs(query.query_map([], pair)?.collect::<Result<_, _>>()?))
}
