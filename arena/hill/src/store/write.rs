//! Changes to the tables of warriors, pairs and events. Each costs the same however long the history is.

use corelife_league::Record;
use rusqlite::{Connection, named_params};

use super::{authors, read};
use crate::error::{Refusal, Result, require};
use crate::history::{ChallengeRecord, Rematch, Withdrawal};
use crate::ladder::Number;
use crate::naming::numbered;
use crate::secret::new_secret;
use crate::terms::HillTerms;

pub(super) fn terms(database: &Connection, terms: &HillTerms) -> Result<()> {
    let settings = serde_json::to_string(&terms.settings).expect("settings are plain data");
    database.execute(
        "INSERT INTO hill (places, rounds, seed, settings, fresh_seeds, per_author, melee, secret)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            terms.places,
            terms.rounds,
            terms.seed.to_string(),
            settings,
            terms.fresh_seeds,
            terms.per_author,
            terms.melee,
            new_secret()?,
        ),
    )?;
    Ok(())
}

/// A challenge that has been decided.
pub(super) struct Challenge<'a> {
    pub number: Number,
    pub name: &'a str,
    pub author: Option<&'a str>,
    pub account: Option<&'a str>,
    pub source: &'a str,
    pub fingerprint: Option<&'a str>,
    pub seed: Option<u64>,
    pub quota: Option<u32>,
    pub at: &'a str,
    pub rank: u32,
    pub score: f64,
    pub results: &'a [(Number, Record)],
    pub rematches: &'a [Rematch],
    pub pushed_off: &'a [Number],
    /// Those on the hill afterwards, best first.
    pub ranking: &'a [Number],
}

/// Records a challenge, and gives the challenger's name on this hill.
pub(super) fn challenge(database: &Connection, challenge: &Challenge) -> Result<String> {
    let Challenge { number, name, author, account, at, .. } = *challenge;
    let (repeat, shown_name) = unused_name(database, name)?;
    let got_on = !challenge.pushed_off.contains(&number);
    if let Some((account, author)) = account.zip(author) {
        authors::add(database, account, author)?;
    }
    database.execute(
        "INSERT INTO warriors (number, name, repeat, shown_name, author, account, fingerprint, seed, entered_at,
             entry_rank, entry_score, quota, source, successes)
         VALUES (:number, :name, :repeat, :shown_name, :author, :account, :fingerprint, :seed, :at, :rank, :score,
             :quota, :source, :got_on + coalesce((SELECT successes FROM warriors WHERE number = :number - 1), 0))",
        named_params! {
            ":number": number, ":name": name, ":repeat": repeat, ":shown_name": shown_name, ":author": author,
            ":account": account, ":fingerprint": challenge.fingerprint, ":at": at, ":got_on": got_on,
            ":seed": challenge.seed.map(|seed| seed.to_string()), ":rank": challenge.rank, ":score": challenge.score,
            ":quota": challenge.quota, ":source": challenge.source,
        },
    )?;
    let mut insert = database.prepare("INSERT INTO pairs VALUES (?, ?, ?, ?, ?)")?;
    for &(defender, Record { wins, ties, losses }) in challenge.results {
        insert.execute((number, defender, wins as i64, ties as i64, losses as i64))?;
    }
    let mut insert = database.prepare("INSERT INTO rematches VALUES (?, ?, ?, ?, ?, ?)")?;
    for &Rematch { number: later, against, tally } in challenge.rematches {
        insert.execute((number, later, against, tally.wins as i64, tally.ties as i64, tally.losses as i64))?;
    }
    for &loser in challenge.pushed_off {
        database.execute("UPDATE warriors SET pushed_off_by = ? WHERE number = ?", [number, loser])?;
    }
    let may_have_changed = got_on || !challenge.rematches.is_empty();
    event(database, at, number, false, may_have_changed.then_some(challenge.ranking))?;
    Ok(shown_name)
}

/// The first of `Name`, `Name #2`, `Name #3` and so on that the hill has never shown.
fn unused_name(database: &Connection, name: &str) -> Result<(u32, String)> {
    let query = "SELECT coalesce(max(repeat), 0) FROM warriors WHERE name = ?";
    let mut repeat: u32 = database.query_row(query, [name], |row| row.get(0))?;
    let mut taken = database.prepare("SELECT 1 FROM warriors WHERE shown_name = ?")?;
    loop {
        repeat += 1;
        let candidate = numbered(name, repeat);
        if !taken.exists([&candidate])? {
            return Ok((repeat, candidate));
        }
    }
}

pub(super) fn withdraw(database: &Connection, number: Number, withdrawal: Withdrawal) -> Result<ChallengeRecord> {
    let entry = read::entry(database, number)?;
    // Its author may have missed the first answer.
    if withdrawal == Withdrawal::Retired && entry.withdrawal == Some(withdrawal) {
        return Ok(entry);
    }
    require(entry.is_on_hill(), || Refusal::NotOnHill(entry.name))?;
    database.execute(
        "UPDATE warriors SET pushed_off_by = number, withdrawal = ?, withdrawn_after = ? WHERE number = ?",
        (withdrawal.word(), read::challenges(database)?, number),
    )?;
    let (ladder, _) = read::ladder(database, &read::terms(database)?)?;
    event(database, &now(database)?, number, true, Some(&ladder.order()))?;
    read::entry(database, number)
}

fn event(database: &Connection, at: &str, warrior: Number, withdrawn: bool, ranking: Option<&[Number]>) -> Result<()> {
    let ranking = ranking.map(|numbers| serde_json::to_string(numbers).expect("numbers are plain data"));
    database.execute(
        "INSERT INTO events (at, warrior, withdrawn, challenges, ranking)
         VALUES (?, ?, ?, (SELECT max(number) FROM warriors), ?)",
        (at, warrior, withdrawn, ranking),
    )?;
    Ok(())
}

/// The time in UTC, as the file has it.
pub(super) fn now(database: &Connection) -> Result<String> {
    Ok(database.query_row("SELECT strftime('%Y-%m-%dT%H:%M:%SZ', 'now')", [], |row| row.get(0))?)
}
