//! A hill in its file: making it, reading it and challenging it.

use std::path::{Path, PathBuf};

use corelife_league::hill::Number;
use corelife_league::{Match, Record, Workers};
use corelife_vm::{Battle, Program};
use corelife_warriors::Entrant;
use rusqlite::Connection;

use crate::error::{Error, Result};
use crate::export::Archive;
use crate::report::{Opponent, Overview, Terms, Verdict};
use crate::state::{Member, State};
use crate::{file, rows};

/// A hill's file, opened.
#[derive(Debug)]
pub struct Hill {
    database: Connection,
    path: PathBuf,
}

impl Hill {
    /// Makes a hill that `founders` have challenged in order. The file appears complete or not at all.
    /// `on_start` hears how many battles each challenge has.
    pub fn create(
        path: &Path,
        terms: &Terms,
        founders: &[Entrant],
        workers: &Workers,
        on_start: &dyn Fn(u64),
    ) -> Result<Overview> {
        // The terms never change, so a field with no room for two is refused now, not at the second challenge.
        let imp = Entrant::built_in("imp").expect("the imp is built in").warrior.program;
        Battle::new(&[&imp, &imp], &terms.settings.0, terms.seed).map_err(Error::Unplayable)?;
        file::check_vacant(path)?;
        let mut database = file::blank()?;
        rows::insert_terms(&database, terms)?;
        for founder in founders {
            challenge(&database, founder, workers, on_start)?;
        }
        file::save_as_new(&mut database, path)?;
        Ok(rows::read_state(&database)?.overview())
    }

    /// `on_wait` is called whenever another process keeps the hill locked for more than a moment.
    pub fn open(path: &Path, on_wait: fn()) -> Result<Self> {
        Ok(Self { database: file::open(path, on_wait)?, path: path.to_owned() })
    }

    /// The terms, standings, pairs and history.
    pub fn overview(&self) -> Result<Overview> {
        Ok(self.state()?.overview())
    }

    /// All that an export needs.
    pub fn archive(&self) -> Result<Archive> {
        let state = self.state()?;
        Ok(Archive { overview: state.overview(), sources: state.history.into_iter().map(|one| one.source).collect() })
    }

    fn state(&self) -> Result<State> {
        let state = file::begin_reading(&self.database).and_then(|transaction| rows::read_state(&transaction));
        state.map_err(|error| file::explain(error, &self.path))
    }

    /// One transaction, which waits its turn behind any other.
    pub fn challenge(&self, entrant: &Entrant, workers: &Workers, on_start: &dyn Fn(u64)) -> Result<Verdict> {
        file::check_writable(&self.path)?;
        challenge(&self.database, entrant, workers, on_start).map_err(|error| file::explain(error, &self.path))
    }
}

fn challenge(database: &Connection, entrant: &Entrant, workers: &Workers, on_start: &dyn Fn(u64)) -> Result<Verdict> {
    let transaction = file::begin_writing(database)?;
    let mut before = rows::read_state(&transaction)?;
    if let Some(twin) = rows::find_twin(&transaction, entrant)? {
        let ladder = &before.ladder;
        let results: Vec<_> =
            ladder.members().filter_map(|other| Some((other, ladder.between(twin, other)?))).collect();
        let place = ladder.place_of(twin).expect("a twin is on the hill");
        return Ok(Verdict { already_there: true, ..verdict(&before, twin, place, None, &results) });
    }

    let challenger = before.history.len() as Number + 1;
    let results: Vec<_> = before.ladder.members().zip(fight(&before, entrant, workers, on_start)?).collect();
    let placing = before.ladder.challenge(challenger, None, &results);
    rows::insert_warrior(&transaction, challenger, entrant, placing.rank, placing.score)?;
    for &(defender, record) in &results {
        rows::insert_pair(&transaction, challenger, defender, record)?;
    }
    if let Some(loser) = placing.pushed_off {
        rows::push_off(&transaction, loser, challenger)?;
    }
    let after = rows::read_state(&transaction)?;
    transaction.commit()?;
    Ok(verdict(&after, challenger, (placing.rank, placing.score), placing.pushed_off, &results))
}

fn verdict(
    state: &State,
    number: Number,
    (rank, score): (u32, f64),
    pushed_off: Option<Number>,
    results: &[(Number, Record)],
) -> Verdict {
    let results = results.iter().map(|&(other, record)| Opponent { against: state.name(other), tally: record.into() });
    Verdict {
        number,
        name: state.name(number),
        entered: state.member(number).got_on(),
        already_there: false,
        rank,
        score,
        pushed_off: pushed_off.map(|loser| state.name(loser)),
        results: results.collect(),
        standings: state.standings(),
    }
}

/// The challenger's results against each warrior on the hill, oldest first.
fn fight(state: &State, entrant: &Entrant, workers: &Workers, on_start: &dyn Fn(u64)) -> Result<Vec<Record>> {
    let defenders = state.ladder.members().map(|number| program(state.member(number))).collect::<Result<Vec<_>>>()?;
    let pairs: Vec<_> = defenders.iter().map(|defender| [&entrant.warrior.program, defender]).collect();
    let each_pair = Match::new(state.terms.settings.0.clone(), state.terms.seed, state.terms.rounds.into());
    on_start(pairs.len() as u64 * each_pair.rounds);
    Ok(each_pair.fight_pairs(&pairs, workers)?)
}

fn program(member: &Member) -> Result<Program> {
    let warrior = corelife_assembler::assemble(&member.source, &member.name).warrior;
    Ok(warrior.ok_or_else(|| Error::WrongProgram(member.name.clone()))?.program)
}
