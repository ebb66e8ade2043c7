//! King of the hill: a lasting league of fixed size, where each newcomer fights all and the last is pushed off.

mod export;
mod file;
mod page;
mod rows;
mod state;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use corelife_vm::{Battle, Program};
use rusqlite::Connection;

use crate::files;
use corelife_league::{Match, Record, Workers};
use corelife_warriors::Entrant;

pub(crate) use export::export;
pub(crate) use state::{Member, Number, State, Terms};

/// What a challenge is doing.
pub(crate) enum Progress {
    Starting { battles: u64 },
    FoughtOne,
}

/// What came of a challenge.
pub(crate) struct Verdict {
    pub challenger: Number,
    /// The same name and source were on the hill, so nothing was fought or changed.
    pub was_there: bool,
    /// One more than the hill's places, if it did not get on.
    pub rank: u32,
    pub score: f64,
    /// Against each defender, from the challenger's side.
    pub results: Vec<(Number, Record)>,
    /// The one that came last on a full hill, which may be the challenger.
    pub pushed_off: Option<Number>,
    /// The hill as this challenge left it.
    pub state: State,
}

pub(crate) struct Hill {
    database: Connection,
    path: PathBuf,
}

impl Hill {
    /// Makes a hill that `founders` have challenged in order. The file appears complete or not at all.
    pub fn create(
        path: &Path,
        terms: &Terms,
        founders: &[Entrant],
        workers: &Workers,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<State> {
        let create = || -> Result<State> {
            check_playable(&terms.each_pair)?;
            file::check_vacant(path)?;
            let mut database = file::blank()?;
            rows::insert_terms(&database, terms)?;
            for founder in founders {
                challenge(&database, founder, workers, &progress)?;
            }
            file::save_as_new(&mut database, path)?;
            rows::read_state(&database)
        };
        create().with_context(|| format!("cannot make {}", files::shown(path)))
    }

    /// `on_wait` is called whenever another process keeps the hill locked for more than a moment.
    pub fn open(path: &Path, on_wait: fn()) -> Result<Self> {
        let database = file::open(path, on_wait).with_context(|| format!("cannot open {}", files::shown(path)))?;
        Ok(Self { database, path: path.to_owned() })
    }

    pub fn state(&self) -> Result<State> {
        file::begin_reading(&self.database)
            .and_then(|transaction| rows::read_state(&transaction))
            .map_err(|error| file::explain(error, &self.path))
            .with_context(|| format!("cannot read {}", files::shown(&self.path)))
    }

    /// One transaction, which waits its turn behind any other.
    pub fn challenge(
        &self,
        entrant: &Entrant,
        workers: &Workers,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<Verdict> {
        file::check_writable(&self.path)
            .and_then(|()| challenge(&self.database, entrant, workers, &progress))
            .map_err(|error| file::explain(error, &self.path))
            .with_context(|| format!("{} cannot challenge {}", entrant.name(), files::shown(&self.path)))
    }
}

/// The terms never change, so a field with no room for two is refused now, not at the second challenge.
fn check_playable(each_pair: &Match) -> Result<()> {
    let imp = Entrant::built_in("imp").expect("the imp is built in").warrior.program;
    Battle::new(&[&imp, &imp], &each_pair.settings, each_pair.seed)
        .context("--size is the size of the field, and --places that of the hill")?;
    Ok(())
}

fn challenge(
    database: &Connection,
    entrant: &Entrant,
    workers: &Workers,
    progress: &(impl Fn(Progress) + Sync),
) -> Result<Verdict> {
    let transaction = file::begin_writing(database)?;
    let mut before = rows::read_state(&transaction)?;
    let mut field: Vec<Number> = before.on_hill().map(|member| member.number).collect();
    if let Some(twin) = rows::find_twin(&transaction, entrant)? {
        let (rank, score) = place_of(twin, &before.pairs.rank(&field));
        let results = field.iter().filter_map(|&other| Some((other, before.pairs.between(twin, other)?))).collect();
        return Ok(Verdict {
            challenger: twin,
            was_there: true,
            rank,
            score,
            results,
            pushed_off: None,
            state: before,
        });
    }

    let challenger = Number::try_from(before.history.len() + 1)?;
    let results: Vec<_> = field.iter().copied().zip(fight(&before, entrant, workers, progress)?).collect();
    before.pairs.0.extend(results.iter().map(|&(defender, record)| ((challenger, defender), record)));
    field.push(challenger);
    let mut ranking = before.pairs.rank(&field);
    let pushed_off = ranking.get(before.terms.places as usize).map(|&(last, _)| last);
    if let Some(loser) = pushed_off.filter(|&loser| loser != challenger) {
        // Points won from the loser leave with it.
        field.retain(|&number| number != loser);
        ranking = before.pairs.rank(&field);
    }
    let (rank, score) = place_of(challenger, &ranking);

    rows::insert_warrior(&transaction, challenger, entrant, rank, score)?;
    for &(defender, record) in &results {
        rows::insert_pair(&transaction, challenger, defender, record)?;
    }
    if let Some(loser) = pushed_off {
        rows::push_off(&transaction, loser, challenger)?;
    }
    let state = rows::read_state(&transaction)?;
    transaction.commit()?;
    Ok(Verdict { challenger, was_there: false, rank, score, results, pushed_off, state })
}

/// The challenger's results against each warrior on the hill, oldest first.
fn fight(
    state: &State,
    entrant: &Entrant,
    workers: &Workers,
    progress: &(impl Fn(Progress) + Sync),
) -> Result<Vec<Record>> {
    let defenders = state.on_hill().map(program).collect::<Result<Vec<_>>>()?;
    let pairs: Vec<_> = defenders.iter().map(|defender| [&entrant.warrior.program, defender]).collect();
    let each_pair = &state.terms.each_pair;
    progress(Progress::Starting { battles: pairs.len() as u64 * each_pair.rounds });
    Ok(each_pair.fight_pairs(&pairs, &workers.reporting(&|| progress(Progress::FoughtOne)))?)
}

fn program(member: &Member) -> Result<Program> {
    let failure =
        || format!("the source of {} does not assemble, so it is damaged or from a newer release", member.name);
    Ok(corelife_assembler::assemble(&member.source, &member.name).warrior.with_context(failure)?.program)
}

fn place_of(number: Number, ranking: &[(Number, Record)]) -> (u32, f64) {
    let (rank, (_, record)) = (1..).zip(ranking).find(|(_, entry)| entry.0 == number).expect("it was ranked");
    (rank, record.score())
}
