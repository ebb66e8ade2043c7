//! Finding Life patterns: in files, in the user's library, and among the classics.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use corelife_life::Pattern;
use corelife_life::format::{self, FormatError, ReadOptions, Reading, Warning};
pub(crate) use corelife_studio::patterns::*;

use crate::disk::Disk;
use crate::{files, links, terminal};

/// Opens a path, `-`, a link, an apgcode or a name. A file wins over the user's library, and that over the classics.
pub(crate) fn find(argument: &Path, options: &ReadOptions) -> Result<Pattern> {
    let name = argument.to_string_lossy();
    if format::is_apgcode(&name) && !argument.exists() && !PatternLibrary::of(&Disk).is_ok_and(|own| own.has(&name)) {
        return Ok(warned(
            format::read_with(name.as_bytes(), options).map_err(|error| anyhow!(error.message()))?,
            &name,
        ));
    }
    if let Some(link) = links::read(argument)? {
        return only(links::pattern(link)?, options);
    }
    if argument.components().count() != 1 || files::is_dash(argument) || argument.exists() && !argument.is_dir() {
        return read(argument, options);
    }
    // A machine with no home folder still has the classics.
    let library = PatternLibrary::of(&Disk).ok();
    if let Some(library) = library.as_ref().filter(|library| library.has(&name)) {
        return Ok(warned(library.open_with(&name, options)?, &files::shown(argument)));
    }
    if let Some(pattern) = classic(&name) {
        return only(pattern, options);
    }
    if argument.is_dir() {
        return read(argument, options);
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

fn only(pattern: Pattern, options: &ReadOptions) -> Result<Pattern> {
    ensure!(options.index == 0, "it holds only 1 pattern");
    Ok(pattern)
}

/// As [`find`], for where a name is shown: a pattern with none of its own takes its file's.
pub(crate) fn find_named(argument: &Path) -> Result<Pattern> {
    Ok(named_after(argument, find(argument, &ReadOptions::default())?))
}

fn read(path: &Path, options: &ReadOptions) -> Result<Pattern> {
    let bytes = files::read(path, format::MAX_FILE_BYTES)?;
    let name = if files::is_dash(path) { "standard input".into() } else { files::shown(path) };
    let reading = format::read_with(&bytes, options).with_context(|| name.clone())?;
    Ok(warned(reading, &name))
}

fn warned(reading: Reading, name: &str) -> Pattern {
    for warning in &reading.warnings {
        let advice = if matches!(warning, Warning::SeveralPatterns(_)) {
            "; `corelife life --nth 2` reads the second"
        } else {
            ""
        };
        terminal::note(format_args!("note: {name}: {warning}{advice}"));
    }
    reading.pattern
}

/// Whether [`find`] stopped at the memory limit in its options.
pub(crate) fn is_out_of_memory(error: &anyhow::Error) -> bool {
    match error.downcast_ref() {
        Some(LibraryError::Damaged { fault, .. }) => fault.is_out_of_memory(),
        _ => error.downcast_ref().is_some_and(FormatError::is_out_of_memory),
    }
}
