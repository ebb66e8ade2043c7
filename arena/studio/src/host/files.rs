//! The way to a person's files, which a front end supplies: the disk on a desktop, and a page's storage in a browser.

use std::path::{Path, PathBuf};

use corelife_text::shown;

/// Named stores of bytes, in folders. No call waits for a person or for the network.
pub trait Files {
    /// The bytes of a file, or `None` if there is none. Folders, pipes and more than `limit` bytes are refused.
    fn read(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>, FileError>;

    /// Replaces a file, whole or not at all. Its folder must exist.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError>;

    fn remove(&self, path: &Path) -> Result<(), FileError>;

    /// The files and folders in a folder, in any order, or `None` if the path is not that of a folder.
    fn list(&self, folder: &Path) -> Result<Option<Vec<Listed>>, FileError>;

    /// Makes a folder and those above it, unless they exist.
    fn make_folder(&self, folder: &Path) -> Result<(), FileError>;

    /// Where a folder is. It need not exist yet.
    fn folder(&self, which: Folder) -> Result<PathBuf, FileError>;

    /// The path that a person means by typing or pasting this.
    fn typed_path(&self, typed: &str) -> PathBuf {
        typed.trim().into()
    }

    fn exists(&self, path: &Path) -> bool {
        !matches!(self.read(path, 0), Ok(None))
    }

    /// As [`read`](Self::read), for a file that must exist.
    fn read_existing(&self, path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
        self.read(path, limit)?.ok_or_else(|| FileError::failed("read", path, "there is no such file"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    /// Where relative paths start.
    Working,
    /// The user's own.
    Home,
    /// The user's library of patterns.
    Patterns,
    /// The workspace's own records.
    Workspace,
    /// The files that CoreLife holds for the user: all of a page's, and on a desktop those that were restored.
    Stored,
    /// The unsaved drafts of release 0.2.0.
    Recovery,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub path: PathBuf,
    pub is_folder: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    #[error("cannot {action} {}: {reason}", shown(path))]
    Failed { action: &'static str, path: PathBuf, reason: String },
    /// A [`Folder`] has no place on this system. The text says what to do about that.
    #[error("{0}")]
    NoFolder(String),
}

impl FileError {
    /// `action` is a verb, such as `read`.
    pub fn failed(action: &'static str, path: &Path, reason: impl ToString) -> Self {
        Self::Failed { action, path: path.to_owned(), reason: reason.to_string() }
    }
}

/// Whether a path ends in a dot and this, in any letter case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// `path`, or else the like of it with a number, whichever first holds nothing or just these bytes.
pub fn free_path(files: &dyn Files, path: &Path, bytes: &[u8]) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, endings) = name.split_at(name.find('.').unwrap_or(name.len()));
    let numbered = (2..10_000).map(|number| path.with_file_name(format!("{stem}-{number}{endings}")));
    let is_free =
        |path: &PathBuf| files.read(path, bytes.len()).is_ok_and(|held| held.is_none_or(|held| held == bytes));
    let mut candidates = std::iter::once(path.to_owned()).chain(numbered);
    candidates.find(is_free).unwrap_or_else(|| path.with_file_name(format!("{stem}-{}{endings}", fastrand::u64(..))))
}

/// A typed path for a warrior. A new file's name gets `.cl` if it lacks that, so that Open lists it.
pub fn warrior_path(files: &dyn Files, typed: &str) -> PathBuf {
    let mut path = files.typed_path(typed);
    let is_folder = files.list(&path).is_ok_and(|listing| listing.is_some());
    if !has_ending(&path, "cl") && !is_folder && (path.extension().is_none() || !files.exists(&path)) {
        path.add_extension("cl");
    }
    path
}
