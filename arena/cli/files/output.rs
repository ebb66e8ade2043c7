//! The rule for every file that a command writes.
//!
//! A command replaces only what it wrote itself, or what the user clearly asked it to. It never replaces an input, nor a
//! file that changed while it worked. Naming a table or a picture is a clear request. Naming a warrior or a pattern is
//! not, since `-o *.cl` names one too: that takes `--force`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::destination::Destination;
use super::ledger::{Page, checksum};
use super::{cannot_write, has_ending, is_same_file, shown};

/// The endings of what people write or draw themselves.
const WORK: &[&str] = &["cl", "rle", "lif", "life", "cells", "mc", "gz"];
/// Other endings that promise a format.
const FORMATS: &[&str] = &[
    "bmp", "csv", "doc", "docx", "gif", "hill", "htm", "html", "jpeg", "jpg", "json", "md", "mp4", "ods", "parquet",
    "pdf", "png", "svg", "tsv", "webp", "xls", "xlsx", "xml", "zip",
];

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct ForceFlag {
    /// Replace a file even if this command did not write it, or it has been edited since
    #[arg(long)]
    pub force: bool,
}

/// A command that is about to write files.
pub(crate) struct Writer {
    command: &'static str,
    inputs: Vec<PathBuf>,
    force: bool,
}

impl Writer {
    pub fn new(command: &'static str) -> Self {
        Self { command, inputs: Vec::new(), force: false }
    }

    /// Adds files that the command reads, and so will not replace.
    pub fn reading(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.inputs.extend(inputs.into_iter().map(|input| input.as_ref().to_owned()));
        self
    }

    pub fn forced(self, flag: ForceFlag) -> Self {
        Self { force: flag.force, ..self }
    }

    /// A file that the user named, for a result in the format whose usual ending is `ending`. Claim it before the work,
    /// so that no work is lost to a refusal.
    pub fn named(&self, path: &Path, ending: &str) -> Result<Output> {
        self.claim_named(path, ending, None)
    }

    /// Writes a result that is at hand to a file that the user named.
    pub fn write_named(&self, path: &Path, ending: &str, bytes: &[u8]) -> Result<()> {
        self.claim_named(path, ending, Some(bytes))?.write(bytes)
    }

    /// A file whose name the command chose. One that holds `own` is taken for the command's own, wherever it came from.
    pub fn generated(&self, path: &Path, own: &[u8]) -> Result<Output> {
        let claim = || {
            self.check_not_input(path)?;
            self.claim(path, Page::of(self.command, path), true, Some(own))
        };
        claim().with_context(|| cannot_write(path))
    }

    fn check_not_input(&self, path: &Path) -> Result<()> {
        ensure!(!self.inputs.iter().any(|input| is_same_file(path, input)), "it is one of the files to be read");
        Ok(())
    }

    fn claim_named(&self, path: &Path, ending: &str, own: Option<&[u8]>) -> Result<Output> {
        let is_work = WORK.iter().any(|ending| has_ending(path, ending));
        let claim = || {
            self.check_not_input(path)?;
            check_ending(path, ending)?;
            self.claim(path, is_work.then(|| Page::of(self.command, path)).flatten(), is_work, own)
        };
        claim().with_context(|| cannot_write(path))
    }

    fn claim(&self, path: &Path, page: Option<Page>, must_be_own: bool, own: Option<&[u8]>) -> Result<Output> {
        let present = contents(path, &Destination::of(path)?)?;
        let seen = present.as_deref().map(checksum);
        if let (Some(present), Some(seen)) = (&present, &seen) {
            let is_own = present.is_empty() || own == Some(present) || page.as_ref().is_some_and(|page| page.has(seen));
            ensure!(
                is_own || !must_be_own || self.force,
                "it holds something that `corelife {}` did not write there; move it away, or give --force to replace it",
                self.command
            );
        }
        Ok(Output { path: path.to_owned(), seen, page })
    }
}

fn check_ending(path: &Path, ending: &str) -> Result<()> {
    let is_suitable = has_ending(path, ending) || ending == "html" && has_ending(path, "htm");
    match WORK.iter().chain(FORMATS).find(|other| has_ending(path, other)).filter(|_| !is_suitable) {
        Some(&"cl") => bail!("that is a warrior's file; give a name for the output"),
        Some(other) => bail!("the result is not in the format of a .{other} file; give a name that ends in .{ending}"),
        None => Ok(()),
    }
}

/// What a file holds, if there is one. A stream holds nothing.
fn contents(path: &Path, destination: &Destination) -> Result<Option<Vec<u8>>> {
    let is_file = matches!(destination, Destination::File { .. }) && path.exists();
    Ok(is_file.then(|| fs::read(path)).transpose()?)
}

/// A file that a command may write, for as long as nobody else does.
pub(crate) struct Output {
    path: PathBuf,
    /// The checksum of what the file held when it was claimed or last written, if there was a file.
    seen: Option<String>,
    page: Option<Page>,
}

impl Output {
    /// An input that the user asked to have rewritten. `read` is what it held.
    pub fn in_place(path: &Path, read: &[u8]) -> Result<Self> {
        Destination::of(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), seen: Some(checksum(read)), page: None })
    }

    /// A file that must not exist when it is written.
    pub fn new_file(path: &Path) -> Self {
        Self { path: path.to_owned(), seen: None, page: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file, whole or not at all.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        ensure!(self.try_write(bytes)?, "{}", self.changed());
        Ok(())
    }

    /// As [`Self::write`], for the result of long work, which `fill` makes. If the file has changed meanwhile, the
    /// result is kept beside it.
    pub fn write_with(&mut self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let mut bytes = Vec::new();
        fill(&mut bytes).with_context(|| cannot_write(&self.path))?;
        if self.try_write(&bytes)? {
            return Ok(());
        }
        for number in 2.. {
            let mut name = self.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            let beside = self.path.with_file_name(name).with_added_extension(self.path.extension().unwrap_or_default());
            if fs::symlink_metadata(&beside).is_err() && Self::new_file(&beside).try_write(&bytes)? {
                bail!("{}; the result is in {}", self.changed(), shown(&beside));
            }
        }
        unreachable!("some name is free")
    }

    fn changed(&self) -> String {
        format!("{} was changed by another program meanwhile, so it has been left as it is", shown(&self.path))
    }

    /// Returns false, and leaves the file, if that has changed.
    fn try_write(&mut self, bytes: &[u8]) -> Result<bool> {
        let new = checksum(bytes);
        if self.seen.as_ref() == Some(&new) && self.path.is_file() && fs::read(&self.path).is_ok_and(|now| now == bytes)
        {
            return Ok(true);
        }
        let write = || {
            let destination = Destination::of(&self.path)?;
            let present = contents(&self.path, &destination)?.as_deref().map(checksum);
            if present.is_some() && present != self.seen {
                return Ok(false);
            }
            // Both are entered first, so that whichever of them a kill leaves is known.
            self.page.iter().for_each(|page| page.set(&[present.as_deref().unwrap_or_default(), &new]));
            let is_written = match present {
                Some(_) => destination.fill(bytes).map(|()| true)?,
                None => destination.fill_if_vacant(bytes)?,
            };
            self.page.iter().for_each(|page| page.set(&[&new]));
            anyhow::Ok(is_written)
        };
        let is_written = write().with_context(|| cannot_write(&self.path))?;
        if is_written {
            self.seen = Some(new);
        }
        Ok(is_written)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_appears_or_changes_meanwhile_is_left_and_the_result_is_kept_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.csv");
        for (edit, beside) in [("made", "table-2.csv"), ("edited", "table-3.csv")] {
            let mut output = Writer::new("test").named(&path, "csv").unwrap();
            fs::write(&path, edit).unwrap();
            let error = output.write_with(|out| Ok(out.write_all(b"result")?)).unwrap_err();
            assert!(error.to_string().ends_with(beside), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), edit);
            assert_eq!(fs::read_to_string(folder.path().join(beside)).unwrap(), "result");
        }
    }

    #[test]
    fn of_several_that_make_one_new_file_at_once_only_one_succeeds() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new");
        let results = std::thread::scope(|scope| {
            let path = &path;
            [0, 1, 2, 3]
                .map(|own| scope.spawn(move || Output::new_file(path).write(&[own]).is_ok()))
                .map(|it| it.join().unwrap())
        });
        let winner = fs::read(&path).unwrap()[0];
        assert_eq!(results, [0, 1, 2, 3].map(|own| own == winner));
    }
}
