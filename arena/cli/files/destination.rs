//! Replacing a file whole or not at all, however the program ends.
//!
//! Only renaming does that, so a file is never written in place. A symbolic link is followed, and another hard link
//! keeps the old contents.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use corelife_text::shown;
use tempfile::{NamedTempFile, PersistError};

/// What every SQLite file, and so every hill, begins with.
const DATABASE_MAGIC: &[u8; 16] = b"SQLite format 3\0";

fn is_database(path: &Path) -> bool {
    let mut start = [0; DATABASE_MAGIC.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *DATABASE_MAGIC
}

pub(super) enum Destination<'a> {
    /// A device or a pipe, which renaming over would destroy. It is not opened until there is something to write,
    /// since a pipe's reader would take that for the whole output.
    Stream(&'a Path),
    File {
        temporary: NamedTempFile,
        target: PathBuf,
    },
}

impl<'a> Destination<'a> {
    pub fn of(path: &'a Path) -> Result<Self> {
        // These name a stream that is open already. A file behind one is the shell's, and is not ours to replace.
        if cfg!(unix) && ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream)) {
            return Ok(Self::Stream(path));
        }
        let existing = match fs::metadata(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => None,
            found => Some(found?),
        };
        match &existing {
            Some(metadata) if metadata.is_dir() => bail!("it is a folder, not a file"),
            Some(metadata) if !metadata.is_file() => return Ok(Self::Stream(path)),
            Some(metadata) if metadata.permissions().readonly() => bail!("it is read-only"),
            Some(_) if is_database(path) => bail!("it is a hill or another database, which is never replaced"),
            None if path.to_string_lossy().ends_with(std::path::is_separator) => bail!("it names a folder, not a file"),
            _ => {}
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| match fs::read_link(path) {
            Ok(not_yet_made) => path.with_file_name(not_yet_made),
            Err(_) => path.to_owned(),
        });
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", shown(folder));
        // Opened here, not by `tempfile`, so that a new file gets the usual permissions and errors do not name it.
        let temporary = tempfile::Builder::new().prefix(".corelife-").make_in(folder, |path| File::create_new(path))?;
        if let Some(metadata) = existing {
            // Renaming asks only the folder's leave, so the file's is asked here.
            File::options().write(true).open(path)?;
            take_over_owners(temporary.as_file(), &metadata, folder)?;
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::File { temporary, target })
    }

    pub fn fill(self, bytes: &[u8]) -> Result<()> {
        Ok(self.fill_and_rename(bytes, |temporary, target| temporary.persist(target))?)
    }

    /// As [`Self::fill`], unless a file has the name by then. It returns whether the name was free.
    pub fn fill_if_vacant(self, bytes: &[u8]) -> Result<bool> {
        match self.fill_and_rename(bytes, |temporary, target| temporary.persist_noclobber(target)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            result => Ok(result.map(|()| true)?),
        }
    }

    fn fill_and_rename(
        self,
        bytes: &[u8],
        rename: fn(NamedTempFile, &Path) -> Result<File, PersistError>,
    ) -> io::Result<()> {
        match self {
            Self::Stream(path) => File::options().append(true).open(path)?.write_all(bytes),
            Self::File { temporary, target } => {
                temporary.as_file().write_all(bytes)?;
                temporary.as_file().sync_all()?;
                rename(temporary, &target).map(drop).map_err(|failure| failure.error)
            }
        }
    }
}

/// Gives a new file the owner and the group of the one that it is to replace, as far as the system allows.
#[cfg(unix)]
fn take_over_owners(new: &File, old: &Metadata, folder: &Path) -> Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    const STICKY: u32 = 0o1000;
    let user = new.metadata()?.uid();
    let _ = fchown(new, None, Some(old.gid()));
    let has_its_owner = user == old.uid() || fchown(new, Some(old.uid()), None).is_ok();
    let folder = folder.metadata()?;
    let may_rename = has_its_owner || folder.mode() & STICKY == 0 || folder.uid() == user;
    ensure!(may_rename, "it is another user's, in a folder where only they may replace it");
    Ok(())
}

#[cfg(not(unix))]
fn take_over_owners(_: &File, _: &Metadata, _: &Path) -> Result<()> {
    Ok(())
}
