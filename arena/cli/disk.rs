//! The machine's own files, for the pattern library and the window.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use corelife_studio::host::files::{FileError, Files, Folder, Listed};

use crate::files;

pub(crate) struct Disk;

fn data_folder(name: &str, purpose: &str) -> Result<PathBuf, FileError> {
    let data = directories::ProjectDirs::from("", "", "corelife").map(|places| places.data_dir().join(name));
    data.ok_or_else(|| FileError::NoFolder(format!("there is no home folder for {purpose}")))
}

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> Result<Option<Vec<u8>>, FileError> {
        // Opening a pipe would stop the window until something wrote to it.
        if files::is_dash(path) || (path.exists() && !path.is_file()) {
            return Err(FileError::failed("open", path, "it is not a regular file"));
        }
        let bytes = path.exists().then(|| files::read(path, limit)).transpose();
        bytes.map_err(|error| FileError::failed("read", path, error.root_cause()))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        files::write(path, bytes).map_err(|error| FileError::failed("write", path, error.root_cause()))
    }

    fn remove(&self, path: &Path) -> Result<(), FileError> {
        fs::remove_file(path).map_err(|error| FileError::failed("remove", path, error))
    }

    fn list(&self, folder: &Path) -> Result<Option<Vec<Listed>>, FileError> {
        let listing = match fs::read_dir(folder) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
            listing => listing.map_err(|error| FileError::failed("read", folder, error))?,
        };
        let listed = listing.flatten().map(|entry| Listed { is_folder: entry.path().is_dir(), path: entry.path() });
        Ok(Some(listed.filter(|listed| listed.is_folder || listed.path.is_file()).collect()))
    }

    fn make_folder(&self, folder: &Path) -> Result<(), FileError> {
        fs::create_dir_all(folder).map_err(|error| FileError::failed("make", folder, error))
    }

    fn folder(&self, which: Folder) -> Result<PathBuf, FileError> {
        match which {
            Folder::Working => env::current_dir().map_err(|error| FileError::failed("find", Path::new("."), error)),
            Folder::Home => env::home_dir().ok_or_else(|| FileError::NoFolder("there is no home folder".into())),
            Folder::Patterns => match env::var_os("CORELIFE_LIBRARY").filter(|folder| !folder.is_empty()) {
                Some(folder) => Ok(folder.into()),
                None => data_folder("patterns", "your library; set CORELIFE_LIBRARY"),
            },
            Folder::Workspace => data_folder("workspace", "your work"),
            Folder::Stored => data_folder("files", "your work"),
            Folder::Recovery => data_folder("recovery", "your work"),
        }
    }
}
