//! Why something cannot be done with a hill.

use std::io;
use std::path::PathBuf;

use corelife_league::FightError;
use corelife_vm::SetupError;
use corelife_warriors::text::shown;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something cannot be done with a hill. In the messages, "it" is the hill's file, which the caller should name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("there is no such file")]
    Missing,
    #[error("it exists already, and a new hill never replaces a file")]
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
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error(
        "an unfinished challenge left {}, and you lack the permissions to undo it; \
         do not delete that file, which its owner's next challenge will clear",
        shown(.0)
    )]
    CannotRecover(PathBuf),
    #[error("the source of {0} does not assemble, so it is damaged or from a newer release")]
    WrongProgram(String),
    /// The settings leave no room for a battle of two.
    #[error(transparent)]
    Unplayable(SetupError),
    #[error(transparent)]
    Fight(#[from] FightError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Database(DatabaseError),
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
