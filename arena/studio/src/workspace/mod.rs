//! The one home of a person's work: drafts and drawings, what was deleted or replaced, and what each screen shows.
//!
//! Several windows share it with no lock, since a stored item is never changed. A window writes each version under a
//! new name, and only then removes the version that it began from. Two windows that change one draft leave two drafts.
//!
//! `docs/workspace.md` has the format.

mod autosave;
mod backup;
mod history;
mod item;
mod own_files;
mod recovery_copy;
mod seating;
mod session;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::autosave::Autosave;
pub use self::backup::{BACKUP_ENDING, LARGEST_BACKUP};
pub use self::history::{Removal, Removed};
pub use self::item::{DraftBase, Item, Kind};
pub use self::own_files::OwnFile;
pub use self::seating::{Opponents, Seating};
pub use self::session::{OpenBattle, OpenDraft, OpenLesson, OpenPattern, Session};
use crate::host::files::{FileError, Files, Folder, has_ending};

/// The version of the format that is written.
const VERSION: u32 = 1;
/// The most bytes of one stored item.
const LARGEST_ITEM: usize = 64 << 20;
/// The folder of the drafts and drawings, within the workspace's.
const ITEMS: &str = "items";

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorkspaceError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("it was written by a newer CoreLife, in version {0} of the format")]
    Newer(u32),
    #[error("it is not CoreLife's, or is damaged: {0}")]
    Damaged(String),
    #[error("it is too large")]
    TooLarge,
}

type Result<T, E = WorkspaceError> = std::result::Result<T, E>;

/// A draft or drawing that is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    /// Stays the same from one version to the next, whatever the item is called.
    pub id: String,
    /// Where this version is.
    pub path: PathBuf,
    pub item: Item,
}

#[derive(Clone)]
pub struct Workspace {
    files: Rc<dyn Files>,
    date: Rc<dyn Fn() -> u64>,
}

impl Workspace {
    /// `date` gives the milliseconds since 1970.
    pub fn new(files: Rc<dyn Files>, date: impl Fn() -> u64 + 'static) -> Self {
        Self { files, date: Rc::new(date) }
    }

    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    /// In milliseconds since 1970.
    pub fn date(&self) -> u64 {
        (self.date)()
    }

    /// The drafts and drawings, the latest first.
    pub fn items(&self) -> Vec<Kept> {
        self.read_all(self.item_paths())
    }

    /// The latest version of an item.
    pub fn find(&self, id: &str) -> Option<Kept> {
        self.read_all(self.item_paths().filter(|path| id_of(path) == id)).into_iter().next()
    }

    /// How many stored items cannot be listed, because they are damaged or from a newer release. They are left alone.
    pub fn unreadable_count(&self) -> usize {
        self.item_paths().filter(|path| self.read_item(path).is_err()).count()
    }

    /// Stores an item under an identity of its own.
    pub fn add(&self, item: Item) -> Result<Kept> {
        self.write_version(random_name(), item)
    }

    fn write_version(&self, id: String, item: Item) -> Result<Kept> {
        let path = self.write_in(ITEMS, &format!("{id}.{}.json", random_name()), &item)?;
        Ok(Kept { id, path, item })
    }

    fn item_paths(&self) -> impl Iterator<Item = PathBuf> {
        let copies = self.paths_in(self.files.folder(Folder::Recovery), "cl");
        self.paths_in(self.folder(ITEMS), "json").into_iter().chain(copies)
    }

    fn read_all(&self, paths: impl Iterator<Item = PathBuf>) -> Vec<Kept> {
        let read = |path: PathBuf| Some(Kept { item: self.read_item(&path).ok()?, id: id_of(&path), path });
        let mut items: Vec<_> = paths.filter_map(read).collect();
        items.sort_by_key(|kept| Reverse(kept.item.changed));
        items
    }

    fn read_item(&self, path: &Path) -> Result<Item> {
        let bytes = self.files.read_existing(path, LARGEST_ITEM)?;
        if has_ending(path, "cl") { recovery_copy::read(&bytes) } else { decode(&bytes) }
    }

    fn folder(&self, name: &str) -> Result<PathBuf, FileError> {
        Ok(self.files.folder(Folder::Workspace)?.join(name))
    }

    /// In the order of their names. A folder that cannot be read has none.
    fn paths_in(&self, folder: Result<PathBuf, FileError>, ending: &str) -> Vec<PathBuf> {
        let listing = folder.and_then(|folder| self.files.list(&folder)).ok().flatten().unwrap_or_default();
        let mut paths: Vec<_> = listing.into_iter().map(|listed| listed.path).collect();
        paths.retain(|path| has_ending(path, ending));
        paths.sort();
        paths
    }

    fn write_in(&self, folder: &str, name: &str, content: &impl Serialize) -> Result<PathBuf> {
        let json = encode(content);
        if json.len() > LARGEST_ITEM {
            return Err(WorkspaceError::TooLarge);
        }
        let folder = self.folder(folder)?;
        let path = folder.join(name);
        self.files.make_folder(&folder)?;
        self.files.write(&path, json.as_bytes())?;
        Ok(path)
    }
}

fn random_name() -> String {
    format!("{:016x}", fastrand::u64(..))
}

/// The parts of a file's name, between its dots.
fn name_parts(path: &Path) -> impl Iterator<Item = &str> {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default().split('.')
}

fn id_of(path: &Path) -> String {
    name_parts(path).next().unwrap_or_default().into()
}

/// JSON with the format's version among its fields.
fn encode(content: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Versioned<T> {
        version: u32,
        #[serde(flatten)]
        content: T,
    }
    serde_json::to_string(&Versioned { version: VERSION, content }).expect("it is only text and numbers")
}

fn decode<T: DeserializeOwned>(json: &[u8]) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let json = encoding_rs::UTF_8.decode(json).0;
    let damaged = |error: serde_json::Error| {
        WorkspaceError::Damaged(corelife_text::printable(&corelife_text::shortened(&error.to_string(), 120)))
    };
    match serde_json::from_str(&json).map_err(damaged)? {
        Versioned { version } if version > VERSION => Err(WorkspaceError::Newer(version)),
        _ => serde_json::from_str(&json).map_err(damaged),
    }
}
