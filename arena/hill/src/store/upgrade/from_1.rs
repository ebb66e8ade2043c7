//! From format 1: its challenges are recorded again, in order, with the results that they had.

use std::collections::HashMap;

use corelife_league::Record;
use corelife_text::printable;
use rusqlite::{Connection, Row};

use crate::author::account_of;
use crate::error::{Result, require};
use crate::ladder::{Ladder, Number};
use crate::program;
use crate::store::read::{self, damaged};
use crate::store::{file, write};
use crate::terms::HillTerms;

pub(super) fn upgrade(database: &Connection) -> Result<()> {
    let old = OldHill::read(database)?;
    // Dropping a table checks each row against those that refer to it, which takes a full scan without the index.
    database.execute_batch(
        "DROP TABLE pairs; CREATE INDEX pushers ON warriors (pushed_off_by); DROP TABLE warriors; DROP TABLE hill",
    )?;
    file::make_tables(database)?;
    old.write(database)
}

struct OldHill {
    terms: HillTerms,
    warriors: Vec<OldWarrior>,
}

struct OldWarrior {
    number: Number,
    name: String,
    author: Option<String>,
    source: String,
    entered_at: String,
    rank: u32,
    score: f64,
    pushed_off_by: Option<Number>,
    results: Vec<(Number, Record)>,
}

impl OldHill {
    fn read(database: &Connection) -> Result<Self> {
        let warrior = |row: &Row| -> Result<OldWarrior> {
            Ok(OldWarrior {
                number: row.get("number")?,
                name: printable(&row.get::<_, String>("name")?),
                author: row.get("author")?,
                source: row.get("source")?,
                entered_at: row.get("entered_at")?,
                rank: row.get("entry_rank")?,
                score: row.get("entry_score")?,
                pushed_off_by: row.get("pushed_off_by")?,
                results: read::results(database, row.get("number")?)?,
            })
        };
        let mut query = database.prepare("SELECT * FROM warriors ORDER BY number")?;
        let warriors = query.query_and_then([], warrior)?.collect::<Result<Vec<_>>>()?;
        for (number, warrior) in (1..).zip(&warriors) {
            require(warrior.number == number, || damaged(format!("warrior {number} is missing")))?;
            let is_possible = warrior.pushed_off_by.is_none_or(|by| (number..=warriors.len() as Number).contains(&by));
            require(is_possible, || damaged(format!("warrior {number} was pushed off by one that it never met")))?;
        }
        Ok(Self { terms: read::first_terms(database)?, warriors })
    }

    fn write(&self, database: &Connection) -> Result<()> {
        write::terms(database, &self.terms)?;
        let mut losers: HashMap<Number, Vec<Number>> = HashMap::new();
        for warrior in &self.warriors {
            warrior.pushed_off_by.into_iter().for_each(|by| losers.entry(by).or_default().push(warrior.number));
        }
        let mut ladder = Ladder::new(self.terms.places, None);
        for warrior in &self.warriors {
            let pushed_off = losers.remove(&warrior.number).unwrap_or_default();
            ladder.insert(warrior.number, None, &warrior.results);
            pushed_off.iter().for_each(|&loser| ladder.remove(loser));
            let account = warrior.author.as_deref().and_then(account_of);
            let fingerprint = self.fingerprint(warrior);
            let challenge = write::Challenge {
                rematches: &[],
                number: warrior.number,
                name: &warrior.name,
                author: warrior.author.as_deref(),
                account: account.as_deref(),
                source: &warrior.source,
                fingerprint: fingerprint.as_deref(),
                seed: None,
                quota: None,
                at: &warrior.entered_at,
                rank: warrior.rank,
                score: warrior.score,
                results: &warrior.results,
                pushed_off: &pushed_off,
                ranking: &ladder.order(),
            };
            write::challenge(database, &challenge)?;
        }
        Ok(())
    }

    /// Only those on the hill need one, and assembling the rest would be most of the work.
    fn fingerprint(&self, warrior: &OldWarrior) -> Option<String> {
        let assemble = || program::assemble(&warrior.name, &warrior.source, &self.terms).ok();
        let entrant = warrior.pushed_off_by.is_none().then(assemble)??;
        Some(program::identity(&entrant.warrior.program, &self.terms))
    }
}
