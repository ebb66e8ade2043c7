//! From the tables to what a hill tells of itself. Anyone can edit the file with `sqlite3`, so what the rest relies on is checked.

use std::collections::BTreeMap;

use corelife_league::{Record, StoredSettings};
use corelife_text::printable;
use rusqlite::{Connection, Row};

use super::Identity;
use crate::error::{Error, Refusal, Result, require};
use crate::history::{ChallengeRecord, Defender, Rematch, Warrior, Withdrawal};
use crate::ladder::{Ladder, Number};
use crate::standings::{AdmissionRules, Opponent, Overview, Pair, Standing};
use crate::terms::HillTerms;

/// The columns of a [`ChallengeRecord`]. Its age is the successes up to the last challenge that it outlasted, less its own.
const ENTRY: &str = "
    SELECT w.number, w.shown_name, w.author, w.entered_at, w.entry_rank, w.entry_score, w.withdrawal,
        w.pushed_off_by, pusher.shown_name AS by_name, outlasted.successes - w.successes AS age
    FROM warriors AS w
    LEFT JOIN warriors AS pusher ON pusher.number = w.pushed_off_by AND pusher.number >= w.number
    LEFT JOIN warriors AS outlasted ON outlasted.number =
        coalesce(w.withdrawn_after, max(w.pushed_off_by - 1, w.number), (SELECT max(number) FROM warriors))";

pub(super) fn damaged(what: impl Into<String>) -> Error {
    Error::Damaged(what.into())
}

pub(super) fn revision(database: &Connection) -> Result<u32> {
    Ok(database.query_row("SELECT coalesce(max(revision), 0) FROM events", [], |row| row.get(0))?)
}

pub(super) fn challenges(database: &Connection) -> Result<Number> {
    Ok(database.query_row("SELECT coalesce(max(number), 0) FROM warriors", [], |row| row.get(0))?)
}

pub(super) fn terms(database: &Connection) -> Result<HillTerms> {
    let (fresh_seeds, per_author, melee) =
        database.query_row("SELECT fresh_seeds, per_author, melee FROM hill", [], |row| row.try_into())?;
    let terms = HillTerms { fresh_seeds, per_author, melee, ..first_terms(database)? };
    terms.each_pair(None).check().map_err(|error| damaged(error.to_string()))?;
    Ok(terms)
}

/// The terms that every format has.
pub(super) fn first_terms(database: &Connection) -> Result<HillTerms> {
    let (places, rounds, seed, settings): (u32, u32, String, String) =
        database.query_row("SELECT places, rounds, seed, settings FROM hill", [], |row| row.try_into())?;
    let StoredSettings(settings) =
        serde_json::from_str(&settings).map_err(|error| Error::Settings(printable(&error.to_string())))?;
    let terms = HillTerms::new(places, rounds, parse_seed(&seed)?, &settings);
    terms.settings.0.check(2).map_err(|error| damaged(error.to_string()))?;
    Ok(terms)
}

fn parse_seed(text: &str) -> Result<u64> {
    text.parse().map_err(|_| damaged("a seed is unreadable"))
}

pub(super) fn admission(database: &Connection) -> Result<AdmissionRules> {
    let query = "SELECT invitation_only, closed, coalesce(quota, per_author, max(places / 4, 1)) FROM hill";
    let (invitation_only, closed, quota) = database.query_row(query, [], |row| row.try_into())?;
    Ok(AdmissionRules { invitation_only, closed, quota })
}

pub(super) fn identity(database: &Connection) -> Result<Identity> {
    let (id, secret) = database.query_row("SELECT id, secret FROM hill", [], |row| row.try_into())?;
    Ok(Identity { id, secret })
}

pub(super) fn entries(
    database: &Connection,
    condition: &str,
    values: impl rusqlite::Params,
) -> Result<Vec<ChallengeRecord>> {
    let mut query = database.prepare(&format!("{ENTRY} WHERE {condition} ORDER BY w.number"))?;
    query.query_and_then(values, entry_in)?.collect()
}

fn entry_in(row: &Row) -> Result<ChallengeRecord> {
    let text = |column| row.get::<_, Option<String>>(column).map(|text| text.as_deref().map(printable));
    let number: Number = row.get("number")?;
    let by: Option<Number> = row.get("pushed_off_by")?;
    let pushed_off_by = text("by_name")?;
    require(by.is_some() == pushed_off_by.is_some(), || {
        damaged(format!("warrior {number} was pushed off by one that it never met"))
    })?;
    let word = text("withdrawal")?;
    let withdrawal =
        [Withdrawal::Retired, Withdrawal::Removed].into_iter().find(|way| word.as_deref() == Some(way.word()));
    Ok(ChallengeRecord {
        number,
        name: text("shown_name")?.unwrap_or_default(),
        author: text("author")?,
        entered_at: text("entered_at")?.unwrap_or_default(),
        entered: by != Some(number) || withdrawal.is_some(),
        rank: row.get("entry_rank")?,
        score: row.get("entry_score")?,
        age: row.get("age")?,
        pushed_off_by,
        withdrawal,
    })
}

pub(super) fn entry(database: &Connection, number: Number) -> Result<ChallengeRecord> {
    Ok(entries(database, "w.number = ?", [number])?.pop().ok_or(Refusal::NoSuchWarrior(number))?)
}

/// Up to `count` challenges, oldest first, the latest of which is `last`.
pub(super) fn history(database: &Connection, last: Number, count: u32) -> Result<Vec<ChallengeRecord>> {
    let last = last.min(challenges(database)?);
    let first = last.saturating_sub(count) + 1;
    let history = entries(database, "w.number BETWEEN ? AND ?", [first, last])?;
    let mut found = history.iter().map(|entry| entry.number);
    match (first..=last).find(|&number| found.next() != Some(number)) {
        Some(number) => Err(damaged(format!("warrior {number} is missing"))),
        None => Ok(history),
    }
}

/// A warrior's results as a challenger, oldest defender first.
pub(super) fn results(database: &Connection, challenger: Number) -> Result<Vec<(Number, Record)>> {
    let mut query =
        database.prepare("SELECT defender, wins, ties, losses FROM pairs WHERE challenger = ? ORDER BY defender")?;
    Ok(query.query_map([challenger], |row| Ok((row.get(0)?, record_in(row)?)))?.collect::<Result<_, _>>()?)
}

fn rematches(database: &Connection, challenge: Number) -> Result<Vec<Rematch>> {
    let mut query = database.prepare(
        "SELECT later, wins, ties, losses, earlier FROM rematches WHERE challenge = ? ORDER BY later, earlier",
    )?;
    let rematch = |row: &Row| Ok(Rematch { number: row.get(0)?, against: row.get(4)?, tally: record_in(row)?.into() });
    Ok(query.query_map([challenge], rematch)?.collect::<Result<_, _>>()?)
}

fn record_in(row: &Row) -> rusqlite::Result<Record> {
    let count = |column| row.get::<_, u32>(column).map(u64::from);
    Ok(Record { wins: count(1)?, ties: count(2)?, losses: count(3)? })
}

/// Those on the hill, and for each the seed on which it last met its elders, if that was not the hill's own.
pub(super) fn ladder(database: &Connection, terms: &HillTerms) -> Result<(Ladder, BTreeMap<Number, u64>)> {
    let mut ladder = Ladder::new(terms.places, terms.per_author);
    let mut seeds = BTreeMap::new();
    let mut query =
        database.prepare("SELECT number, seed FROM warriors WHERE pushed_off_by IS NULL ORDER BY number")?;
    for member in query.query_map([], |row| row.try_into())? {
        let (number, seed): (Number, Option<String>) = member?;
        ladder.insert(number, None, &results(database, number)?);
        seeds.extend(seed.as_deref().map(parse_seed).transpose()?.map(|seed| (number, seed)));
    }
    let latest = challenges(database)?;
    if terms.is_melee() && latest > 0 {
        let latest = warrior(database, latest)?;
        ladder.update(&latest.rematches);
        seeds = ladder.members().filter_map(|number| Some((number, latest.seed?))).collect();
    }
    let count = ladder.members().len();
    require(count <= terms.places as usize, || damaged("it has more warriors than places"))?;
    let is_whole = ladder.pairs().len() == count * count.saturating_sub(1) / 2;
    require(is_whole, || damaged("the result of a pair is missing"))?;
    Ok((ladder, seeds))
}

/// The hill with its `latest` challenges.
pub(super) fn overview(database: &Connection, latest: u32) -> Result<Overview> {
    let terms = terms(database)?;
    let challenges = challenges(database)?;
    let (ladder, seeds) = ladder(database, &terms)?;
    let members = entries(database, "w.pushed_off_by IS NULL", [])?;
    let members: BTreeMap<_, _> = members.into_iter().map(|entry| (entry.number, entry)).collect();
    let standing = |(rank, (number, record)): (u32, (Number, Record))| {
        let ChallengeRecord { name, author, age, .. } = members[&number].clone();
        Standing { rank, number, name, author, age, tally: record.into() }
    };
    let pair = |(later, earlier, record): (Number, Number, Record)| {
        let [name, against] = [later, earlier].map(|number| members[&number].name.clone());
        Pair { name, against, seed: seeds.get(&later).copied(), tally: record.into() }
    };
    Ok(Overview {
        terms,
        admission: admission(database)?,
        challenges,
        standings: (1..).zip(ladder.ranking()).map(standing).collect(),
        pairs: ladder.pairs().map(pair).collect(),
        history: history(database, challenges, latest)?,
    })
}

/// A source that the owner has hidden is left out here, so that nothing can show it by mistake.
pub(super) fn warrior(database: &Connection, number: Number) -> Result<Warrior> {
    let entry = entry(database, number)?;
    let query = "SELECT name, account, iif(hidden, '', source), fingerprint, seed, withdrawn_after, quota, hidden
                 FROM warriors WHERE number = ?";
    let (name, account, source, fingerprint, seed, withdrawn_after, quota, hidden): (
        String,
        _,
        _,
        _,
        Option<String>,
        _,
        _,
        _,
    ) = database.query_row(query, [number], |row| row.try_into())?;
    let mut query = database.prepare(
        "SELECT defender, wins, ties, losses, shown_name FROM pairs JOIN warriors ON number = defender
         WHERE challenger = ? ORDER BY defender",
    )?;
    let defender = |row: &Row| {
        let result = Opponent { against: printable(&row.get::<_, String>(4)?), tally: record_in(row)?.into() };
        Ok(Defender { number: row.get(0)?, result })
    };
    let results = query.query_map([number], defender)?.collect::<Result<_, _>>()?;
    let seed = seed.as_deref().map(parse_seed).transpose()?;
    Ok(Warrior {
        entry,
        given_name: printable(&name),
        account,
        source,
        fingerprint,
        seed,
        withdrawn_after,
        quota,
        hidden,
        results,
        rematches: rematches(database, number)?,
    })
}
