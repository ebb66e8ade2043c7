//! Why something cannot be done with a hill.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use corelife_league::FightError;
use corelife_text::shown;
use corelife_vm::SetupError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something cannot be done with a hill. In the messages, "it" is the hill's file, which the caller should name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("there is no such file")]
    Missing,
    #[error("it exists already, and a hill never replaces a file; give another name")]
    Exists,
    /// No hill can be at this path, or none can be changed safely there.
    #[error("{0}")]
    Unusable(&'static str),
    #[error("{} belongs to an earlier hill; move it away first", shown(.0))]
    Leftover(PathBuf),
    #[error("its folder cannot be written to")]
    FolderNotWritable(#[source] io::Error),
    #[error("it is from a newer release of CoreLife (hill format {found}; this release reads {known})")]
    Newer { found: i32, known: i32 },
    #[error("its settings cannot be used: {0}")]
    Settings(String),
    #[error("it was not upgraded, since a copy of it cannot be kept as {}", shown(.0))]
    NoCopy(PathBuf, #[source] io::Error),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error(
        "an unfinished challenge left {}, and you lack the permissions to undo it; \
         do not delete that file, which its owner's next challenge will clear",
        shown(.0)
    )]
    CannotRecover(PathBuf),
    #[error("the source of {0} does not give the program that fought, so the hill is damaged or from a newer release")]
    WrongProgram(String),
    /// The settings leave no room for a battle of two.
    #[error(transparent)]
    Unplayable(SetupError),
    #[error("another program keeps it locked")]
    Locked,
    #[error("another program has done the same work meanwhile")]
    Overtaken,
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A hill's server refused, or its answer made no sense.
    #[error("{0}")]
    Remote(String),
    /// A server gave no answer, or asked for patience. The request may or may not have been carried out.
    #[error("{reason}")]
    Unavailable { reason: String, outage: Outage },
    #[error(transparent)]
    Fight(#[from] FightError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Database(DatabaseError),
}

/// How a server is unavailable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outage {
    /// Nothing answered.
    Silent,
    /// It, or a proxy before it, says that it is out of service.
    Down,
    /// It has a full queue or has had too much from us, and says how long to wait.
    Full(Duration),
}

/// Why a sound hill does not do as it is asked. Those that a visitor can meet say what to do next.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("an author's name has up to 40 characters, among them a letter or a digit, and no control character")]
    BadAuthor,
    #[error("the hill knows no author called {0}")]
    UnknownAuthor(String),
    #[error("{0} has a key already")]
    HasKey(String),
    #[error(
        "{0} has entered before, so this name needs its key. Give it, or choose another name if you are someone else. \
         The hill's owner can replace a lost key"
    )]
    KeyNeeded(String),
    #[error("that is not the key of {0}. Check it, or ask the hill's owner for a new one")]
    WrongKey(String),
    #[error("that is the key of {0}. Enter under that name; a new name takes no key")]
    KeyOfAnother(String),
    #[error("that key is not from this hill. Check it, or leave it out if you are new here")]
    UnknownKey,
    #[error("this name could be taken for {0}, who has entered before. Choose another, or spell it so if you are {0}")]
    LooksLike(String),
    #[error("the hill's owner has entered warriors as {0}. Choose another name, or ask the owner for its key")]
    Reserved(String),
    #[error("this hill is by invitation. Ask its owner for a key")]
    NotInvited,
    #[error("this hill is closed, so its warriors stay as they are. Ask its owner whether it will open again")]
    Closed,
    #[error("{0} is banned from this hill. Only its owner can lift the ban")]
    Banned(String),
    #[error("{0} belongs to no author, so only the hill's owner can remove it")]
    NoAuthor(String),
    #[error("this program is on the hill already, as {0}. Change a cell to enter it as a new one")]
    OnHill(String),
    #[error("this program is in the queue already, as {0}. Wait for its verdict, or change a cell")]
    Queued(String),
    #[error("this Idempotency-Key was sent with another challenge. Give each challenge a new one")]
    TokenReused,
    #[error("the queue is full, with {0} waiting; try again in a minute")]
    QueueFull(u32),
    #[error("there has been no challenge {0}")]
    NoSuchWarrior(u32),
    #[error("{0} is not on the hill, so there is nothing more to do")]
    NotOnHill(String),
    #[error("{0} is on the hill, where challengers need its source")]
    StillOnHill(String),
    #[error("the hill's owner has withdrawn the source of {0} from view")]
    Hidden(String),
    #[error("its terms allow an author {0} at most")]
    AboveTerms(u32),
}

/// What SQLite reported, where there are no plainer words for it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DatabaseError(pub(crate) rusqlite::Error);

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(DatabaseError(error))
    }
}

/// Fails with `error` unless the condition holds.
pub(crate) fn require<E>(condition: bool, error: impl FnOnce() -> E) -> Result<(), E> {
    if condition { Ok(()) } else { Err(error()) }
}
