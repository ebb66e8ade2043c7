//! The file that a draft belongs to, and what was last seen in it.

use std::path::{Path, PathBuf};

use corelife_assembler::MAX_SOURCE_BYTES;

use crate::editor::resave;
use crate::host::files::{FileError, Files};

#[derive(Clone, PartialEq)]
pub struct DraftFile {
    pub path: PathBuf,
    /// `None` if there was no file.
    seen: Option<Vec<u8>>,
}

impl DraftFile {
    /// A file that is expected not to exist.
    pub(super) fn vacant(path: &Path) -> Self {
        Self { path: path.to_owned(), seen: None }
    }

    /// A file as it is now, which may be not at all.
    pub(super) fn read(files: &dyn Files, path: &Path) -> Result<Self, FileError> {
        Ok(Self { path: path.to_owned(), seen: files.read(path, MAX_SOURCE_BYTES)? })
    }

    pub(super) fn text(&self) -> Option<String> {
        Some(with_plain_line_ends(&corelife_assembler::decode(self.seen.as_ref()?)))
    }

    /// The file as it is now, if that is not as it was last seen.
    pub(super) fn changed(&self, files: &dyn Files) -> Result<Option<Self>, FileError> {
        Ok(Some(Self::read(files, &self.path)?).filter(|now| now.seen != self.seen))
    }

    pub(super) fn write(&mut self, files: &dyn Files, text: &str) -> Result<(), FileError> {
        let text = resave::in_style_of(self.seen.as_deref().unwrap_or_default(), text);
        let text = text.map_err(|error| FileError::failed("save", &self.path, error))?;
        files.write(&self.path, &text)?;
        self.seen = Some(text);
        Ok(())
    }
}

pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n")
}
