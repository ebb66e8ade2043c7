//! Files that are kept in memory, for the tests of the studio and of the window.
#![allow(dead_code, reason = "each set of tests uses a part")]

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use corelife_studio::host::files::{FileError, Files, Folder, Listed};

const WORKING: &str = "/home";

/// It starts with one empty folder, `/home`, which is both the working folder and the user's own.
pub struct MemoryFiles {
    /// A folder has `None`.
    contents: RefCell<BTreeMap<PathBuf, Option<Vec<u8>>>>,
    /// Whether every write fails.
    pub is_full: Cell<bool>,
}

fn absolute(path: &Path) -> PathBuf {
    Path::new(WORKING).join(path)
}

impl Default for MemoryFiles {
    fn default() -> Self {
        let folders = Path::new(WORKING).ancestors().map(|folder| (folder.into(), None));
        Self { contents: RefCell::new(folders.collect()), is_full: Cell::new(false) }
    }
}

impl MemoryFiles {
    /// Writes a file, and makes its folder if need be.
    pub fn put(&self, path: impl AsRef<Path>, text: &str) {
        let path = absolute(path.as_ref());
        let folders = path.ancestors().skip(1).map(|folder| (folder.to_owned(), None));
        self.contents.borrow_mut().extend(folders.chain([(path.clone(), Some(text.into()))]));
    }

    /// A file's text, if there is such a file.
    pub fn text(&self, path: impl AsRef<Path>) -> Option<String> {
        String::from_utf8(self.read(path.as_ref(), usize::MAX).ok()??).ok()
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.contents.borrow().get(path) == Some(&None)
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>, FileError> {
        match self.contents.borrow().get(&absolute(path)) {
            Some(None) => Err(FileError::failed("read", path, "it is a folder, not a file")),
            Some(Some(bytes)) if bytes.len() > limit => Err(FileError::failed("read", path, "it is too large")),
            found => Ok(found.cloned().flatten()),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        let file = absolute(path);
        if self.is_full.get() {
            return Err(FileError::failed("write", path, "the disk is full"));
        }
        if self.is_folder(&file) || !file.parent().is_some_and(|folder| self.is_folder(folder)) {
            return Err(FileError::failed("write", path, "no file can be there"));
        }
        self.contents.borrow_mut().insert(file, Some(bytes.into()));
        Ok(())
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        let removed = self.contents.borrow_mut().remove(&absolute(path));
        removed.map(drop).ok_or_else(|| FileError::failed("remove", path, "there is no such file"))
    }

    fn list(&self, folder: &Path) -> Result<Option<Vec<Listed>>, FileError> {
        let folder = absolute(folder);
        let contents = self.contents.borrow();
        let inside = contents.iter().filter(|(path, _)| path.parent() == Some(&folder));
        let listed = inside.map(|(path, bytes)| Listed { path: path.clone(), is_folder: bytes.is_none() });
        Ok(self.is_folder(&folder).then(|| listed.collect()))
    }

    fn make_folder(&self, folder: &Path) -> Result<(), FileError> {
        self.contents.borrow_mut().extend(absolute(folder).ancestors().map(|folder| (folder.to_owned(), None)));
        Ok(())
    }

    fn folder(&self, which: Folder) -> Result<PathBuf, FileError> {
        Ok(match which {
            Folder::Working | Folder::Home => WORKING.into(),
            Folder::Patterns => "/data/patterns".into(),
            Folder::Workspace => "/data/workspace".into(),
            Folder::Stored => "/data/files".into(),
            Folder::Recovery => "/data/recovery".into(),
        })
    }
}
