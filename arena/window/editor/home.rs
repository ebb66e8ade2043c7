//! The file that a draft belongs to, and what was last seen in it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use corelife_assembler::MAX_SOURCE_BYTES;
use corelife_studio::resave;

use crate::files;

#[derive(Clone)]
pub(super) struct Home {
    pub path: PathBuf,
    /// `None` if there was no file.
    seen: Option<Vec<u8>>,
}

impl Home {
    /// A file that is expected not to exist.
    pub fn vacant(path: &Path) -> Self {
        Self { path: path.to_owned(), seen: None }
    }

    /// A file as it is now, which may be not at all.
    pub fn read(path: &Path) -> Result<Self> {
        if files::is_dash(path) || (path.exists() && !path.is_file()) {
            bail!("cannot edit {}: it is not a regular file", files::shown(path));
        }
        let seen = path.exists().then(|| files::read(path, MAX_SOURCE_BYTES)).transpose()?;
        Ok(Self { path: path.to_owned(), seen })
    }

    pub fn text(&self) -> Option<String> {
        Some(with_plain_line_ends(&corelife_assembler::decode(self.seen.as_ref()?)))
    }

    /// The file as it is now, if that is not as it was last seen.
    pub fn changed(&self) -> Result<Option<Self>> {
        Ok(Some(Self::read(&self.path)?).filter(|now| now.seen != self.seen))
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        let text = resave::in_style_of(self.seen.as_deref().unwrap_or_default(), text);
        files::write(&self.path, &text)?;
        self.seen = Some(text);
        Ok(())
    }
}

pub(super) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n")
}
