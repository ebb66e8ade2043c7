//! Reading with a limit, and writing so that nothing is lost.

mod destination;
mod ledger;
mod output;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
pub(crate) use corelife_studio::host::files::has_ending;
pub(crate) use corelife_text::shown;

use self::destination::Destination;
pub(crate) use self::output::{ForceFlag, Output, Writer};

/// Whether a path stands for standard input or output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether two paths lead to one file that exists.
#[cfg(unix)]
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    identity(a).is_some_and(|a| Some(a) == identity(b))
}

#[cfg(not(unix))]
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The bytes of a file, or of standard input for `-`. More than `limit` of them are refused.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read_all = || {
        let too_large = || anyhow!("it is larger than the limit of {}", indicatif::HumanBytes(limit as u64));
        let source: Box<dyn Read> = match path.metadata() {
            _ if is_dash(path) => Box::new(io::stdin()),
            Ok(metadata) if metadata.is_dir() => bail!("it is a folder, not a file"),
            Ok(metadata) if metadata.len() > limit as u64 => return Err(too_large()),
            _ => Box::new(File::open(path)?),
        };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
    };
    read_all()
        .with_context(|| format!("cannot read {}", if is_dash(path) { "standard input".into() } else { shown(path) }))
}

/// The paths, with each folder replaced by the files in it that have this ending, in order of name.
/// Hidden files are left out, and so are folders within folders.
pub(crate) fn expand_folders(paths: &[PathBuf], ending: &str) -> Result<Vec<PathBuf>> {
    let mut expanded = Vec::new();
    for path in paths {
        if !path.is_dir() {
            expanded.push(path.clone());
            continue;
        }
        let listing = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut inside: Vec<PathBuf> = listing.with_context(|| format!("cannot read {}", shown(path)))?;
        let is_hidden = |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        inside.retain(|file| has_ending(file, ending) && !is_hidden(file) && !file.is_dir());
        if inside.is_empty() {
            bail!("the folder {} has no .{ending} file", shown(path));
        }
        inside.sort();
        expanded.extend(inside);
    }
    Ok(expanded)
}

/// Replaces a file with `bytes`, whole or not at all. This is for a caller that has its own rule for what may be
/// replaced, as the window has. A command uses an [`Output`].
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let replace = || Destination::of(path)?.fill(bytes.as_ref());
    replace().with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn content_that_cannot_be_made_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        write(&path, "old").unwrap();
        let result = Writer::new("test").named(&path, "txt").unwrap().write_with(|out| {
            out.write_all(&[0; 100_000])?;
            bail!("it is too large")
        });
        assert!(format!("{:#}", result.unwrap_err()).ends_with("kept: it is too large"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let real = folder.path().join("real");
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("real", &link).unwrap();
        write(&link, "old").unwrap();
        write(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
    }
}
