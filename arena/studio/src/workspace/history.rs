//! The bounded list of what was deleted or replaced.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::{Item, Kind, Result, Workspace, name_parts, random_name};

const HISTORY: &str = "history";
/// The bounds for each kind of removal, so that ordinary editing never pushes out what was deleted.
pub(super) const MOST_ITEMS: usize = 30;
const MOST_BYTES: usize = 400_000;

/// Why something left the workspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    Deleted,
    /// Something else was saved over it.
    Replaced,
    /// It is an earlier version of a draft or a drawing.
    Edited,
}

impl Removal {
    const ALL: [Self; 3] = [Self::Deleted, Self::Replaced, Self::Edited];

    pub fn word(self) -> &'static str {
        match self {
            Self::Deleted => "deleted",
            Self::Replaced => "replaced",
            Self::Edited => "edited",
        }
    }

    pub(super) fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|removal| removal.word() == word)
    }
}

#[derive(Clone, Debug)]
pub struct Removed {
    pub path: PathBuf,
    pub removal: Removal,
    /// When it was removed, in milliseconds since 1970.
    pub date: u64,
    pub item: Item,
}

impl Workspace {
    /// The latest first.
    pub fn history(&self) -> Vec<Removed> {
        let read = |path: PathBuf| {
            let [word, date] = name_parts(&path).take(2).collect::<Vec<_>>().try_into().ok()?;
            let removal = Removal::named(word)?;
            let date = date.parse().ok()?;
            Some(Removed { removal, date, item: self.read_item(&path).ok()?, path })
        };
        let mut history: Vec<_> = self.paths_in(self.folder(HISTORY), "json").into_iter().filter_map(read).collect();
        history.sort_by_key(|removed| Reverse(removed.date));
        history
    }

    /// Moves a version of a draft or drawing to the history. If it cannot be kept there, it stays where it is.
    pub fn remove(&self, path: &Path, removal: Removal) -> Result<()> {
        // Another window may have been quicker.
        if self.files.exists(path) {
            self.remember(&self.read_item(path)?, removal, self.date())?;
            self.files.remove(path)?;
        }
        Ok(())
    }

    /// Takes something out of the history. A file gets a name that replaces nothing.
    pub fn bring_back(&self, removed: &Removed) -> Result<()> {
        let mut item = removed.item.clone();
        item.changed = self.date();
        match item.kind {
            Kind::Draft | Kind::Answer | Kind::Drawing => drop(self.add(item)?),
            Kind::File | Kind::Pattern => drop(self.add_own_file(&item)?),
        }
        // At worst it is offered once more.
        let _ = self.files.remove(&removed.path);
        Ok(())
    }

    pub(super) fn remember(&self, item: &Item, removal: Removal, date: u64) -> Result<()> {
        self.write_in(HISTORY, &format!("{}.{date}.{}.json", removal.word(), random_name()), item)?;
        let mut bytes = 0;
        let alike = self.history().into_iter().filter(|removed| removed.removal == removal);
        for (count, removed) in alike.enumerate() {
            // The latest stays, however large it is, and does not push out the small ones.
            let size = if count == 0 { 0 } else { removed.item.text.len() };
            if count < MOST_ITEMS && bytes + size <= MOST_BYTES {
                bytes += size;
            } else {
                // Another window may be trimming too.
                let _ = self.files.remove(&removed.path);
            }
        }
        Ok(())
    }
}
