//! A hill as a folder: every source, and a page about them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use corelife_warriors::text::shown;

use crate::error::require;
use crate::pages;
use crate::report::{Entry, Overview};

const ON_HILL: &str = "warriors";
const FORMER: &str = "former";

/// A hill's whole history, with every source.
#[derive(Clone, Debug)]
pub struct Archive {
    pub(crate) overview: Overview,
    /// One for each entry of the history.
    pub(crate) sources: Vec<String>,
}

/// What brings a folder up to date. Done in this order, a failure leaves the earlier page with all its links.
#[derive(Clone, Debug)]
pub struct Export {
    /// Folders to make, if they are missing.
    pub folders: Vec<PathBuf>,
    /// Files to write, with the page last.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// Files of an earlier export, to remove.
    pub outdated: Vec<PathBuf>,
}

/// Why a folder cannot take an export.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ExportError {
    #[error("cannot export to {}: it is a file, not a folder", shown(.0))]
    NotAFolder(PathBuf),
    #[error("cannot write {}: it is a folder, not a file", shown(.0))]
    NotAFile(PathBuf),
    #[error("cannot read {}", shown(.0))]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("{} is not as an export left it; move it, or use another folder", shown(.0))]
    Edited(PathBuf),
    #[error("{} is not from this hill; move it, or use another folder", shown(.0))]
    FromAnotherHill(PathBuf),
}

impl Archive {
    /// How many sources there are.
    pub fn source_count(&self) -> usize {
        self.sources.len()
    }

    /// Plans `index.html`, `warriors/` for those on the hill, and `former/` for the rest.
    /// It replaces nothing but an earlier export of the same hill.
    pub fn export(&self, title: &str, folder: &Path) -> Result<Export, ExportError> {
        require(!folder.is_file(), || ExportError::NotAFolder(folder.to_owned()))?;
        let (index, folders) = (folder.join("index.html"), [ON_HILL, FORMER].map(|inner| folder.join(inner)));
        check_replaceable(&index, |bytes| bytes.starts_with(pages::EXPORT_OPENING.as_bytes()))?;

        let (mut files, mut outdated) = (Vec::new(), Vec::new());
        for (entry, source) in self.overview.history.iter().zip(&self.sources) {
            let [on_hill, former] = folders.each_ref().map(|inner| inner.join(file_name(entry)));
            for path in [&on_hill, &former] {
                check_replaceable(path, |bytes| bytes == source.as_bytes())?;
            }
            if !entry.is_on_hill() && on_hill.exists() {
                outdated.push(on_hill.clone());
            }
            let path = if entry.is_on_hill() { on_hill } else { former };
            if !path.exists() {
                files.push((path, source.clone().into_bytes()));
            }
        }
        let own: HashSet<String> = self.overview.history.iter().map(file_name).collect();
        folders.iter().try_for_each(|inner| check_no_strangers(inner, &own))?;

        files.push((index, pages::exported(title, &self.overview, &self.sources, relative_path).into_bytes()));
        Ok(Export { folders: folders.into(), files, outdated })
    }
}

fn check_replaceable(path: &Path, is_ours: impl Fn(&[u8]) -> bool) -> Result<(), ExportError> {
    require(!path.is_dir(), || ExportError::NotAFile(path.to_owned()))?;
    if path.is_file() {
        let bytes = fs::read(path).map_err(|error| ExportError::Unreadable(path.to_owned(), error))?;
        require(is_ours(&bytes), || ExportError::Edited(path.to_owned()))?;
    }
    Ok(())
}

/// Another hill's sources would lose their page, and pass for this hill's.
fn check_no_strangers(folder: &Path, own: &HashSet<String>) -> Result<(), ExportError> {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = file.file_name().to_string_lossy().into_owned();
        let is_exported = name.ends_with(".cl") && name.bytes().take_while(u8::is_ascii_digit).count() >= 4;
        require(!is_exported || own.contains(&name), || ExportError::FromAnotherHill(file.path()))?;
    }
    Ok(())
}

/// Where a warrior's source goes in the folder. It needs no escaping as a link.
fn relative_path(entry: &Entry) -> String {
    format!("{}/{}", if entry.is_on_hill() { ON_HILL } else { FORMER }, file_name(entry))
}

/// The number keeps names apart, also where case is ignored, and keeps clear of Windows' `CON` and `NUL`.
fn file_name(entry: &Entry) -> String {
    let words = entry.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let parts: Vec<_> = [format!("{:04}", entry.number)].into_iter().chain(words.map(str::to_lowercase)).collect();
    format!("{}.cl", parts.join("-"))
}
