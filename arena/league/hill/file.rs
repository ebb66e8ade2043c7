//! The hill's SQLite file: making it, recognising it, and taking turns to write it.
//!
//! It keeps SQLite's rollback journal, not a write-ahead log, so that a hill at rest is one file.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Transaction, TransactionBehavior};

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"CLhl");
const VERSION: i32 = 1;

const MAGIC: &[u8] = b"SQLite format 3\0";
const HEADER_BYTES: usize = 100;
const VERSION_OFFSET: usize = 60;
const APPLICATION_ID_OFFSET: usize = 68;

/// The longest wait that SQLite allows, 24 days. A lock ends with its process, so whoever holds one is still at work.
const PATIENCE: Duration = Duration::from_millis(i32::MAX as u64);

/// Empty tables in memory, for [`save_as_new`].
pub(super) fn blank() -> Result<Connection> {
    let database = Connection::open_in_memory()?;
    database.pragma_update(None, "application_id", APPLICATION_ID)?;
    database.pragma_update(None, "user_version", VERSION)?;
    database.execute_batch(include_str!("schema.sql"))?;
    Ok(database)
}

pub(super) fn check_vacant(path: &Path) -> Result<()> {
    ensure!(path.symlink_metadata().is_err(), "it exists already, and a new hill never replaces a file");
    ensure!(folder_of(path).is_dir(), "its folder does not exist");
    // SQLite would play an old hill's journal back into the new one.
    let mut journal = path.as_os_str().to_owned();
    journal.push("-journal");
    let journal = PathBuf::from(journal);
    ensure!(!journal.exists(), "{} belongs to an earlier hill; move it away first", crate::files::shown(&journal));
    check_folder_is_writable(path)
}

/// A new hill and a challenge's journal are written only after the battles, which is too late to find this out.
pub(super) fn check_folder_is_writable(path: &Path) -> Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    tempfile::tempfile_in(folder_of(&target)).context("its folder cannot be written to")?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the file appear whole, unless something has taken its name meanwhile.
pub(super) fn save_as_new(database: &mut Connection, path: &Path) -> Result<()> {
    let mut temporary =
        tempfile::Builder::new().prefix(".corelife-").make_in(folder_of(path), |path| File::create_new(path))?;
    temporary.write_all(&database.serialize(MAIN_DB)?)?;
    temporary.as_file().sync_all()?;
    temporary.persist_noclobber(path).map_err(|failure| failure.error)?;
    Ok(())
}

pub(super) fn open(path: &Path) -> Result<Connection> {
    // SQLite may write to a database merely on reading it, so it sees none but our own.
    check_header(path)?;
    // An absolute path cannot be taken for `:memory:` or a `file:` address.
    let database = Connection::open_with_flags(std::path::absolute(path)?, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    database.busy_timeout(PATIENCE)?;
    Ok(database)
}

fn check_header(path: &Path) -> Result<()> {
    ensure!(path.try_exists()?, "there is no such file; `corelife hill new` makes a hill");
    ensure!(fs::metadata(path)?.is_file(), "it is not a hill, nor even a file");
    let mut header = Vec::new();
    File::open(path)?.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    ensure!(header.len() == HEADER_BYTES && header.starts_with(MAGIC), "it is not a hill");
    let number = |offset: usize| i32::from_be_bytes(std::array::from_fn(|byte| header[offset + byte]));
    ensure!(number(APPLICATION_ID_OFFSET) == APPLICATION_ID, "it is not a hill, but another program's database");
    check_version(number(VERSION_OFFSET))
}

fn check_version(version: i32) -> Result<()> {
    match version {
        VERSION => Ok(()),
        ..VERSION => bail!("it is damaged: there is no hill format {version}"),
        _ => bail!("it is from a newer release of CoreLife (hill format {version}; this release reads {VERSION})"),
    }
}

/// A view that no challenge changes while it lasts.
pub(super) fn begin_reading(database: &Connection) -> Result<Transaction<'_>> {
    still_ours(database.unchecked_transaction()?)
}

/// Takes the write lock before anything is read, so that a challenger meets the hill as the last one left it.
/// Readers carry on until the commit.
pub(super) fn begin_writing(database: &Connection, on_wait: impl FnOnce()) -> Result<Transaction<'_>> {
    ensure!(!database.is_readonly(MAIN_DB)?, "it is read-only");
    let begin = || Transaction::new_unchecked(database, TransactionBehavior::Immediate);
    database.busy_timeout(Duration::ZERO)?;
    let at_once = begin();
    database.busy_timeout(PATIENCE)?;
    still_ours(match at_once {
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
            on_wait();
            begin()?
        }
        other => other?,
    })
}

/// A newer release may have upgraded the file since it was opened.
fn still_ours(transaction: Transaction<'_>) -> Result<Transaction<'_>> {
    let version = transaction.pragma_query_value(None, "user_version", |row| row.get(0));
    check_version(version.context("it is damaged")?)?;
    Ok(transaction)
}
