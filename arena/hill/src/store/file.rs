//! The hill's SQLite file: making it, recognising it, and taking turns to write it.
//!
//! It keeps SQLite's rollback journal, not a write-ahead log, so that a hill at rest is one file.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Transaction, TransactionBehavior, ffi};

use crate::error::{DatabaseError, Error, Result, require};
use crate::notice::Notice;

const DATABASE_MAGIC: &[u8; 16] = b"SQLite format 3\0";
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"CLhl");
pub(super) const VERSION: i32 = 4;

const HEADER_BYTES: usize = 100;
const VERSION_OFFSET: usize = 60;
const APPLICATION_ID_OFFSET: usize = 68;

const JOURNAL: &str = "-journal";
/// In bytes, with every link followed. On Unix, SQLite has room for 512, which must hold the journal's name.
const LONGEST_PATH: usize = 512 - JOURNAL.len();

const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(5);
/// A wait for someone's commit is over sooner than this, and is not worth a word.
const QUIET_TRIES: i32 = 100;

/// The full paths of the hills that this process has open.
static OPEN: Mutex<Vec<Weak<Path>>> = Mutex::new(Vec::new());

/// What a connection does when it meets a lock.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Waiting {
    /// A lock ends with its process, so whoever holds one is still at work. The function hears if a wait lasts.
    WithoutLimit(fn(Notice)),
    AtMost(Duration),
}

/// Empty tables in memory, for [`save_as_new`].
pub(crate) fn blank() -> Result<Connection> {
    let database = Connection::open_in_memory()?;
    database.pragma_update(None, "application_id", APPLICATION_ID)?;
    make_tables(&database)?;
    Ok(database)
}

pub(super) fn make_tables(database: &Connection) -> Result<()> {
    database.pragma_update(None, "user_version", VERSION)?;
    Ok(database.execute_batch(include_str!("schema.sql"))?)
}

fn usable(condition: bool, otherwise: &'static str) -> Result<()> {
    require(condition, || Error::Unusable(otherwise))
}

pub(crate) fn check_vacant(path: &Path) -> Result<()> {
    require(path.symlink_metadata().is_err(), || Error::Exists)?;
    usable(folder_of(path).is_dir(), "its folder does not exist")?;
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    let name = path.file_name().filter(|_| !ends_in_separator);
    let name = name.ok_or(Error::Unusable("it names a folder, not a file"))?;
    check_length(&folder_of(path).canonicalize()?.join(name))?;
    // SQLite would play an old database's journal or log back into the new one.
    for leftover in [JOURNAL, "-wal"].map(|ending| beside(path, ending)) {
        require(!leftover.exists(), || Error::Leftover(leftover))?;
    }
    check_writable(path)
}

/// A challenge's journal is written only after the battles, which is too late to find this out.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let journal = beside(path, JOURNAL);
    let is_too_long = journal.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::InvalidFilename);
    usable(!is_too_long, "its name is too long to have `-journal` added, as a challenge needs")?;
    tempfile::tempfile_in(folder_of(&journal)).map_err(Error::FolderNotWritable)?;
    // A journal goes by the file's name, so a crash under one name would not be undone under the other.
    #[cfg(unix)]
    usable(
        !fs::metadata(path).is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) > 1),
        "it has a hard link, through which a crash could damage it; use a copy or a symbolic link instead",
    )?;
    Ok(())
}

fn check_length(full_path: &Path) -> Result<()> {
    let fits = !cfg!(unix) || full_path.as_os_str().len() <= LONGEST_PATH;
    usable(fits, "its full path is longer than the 504 bytes that SQLite allows")
}

/// The file with this ending that SQLite keeps beside a database, which it finds by following links.
fn beside(path: &Path, ending: &str) -> PathBuf {
    let target = if path.is_symlink() { path.canonicalize().ok() } else { None };
    let mut name = target.unwrap_or_else(|| path.to_owned()).into_os_string();
    name.push(ending);
    name.into()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The whole file at one moment. It is read through a connection of its own, which waits for any commit, so the caller
/// must hold either the write lock or none.
pub(super) fn bytes(path: &Path, waiting: Waiting) -> Result<Vec<u8>> {
    let (mut database, _full_path) = open(path, waiting)?;
    database.execute_batch("BEGIN")?;
    // This takes the lock.
    version(&database)?;
    Ok(database.serialize(MAIN_DB)?.to_vec())
}

/// Saves an older hill beside itself, before it is upgraded, and says where. No other file is replaced.
pub(super) fn keep_old_copy(path: &Path, version: i32, bytes: &[u8]) -> Result<PathBuf> {
    let mut copy = beside(path, &format!(".v{version}.bak"));
    // The same bytes are there if an upgrade has failed before.
    for repeat in 2.. {
        if copy.symlink_metadata().is_err() {
            save_as_new(bytes, &copy, Some(path.metadata()?.permissions()))
                .map_err(|error| Error::NoCopy(copy.clone(), error))?;
            break;
        }
        if !copy.is_symlink() && fs::read(&copy).is_ok_and(|present| present == bytes) {
            break;
        }
        copy = beside(path, &format!(".v{version}-{repeat}.bak"));
    }
    Ok(copy)
}

/// A file's permissions, with writing allowed to its owner.
pub(super) fn writable_permissions(path: &Path) -> io::Result<Permissions> {
    let mut permissions = path.metadata()?.permissions();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | 0o200);
    }
    #[cfg(not(unix))]
    #[allow(clippy::permissions_set_readonly_false, reason = "only on Unix does it let everyone write")]
    permissions.set_readonly(false);
    Ok(permissions)
}

/// Makes the file appear whole, unless something has taken its name meanwhile. A copy is given its original's
/// `permissions`, so that it can be read by nobody who cannot read that.
pub(super) fn save_as_new(bytes: &[u8], path: &Path, permissions: Option<Permissions>) -> io::Result<()> {
    let temporary =
        tempfile::Builder::new().prefix(".corelife-").make_in(folder_of(path), |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.as_file().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist_noclobber(path).map_err(|failure| failure.error)?;
    // The new name is in the folder, which a power cut could otherwise put back as it was.
    #[cfg(unix)]
    File::open(folder_of(path))?.sync_all()?;
    Ok(())
}

/// A connection, and the full path, which must be kept for as long.
pub(crate) fn open(path: &Path, waiting: Waiting) -> Result<(Connection, Arc<Path>)> {
    let full_path = recognise(path)?;
    // An absolute path cannot be taken for `:memory:` or a `file:` address.
    let mut database = Connection::open_with_flags(std::path::absolute(path)?, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    database.busy_handler(Some(move |tries: i32| {
        match waiting {
            Waiting::WithoutLimit(notify) if tries == QUIET_TRIES => notify(Notice::Locked),
            Waiting::AtMost(limit) if PAUSE_BETWEEN_TRIES * tries.unsigned_abs() >= limit => return false,
            _ => {}
        }
        thread::sleep(PAUSE_BETWEEN_TRIES);
        true
    }))?;
    Ok((database, full_path))
}

/// SQLite may write to a database merely on reading it, so it sees none but our own. But on Unix, closing any handle
/// on a file drops all of the process's locks on it, so a hill that is open already is not looked at again.
fn recognise(path: &Path) -> Result<Arc<Path>> {
    require(path.try_exists()?, || Error::Missing)?;
    usable(!path.is_dir(), "it is a folder, not a file")?;
    usable(fs::metadata(path)?.is_file(), "it is not a hill, nor even a file")?;
    let full_path: Arc<Path> = path.canonicalize()?.into();
    let mut open = OPEN.lock().expect("nothing panics with this lock");
    open.retain(|known| known.strong_count() > 0);
    if let Some(known) = open.iter().filter_map(Weak::upgrade).find(|known| *known == full_path) {
        return Ok(known);
    }
    check_header(path)?;
    check_length(&full_path)?;
    open.push(Arc::downgrade(&full_path));
    Ok(full_path)
}

fn check_header(path: &Path) -> Result<()> {
    let mut header = Vec::new();
    File::open(path)?.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
    usable(header.len() == HEADER_BYTES && header.starts_with(DATABASE_MAGIC), "it is not a hill")?;
    let number = |offset: usize| i32::from_be_bytes(std::array::from_fn(|byte| header[offset + byte]));
    usable(number(APPLICATION_ID_OFFSET) == APPLICATION_ID, "it is not a hill, but another program's database")?;
    check_version(number(VERSION_OFFSET))
}

fn check_version(version: i32) -> Result<()> {
    match version {
        1..=VERSION => Ok(()),
        ..1 => Err(Error::Damaged(format!("there is no hill format {version}"))),
        _ => Err(Error::Newer { found: version, known: VERSION }),
    }
}

pub(super) fn check_not_read_only(database: &Connection) -> Result<()> {
    usable(!database.is_readonly(MAIN_DB)?, "it is read-only")
}

/// Takes the write lock before anything is read. Readers carry on until the commit.
pub(super) fn begin_writing(database: &Connection) -> Result<Transaction<'_>> {
    check_not_read_only(database)?;
    // By default the journal's removal is not synced, so a power cut could undo a challenge that was reported.
    database.pragma_update(None, "synchronous", "EXTRA")?;
    Ok(Transaction::new_unchecked(database, TransactionBehavior::Immediate)?)
}

/// It is asked in each transaction, since another release may have upgraded the file since it was opened.
pub(super) fn version(transaction: &Connection) -> Result<i32> {
    let version = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    check_version(version).map(|()| version)
}

/// Says in plain words what SQLite's error means for the hill at `path`. A sound hill must not be called damaged.
pub(crate) fn explain(error: Error, path: &Path) -> Error {
    let Error::Database(DatabaseError(cause)) = &error else { return error };
    // Any other error is a row or a column that is not as the format has it.
    let Some(failure) = cause.sqlite_error() else { return Error::Damaged(cause.to_string()) };
    let journal = beside(path, JOURNAL);
    match (failure.code, failure.extended_code.get()) {
        (ErrorCode::DatabaseBusy, _) => Error::Locked,
        (ErrorCode::DiskFull, _) => Error::Unusable("the disk is full"),
        (_, ffi::SQLITE_IOERR_WRITE) => Error::Unusable("the disk refused a write; it may be full, or a quota used up"),
        (_, ffi::SQLITE_READONLY_DBMOVED) => Error::Unusable("it was moved, replaced or deleted meanwhile"),
        (_, ffi::SQLITE_IOERR_LOCK | ffi::SQLITE_IOERR_RDLOCK) => {
            Error::Unusable("it cannot be locked; keep it on a local disk")
        }
        (ErrorCode::CannotOpen, _) | (_, ffi::SQLITE_READONLY_ROLLBACK | ffi::SQLITE_IOERR_DELETE)
            if journal.exists() =>
        {
            Error::CannotRecover(journal)
        }
        (ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _) => Error::Damaged("the database is malformed".into()),
        (_, ffi::SQLITE_ERROR) => Error::Damaged(cause.to_string()),
        (ErrorCode::CannotOpen | ErrorCode::SystemIoFailure | ErrorCode::PermissionDenied, _) => {
            io::Error::other(failure.to_string()).into()
        }
        _ => error,
    }
}
