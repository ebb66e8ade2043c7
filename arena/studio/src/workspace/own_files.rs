//! Whole files: those that CoreLife holds for the user, and any that is about to be replaced.

use std::path::{Path, PathBuf};

use super::{Item, Kind, LARGEST_ITEM, Removal, Result, Workspace};
use crate::host::files::{Folder, Listed, free_path};

const FOLDERS: [(Kind, Folder); 2] = [(Kind::File, Folder::Stored), (Kind::Pattern, Folder::Patterns)];
/// A link may lead a folder back into itself.
const DEEPEST: usize = 8;

/// A file that was saved in the page, or a pattern of the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnFile {
    pub kind: Kind,
    pub name: String,
    pub path: PathBuf,
}

impl Workspace {
    /// The stored files and then the library's, each by name.
    pub fn own_files(&self) -> Vec<OwnFile> {
        let mut all = Vec::new();
        for (kind, folder) in FOLDERS {
            let Ok(folder) = self.files.folder(folder) else { continue };
            let mut paths = self.files_under(&folder, if kind == Kind::File { DEEPEST } else { 0 });
            paths.sort();
            for path in paths {
                let name = path.strip_prefix(&folder).unwrap_or(&path).to_string_lossy().into();
                all.push(OwnFile { kind, name, path });
            }
        }
        all
    }

    fn files_under(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let listing = self.files.list(folder).ok().flatten().unwrap_or_default();
        let inside = |Listed { path, is_folder }| match depth.checked_sub(1) {
            _ if !is_folder => vec![path],
            Some(depth) => self.files_under(&path, depth),
            None => Vec::new(),
        };
        listing.into_iter().flat_map(inside).collect()
    }

    pub fn read_own_file(&self, file: &OwnFile) -> Result<Item> {
        let bytes = self.files.read_existing(&file.path, LARGEST_ITEM)?;
        Ok(Item::of_bytes(file.kind, file.name.clone(), bytes, 0))
    }

    /// Moves a file to the history.
    pub fn delete_own_file(&self, file: &OwnFile) -> Result<()> {
        self.remember(&self.read_own_file(file)?, Removal::Deleted, self.date())?;
        Ok(self.files.remove(&file.path)?)
    }

    /// Puts what a file holds in the history, before it is written over.
    pub fn remember_file(&self, path: &Path) -> Result<()> {
        let Some(bytes) = self.files.read(path, LARGEST_ITEM)? else { return Ok(()) };
        let is_in_library = self.files.folder(Folder::Patterns).is_ok_and(|library| path.parent() == Some(&library));
        let kind = if is_in_library { Kind::Pattern } else { Kind::File };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        self.remember(&Item::of_bytes(kind, name, bytes, 0), Removal::Replaced, self.date())
    }

    /// Writes a file under a name that replaces nothing. Returns false if it is there already.
    pub(super) fn add_own_file(&self, item: &Item) -> Result<bool> {
        let folder = self.files.folder(if item.kind == Kind::Pattern { Folder::Patterns } else { Folder::Stored })?;
        let bytes = item.bytes()?;
        let path = free_path(self.files(), &folder.join(item.file_name()), &bytes);
        if self.files.exists(&path) {
            return Ok(false);
        }
        self.files.make_folder(&folder)?;
        self.files.write(&path, &bytes)?;
        Ok(true)
    }
}
