//! Copies of unsaved drafts, which outlast a crash or a lost display.
//!
//! A copy is source with two comment lines before it: the format's version, and `; file: PATH` or `; name: NAME`.

use std::path::{Path, PathBuf};

use corelife_text::printable;

use crate::host::files::{FileError, Files, Folder, has_ending};

const HEADING: &str = "; CoreLife recovery copy, version 1\n";
/// A draft that is too long to assemble is still someone's work.
const LARGEST_COPY: usize = 16 * corelife_assembler::MAX_SOURCE_BYTES;

/// What a draft is a draft of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DraftOf {
    File(PathBuf),
    /// A warrior that is in no file.
    Name(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecoveryCopy {
    /// Where the copy itself is.
    pub path: PathBuf,
    pub of: DraftOf,
    pub text: String,
}

impl RecoveryCopy {
    /// The copies that are waiting, by the names of their files. Those that cannot be read are left where they are.
    pub fn all(files: &dyn Files) -> Vec<Self> {
        let listing = files.folder(Folder::Recovery).and_then(|folder| files.list(&folder));
        let mut paths: Vec<_> = listing.into_iter().flatten().flatten().map(|listed| listed.path).collect();
        paths.sort();
        paths.into_iter().filter(|path| has_ending(path, "cl")).filter_map(|path| Self::read(files, path)).collect()
    }

    fn read(files: &dyn Files, path: PathBuf) -> Option<Self> {
        let whole = String::from_utf8(files.read(&path, LARGEST_COPY).ok()??).ok()?;
        let (line, text) = whole.strip_prefix(HEADING)?.split_once('\n')?;
        let of = match line.split_once(": ")? {
            ("; file", path) => DraftOf::File(path.into()),
            ("; name", name) => DraftOf::Name(name.into()),
            _ => return None,
        };
        Some(Self { path, of, text: text.into() })
    }

    /// A path that no other copy has. Each draft has its own, so two windows on one file keep both.
    pub(super) fn new_path(files: &dyn Files) -> Result<PathBuf, FileError> {
        let folder = files.folder(Folder::Recovery)?;
        files.make_folder(&folder)?;
        Ok(folder.join(format!("{:016x}.cl", fastrand::u64(..))))
    }

    pub(super) fn write(&self, files: &dyn Files) -> Result<(), FileError> {
        let line = |path: &Path| printable(&path.to_string_lossy());
        let of = match &self.of {
            DraftOf::File(path) => format!("file: {}", line(&files.folder(Folder::Working)?.join(path))),
            DraftOf::Name(name) => format!("name: {}", printable(name)),
        };
        files.write(&self.path, format!("{HEADING}; {of}\n{}", self.text).as_bytes())
    }
}
