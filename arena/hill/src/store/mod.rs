//! A hill in its SQLite file.

mod authors;
mod challenge;
mod file;
mod owner;
mod queue;
mod read;
mod receipts;
mod season;
mod timeline;
mod upgrade;
mod write;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use corelife_vm::Battle;
use corelife_warriors::Entrant;
use rusqlite::{Connection, MAIN_DB};

pub use self::authors::AuthorRecord;
pub(crate) use self::file::Waiting;
pub use self::owner::Access;
pub(crate) use self::queue::{Request, WaitingChallenge};
use crate::board::{Board, Challenger};
use crate::error::{Error, Result};
use crate::history::{ChallengeRecord, Warrior};
use crate::ladder::Number;
use crate::notice::Notice;
use crate::reader::Reader;
use crate::standings::{AdmissionRules, Overview};
use crate::terms::HillTerms;

/// Counts the changes to a hill's warriors, so that an equal one means an equal hill.
pub(crate) type Revision = u32;

/// What tells a hill from any other.
#[derive(Clone)]
pub(crate) struct Identity {
    pub id: String,
    /// It never leaves the file and its server.
    pub secret: String,
}

/// A hill's file, opened.
#[derive(Debug)]
pub struct Hill {
    database: Connection,
    path: PathBuf,
    waiting: Waiting,
    /// Says to [`file::open`] that the file is in use.
    _full_path: Arc<Path>,
    /// The hill as our last challenge left it.
    board: Option<(Revision, Board)>,
    /// A file in an older format is read through a copy in the present one, so that reading never changes it.
    upgraded_copy: RefCell<Option<upgrade::UpgradedCopy>>,
}

impl Hill {
    /// Makes an empty hill, for [`Hill::found`] to fill with these founders. The file appears whole or not at all.
    /// It gets the authors and keys of the `last` season's hill, and is as private as that.
    pub fn create(
        path: &Path,
        terms: &HillTerms,
        invitation_only: bool,
        founders: &[Challenger],
        last: Option<&Hill>,
    ) -> Result<()> {
        // The terms never change, so a field with no room for a battle is refused now, not at the second challenge.
        let imp = Entrant::built_in("imp").expect("the imp is built in").warrior.program;
        Battle::new(&vec![&imp; terms.melee as usize], &terms.settings.0, terms.seed).map_err(Error::Unplayable)?;
        file::check_vacant(path)?;
        let mut database = file::blank()?;
        write::terms(&database, terms)?;
        let founders = (!founders.is_empty()).then(|| challenge::digest(founders));
        database.execute("UPDATE hill SET invitation_only = ?, founders = ?", (invitation_only, founders))?;
        last.map(|last| last.hand_on(&database)).transpose()?;
        let permissions = last.map(|last| file::writable_permissions(&last.path)).transpose()?;
        Ok(file::save_as_new(&database.serialize(MAIN_DB)?, path, permissions)?)
    }

    /// `notify` hears of a long wait for a lock, and of an upgrade.
    pub fn open(path: &Path, notify: fn(Notice)) -> Result<Self> {
        Self::open_waiting(path, Waiting::WithoutLimit(notify))
    }

    pub(crate) fn open_waiting(path: &Path, waiting: Waiting) -> Result<Self> {
        let (database, _full_path) = file::open(path, waiting)?;
        Ok(Self {
            database,
            path: path.to_owned(),
            waiting,
            _full_path,
            board: None,
            upgraded_copy: RefCell::default(),
        })
    }

    /// What was fixed when it was made.
    pub fn terms(&self) -> Result<HillTerms> {
        self.read(read::terms)
    }

    /// Up to `count` challenges, oldest first, the latest of which is `last`.
    pub(crate) fn history(&self, last: Number, count: u32) -> Result<Vec<ChallengeRecord>> {
        self.read(|database| read::history(database, last, count))
    }

    pub(crate) fn source_even_if_hidden(&self, number: Number) -> Result<String> {
        let query = "SELECT source FROM warriors WHERE number = ?";
        self.read(|database| Ok(database.query_row(query, [number], |row| row.get(0))?))
    }

    pub(crate) fn admission(&self) -> Result<AdmissionRules> {
        self.read(read::admission)
    }

    pub(crate) fn identity(&self) -> Result<Identity> {
        self.read(read::identity)
    }

    /// Saves the hill as it is at one moment, in the format that it has, under a name that is not taken.
    pub fn back_up(&self, copy: &Path) -> Result<()> {
        file::check_vacant(copy)?;
        let bytes = file::bytes(&self.path, self.waiting).map_err(|error| file::explain(error, &self.path))?;
        Ok(file::save_as_new(&bytes, copy, Some(self.path.metadata()?.permissions()))?)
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
        // Any change would do.
        self.write(|database| Ok(database.execute("UPDATE hill SET id = id", []).map(drop)?))
    }

    /// Runs `work` on a view that no challenge changes meanwhile.
    fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let read = || {
            let transaction = self.database.unchecked_transaction()?;
            if file::version(&transaction)? == file::VERSION {
                return work(&transaction);
            }
            let data_version = transaction.pragma_query_value(None, "data_version", |row| row.get(0))?;
            drop(transaction);
            // An older release may have changed the file since it was copied.
            let copy = match self.upgraded_copy.take().filter(|copy| copy.data_version == data_version) {
                Some(copy) => copy,
                None => upgrade::UpgradedCopy::of(&file::bytes(&self.path, self.waiting)?, data_version)?,
            };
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
            let transaction = file::begin_writing(&self.database)?;
            let version = file::version(&transaction)?;
            let old = (version != file::VERSION).then(|| file::bytes(&self.path, self.waiting)).transpose()?;
            if old.is_some() {
                upgrade::in_place(&transaction)?;
            }
            let changes = transaction.total_changes();
            let result = work(&transaction)?;
            if transaction.total_changes() != changes {
                let copy = old.map(|bytes| file::keep_old_copy(&self.path, version, &bytes)).transpose()?;
                transaction.commit()?;
                if let (Some(copy), Waiting::WithoutLimit(notify)) = (&copy, self.waiting) {
                    notify(Notice::Upgraded { copy });
                }
            }
            Ok(result)
        };
        write().map_err(|error| file::explain(error, &self.path))
    }
}

impl Reader for Hill {
    fn overview(&self, latest: u32) -> Result<Overview> {
        self.read(|database| read::overview(database, latest))
    }

    fn warrior(&self, number: Number) -> Result<Warrior> {
        self.read(|database| read::warrior(database, number))
    }

    fn is_remote(&self) -> bool {
        false
    }
}
