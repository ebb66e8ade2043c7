//! A hill in its SQLite file.

mod authors;
mod challenge;
mod file;
mod queue;
mod read;
mod timeline;
mod upgrade;
mod write;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelife_league::hill::Number;
use corelife_vm::Battle;
use corelife_warriors::Entrant;
use rusqlite::Connection;

pub use self::authors::AuthorRecord;
pub(crate) use self::file::Waiting;
use crate::board::{Board, Challenger};
use crate::error::{Error, Result};
use crate::history::{ChallengeRecord, Warrior};
use crate::reader::Reader;
use crate::standings::Overview;
use crate::terms::HillTerms;

/// Counts the changes to a hill's warriors, so that an equal one means an equal hill.
pub(crate) type Revision = u32;

/// A hill's file, opened.
#[derive(Debug)]
pub struct Hill {
    database: Connection,
    path: PathBuf,
    /// Says to [`file::open`] that the file is in use.
    _full_path: Arc<Path>,
    /// The hill as our last challenge left it.
    board: Option<(Revision, Board)>,
    /// A file in an older format is read through a copy in the present one, so that reading never changes it.
    upgraded_copy: RefCell<Option<upgrade::UpgradedCopy>>,
}

impl Hill {
    /// Makes an empty hill, for [`Hill::found`] to fill with these founders. The file appears whole or not at all.
    pub fn create(path: &Path, terms: &HillTerms, invitation_only: bool, founders: &[Challenger]) -> Result<()> {
        // The terms never change, so a field with no room for two is refused now, not at the second challenge.
        let imp = Entrant::built_in("imp").expect("the imp is built in").warrior.program;
        Battle::new(&[&imp, &imp], &terms.settings.0, terms.seed).map_err(Error::Unplayable)?;
        file::check_vacant(path)?;
        let mut database = file::blank()?;
        write::terms(&database, terms)?;
        let founders = (!founders.is_empty()).then(|| challenge::digest(founders));
        database.execute("UPDATE hill SET invitation_only = ?, founders = ?", (invitation_only, founders))?;
        file::save_as_new(&mut database, path)
    }

    /// `on_wait` is called whenever another process keeps the hill locked for more than a moment.
    pub fn open(path: &Path, on_wait: fn()) -> Result<Self> {
        Self::open_waiting(path, Waiting::WithoutLimit(on_wait))
    }

    pub(crate) fn open_waiting(path: &Path, waiting: Waiting) -> Result<Self> {
        let (database, _full_path) = file::open(path, waiting)?;
        Ok(Self { database, path: path.to_owned(), _full_path, board: None, upgraded_copy: RefCell::default() })
    }

    /// What was fixed when it was made.
    pub fn terms(&self) -> Result<HillTerms> {
        self.read(read::terms)
    }

    /// Up to `count` challenges, oldest first, the latest of which is `last`.
    pub(crate) fn history(&self, last: Number, count: u32) -> Result<Vec<ChallengeRecord>> {
        self.read(|database| read::history(database, last, count))
    }

    pub(crate) fn invitation_only(&self) -> Result<bool> {
        self.read(read::invitation_only)
    }

    pub(crate) fn revision(&self) -> Result<Revision> {
        self.read(read::revision)
    }

    /// Refuses a hill that could not take a challenge, before battles are lost to it.
    pub(crate) fn check_writable(&self) -> Result<()> {
        file::check_writable(&self.path)?;
        file::check_not_read_only(&self.database)
    }

    /// Brings a file in an older format up to date.
    pub(crate) fn upgrade(&self) -> Result<()> {
        let upgrade = || Ok(self.begin_writing()?.commit()?);
        upgrade().map_err(|error| file::explain(error, &self.path))
    }

    /// Runs `work` on a view that no challenge changes meanwhile.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let read = || {
            let transaction = self.database.unchecked_transaction()?;
            if file::version(&transaction)? == file::VERSION {
                return work(&transaction);
            }
            let copy = upgrade::UpgradedCopy::of(&transaction, self.upgraded_copy.take())?;
            let result = work(&copy.database);
            self.upgraded_copy.replace(Some(copy));
            result
        };
        read().map_err(|error| file::explain(error, &self.path))
    }

    /// Runs `work` as one transaction. An older format is upgraded with it, but only if `work` changes something.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let write = || {
            file::check_writable(&self.path)?;
            let transaction = self.begin_writing()?;
            let changes = transaction.total_changes();
            let result = work(&transaction)?;
            if transaction.total_changes() != changes {
                transaction.commit()?;
            }
            Ok(result)
        };
        write().map_err(|error| file::explain(error, &self.path))
    }

    fn begin_writing(&self) -> Result<rusqlite::Transaction<'_>> {
        let transaction = file::begin_writing(&self.database)?;
        if file::version(&transaction)? != file::VERSION {
            upgrade::in_place(&transaction)?;
        }
        Ok(transaction)
    }
}

impl Reader for Hill {
    fn overview(&self, latest: u32) -> Result<Overview> {
        self.read(|database| read::overview(database, latest))
    }

    fn warrior(&self, number: Number) -> Result<Warrior> {
        self.read(|database| read::warrior(database, number))
    }

    fn takes_each_program_once(&self) -> bool {
        false
    }
}
