//! Replacing a file as its owner would expect: whole or not at all, and with its owner, group, mode and links kept.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use corelife_text::shown;
use tempfile::NamedTempFile;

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
    /// A file that has other names, or an owner whom we cannot give a new file to.
    InPlace(File),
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
            let file = File::options().write(true).open(path)?;
            if !can_stand_in(temporary.as_file(), &metadata) {
                return Ok(Self::InPlace(file));
            }
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self::File { temporary, target })
    }

    pub fn fill(self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Stream(path) => File::options().append(true).open(path)?.write_all(bytes)?,
            Self::InPlace(file) => overwrite(file, bytes)?,
            Self::File { temporary, target } => {
                temporary.as_file().write_all(bytes)?;
                temporary.as_file().sync_all()?;
                temporary.persist(&target).map_err(|failure| failure.error)?;
            }
        }
        Ok(())
    }
}

/// Makes a new file fit to take the place of an old one, and says whether it could.
#[cfg(unix)]
fn can_stand_in(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let has_its_owners = new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    old.nlink() == 1 && (has_its_owners || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
}

#[cfg(not(unix))]
fn can_stand_in(_: &File, _: &Metadata) -> bool {
    true
}

/// What makes the file longer is written first, so that a full disk leaves it as it was.
fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    let (start, growth) = bytes.split_at(old_length.min(bytes.len() as u64) as usize);
    file.write_all(growth).and_then(|()| file.sync_all()).inspect_err(|_| drop(file.set_len(old_length)))?;
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}
