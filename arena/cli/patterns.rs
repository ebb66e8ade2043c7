//! Finding Life patterns: in files, in the user's library, and among the classics.

use std::path::Path;

use anyhow::{Context, Result, bail};
use corelife_life::Pattern;
use corelife_life::format;
pub(crate) use corelife_studio::patterns::*;

use crate::disk::Disk;
use crate::files;

/// Opens a path, `-`, or a name. A file wins over the user's library, and that over the classics.
pub(crate) fn find(argument: &Path) -> Result<Pattern> {
    if argument.components().count() != 1 || files::is_dash(argument) || argument.exists() && !argument.is_dir() {
        return read(argument);
    }
    let name = argument.to_string_lossy();
    // A machine with no home folder still has the classics.
    let library = PatternLibrary::of(&Disk).ok();
    if let Some(library) = library.as_ref().filter(|library| library.has(&name)) {
        return Ok(library.open(&name)?);
    }
    if let Some(pattern) = classic(&name) {
        return Ok(pattern);
    }
    if argument.is_dir() {
        return read(argument);
    }
    let known: Vec<String> = classics()
        .into_iter()
        .map(|entry| entry.name)
        .chain(library.into_iter().flat_map(|library| library.names().unwrap_or_default()))
        .collect();
    let advice = match likely_name(&key(&name), &known) {
        Some(likely) => format!("did you mean `{likely}`?"),
        None => "`corelife life --list` has the names".into(),
    };
    bail!("no file or pattern is called `{}`; {advice}", files::shown(argument))
}

/// As [`find`], for where a name is shown: a pattern with none of its own takes its file's.
pub(crate) fn find_named(argument: &Path) -> Result<Pattern> {
    Ok(named_after(argument, find(argument)?))
}

fn read(path: &Path) -> Result<Pattern> {
    let bytes = files::read(path, format::MAX_FILE_BYTES)?;
    format::read(&bytes)
        .with_context(|| if files::is_dash(path) { "standard input".into() } else { files::shown(path) })
}
