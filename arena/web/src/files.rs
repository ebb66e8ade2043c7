//! Files in the page's storage, which knows only whole paths. A folder is there if it is a usual one or has a file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use corelife_studio::host::files::{FileError, Files, Folder, Listed};

use crate::bridge::{self, Call};
use crate::host::PageHost;
use crate::paths::{PATTERNS, RECOVERY, WORKING, WORKSPACE, absolute};

impl Files for PageHost {
    fn read(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>, FileError> {
        let read: Result<Option<String>, String> = bridge::ask(&Call::Read { path: &absolute(path), limit });
        let bytes = read.map_err(|reason| FileError::failed("read", path, reason))?;
        Ok(bytes.map(|bytes| bytes.chars().map(|byte| byte as u8).collect()))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        if self.list(path)?.is_some() {
            return Err(FileError::failed("write", path, "it is a folder, not a file"));
        }
        let bytes = bridge::as_text(bytes);
        let written: Result<(), String> = bridge::ask(&Call::Write { path: &absolute(path), bytes: &bytes });
        written.map_err(|reason| FileError::failed("write", path, reason))
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        let removed: Result<(), String> = bridge::ask(&Call::Remove { path: &absolute(path) });
        removed.map_err(|reason| FileError::failed("remove", path, reason))
    }

    fn list(&self, folder: &Path) -> Result<Option<Vec<Listed>>, FileError> {
        let files: Vec<PathBuf> = bridge::ask(&Call::Paths {});
        let usual = [WORKING, PATTERNS].map(|folder| (PathBuf::from(folder), true));
        let whole = absolute(folder);
        let mut is_there = false;
        let mut inside = BTreeMap::new();
        for (path, is_folder) in files.into_iter().map(|file| (file, false)).chain(usual) {
            let Ok(mut parts) = path.strip_prefix(&whole).map(Path::components) else { continue };
            is_there |= is_folder || path != Path::new(&whole);
            if let Some(name) = parts.next() {
                inside.insert(folder.join(name), is_folder || parts.next().is_some());
            }
        }
        Ok(is_there.then(|| inside.into_iter().map(|(path, is_folder)| Listed { path, is_folder }).collect()))
    }

    fn make_folder(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn folder(&self, which: Folder) -> Result<PathBuf, FileError> {
        Ok(PathBuf::from(match which {
            Folder::Working | Folder::Home | Folder::Stored => WORKING,
            Folder::Workspace => WORKSPACE,
            Folder::Patterns => PATTERNS,
            Folder::Recovery => RECOVERY,
        }))
    }
}
