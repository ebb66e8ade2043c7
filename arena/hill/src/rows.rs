//! A hill's state to and from its tables.

use corelife_league::Record;
use corelife_league::hill::{Ladder, Number};
use corelife_warriors::Entrant;
use corelife_warriors::text::{distinct_names, printable};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::error::{Error, Result, require};
use crate::report::Terms;
use crate::state::{Member, State};

pub(crate) fn insert_terms(database: &Connection, terms: &Terms) -> Result<()> {
    let settings = serde_json::to_string(&terms.settings).expect("settings are plain data");
    let values = params![terms.places, terms.rounds, terms.seed.to_string(), settings];
    database.execute("INSERT INTO hill (places, rounds, seed, settings) VALUES (?, ?, ?, ?)", values)?;
    Ok(())
}

pub(crate) fn insert_warrior(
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

pub(crate) fn insert_pair(database: &Connection, challenger: Number, defender: Number, record: Record) -> Result<()> {
    let [wins, ties, losses] = [record.wins, record.ties, record.losses].map(|rounds| rounds as i64);
    database.execute(
        "INSERT INTO pairs (challenger, defender, wins, ties, losses) VALUES (?, ?, ?, ?, ?)",
        params![challenger, defender, wins, ties, losses],
    )?;
    Ok(())
}

pub(crate) fn push_off(database: &Connection, loser: Number, challenger: Number) -> Result<()> {
    database.execute("UPDATE warriors SET pushed_off_by = ? WHERE number = ?", [challenger, loser])?;
    Ok(())
}

/// The warrior on the hill that has this one's name and source.
pub(crate) fn find_twin(database: &Connection, entrant: &Entrant) -> Result<Option<Number>> {
    let query = "SELECT number FROM warriors WHERE pushed_off_by IS NULL AND name = ? AND source = ?";
    Ok(database.query_row(query, [entrant.name(), &entrant.source], |row| row.get(0)).optional()?)
}

/// Reads everything, and checks what the rest of the code relies on: anyone can edit the file with `sqlite3`.
pub(crate) fn read_state(database: &Connection) -> Result<State> {
    let (terms, history) = (terms(database)?, history(database)?);
    let mut ladder = Ladder::new(terms.places, None);
    for member in history.iter().filter(|member| member.pushed_off_by.is_none()) {
        ladder.insert(member.number, None, &results(database, member.number)?);
    }
    let count = ladder.members().len();
    require(count <= terms.places as usize, || Error::Damaged("it has more warriors than places".into()))?;
    let is_whole = ladder.pairs().len() == count * count.saturating_sub(1) / 2;
    require(is_whole, || Error::Damaged("the result of a pair is missing".into()))?;
    Ok(State { terms, history, ladder })
}

fn terms(database: &Connection) -> Result<Terms> {
    let (places, rounds, seed, settings): (u32, u32, String, String) =
        database.query_row("SELECT places, rounds, seed, settings FROM hill", [], |row| row.try_into())?;
    let settings = serde_json::from_str(&settings).map_err(|_| Error::Damaged("its settings are unreadable".into()))?;
    let seed = seed.parse().map_err(|_| Error::Damaged("its seed is unreadable".into()))?;
    let terms = Terms { places, rounds, seed, settings };
    terms.settings.0.check(2).map_err(|error| Error::Damaged(error.to_string()))?;
    Ok(terms)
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
    let last = history.len() as Number;
    for ((number, member), name) in (1..).zip(&mut history).zip(names) {
        require(member.number == number, || Error::Damaged(format!("warrior {number} is missing")))?;
        let is_possible = member.pushed_off_by.is_none_or(|by| (number..=last).contains(&by));
        require(is_possible, || Error::Damaged(format!("warrior {number} was pushed off by one that it never met")))?;
        member.name = name;
    }
    Ok(history)
}

/// A warrior's results as a challenger, oldest defender first.
fn results(database: &Connection, challenger: Number) -> Result<Vec<(Number, Record)>> {
    let mut query =
        database.prepare("SELECT defender, wins, ties, losses FROM pairs WHERE challenger = ? ORDER BY defender")?;
    let result = |row: &Row| {
        let (defender, wins, ties, losses): (Number, u32, u32, u32) = row.try_into()?;
        Ok((defender, Record { wins: wins.into(), ties: ties.into(), losses: losses.into() }))
    };
    Ok(query.query_map([challenger], result)?.collect::<Result<_, _>>()?)
}
