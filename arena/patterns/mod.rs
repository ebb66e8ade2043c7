//! Finding Life patterns: in files, in the user's library, and among the classics.

mod classics;
mod shelf;
pub(crate) mod sower;

use std::path::Path;

use anyhow::{Context, Result, bail};
use corelife_life::{Pattern, format};

pub(crate) use self::classics::{classic, classics};
pub(crate) use self::shelf::Shelf;
use crate::{files, text};

/// A pattern as a library lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// What it is opened by.
    pub name: String,
    /// Who found it, and when.
    pub credit: String,
    pub description: String,
}

/// Opens a path, `-`, or a name. A file wins over the user's library, and that over the classics.
pub(crate) fn find(argument: &Path) -> Result<Pattern> {
    if argument.components().count() != 1 || files::is_dash(argument) || argument.exists() && !argument.is_dir() {
        return read(argument);
    }
    let name = argument.to_string_lossy();
    // A machine with no home folder still has the classics.
    let shelf = Shelf::usual().ok();
    if let Some(shelf) = shelf.as_ref().filter(|shelf| shelf.has(&name)) {
        return shelf.open(&name);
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
        .chain(shelf.into_iter().flat_map(|shelf| shelf.names().unwrap_or_default()))
        .collect();
    let wanted = key(&name);
    let begins_so = || known.iter().map(String::as_str).find(|known| wanted.len() > 2 && known.starts_with(&wanted));
    let advice = match text::closest(&wanted, known.iter().map(String::as_str)).or_else(begins_so) {
        Some(likely) => format!("did you mean `{likely}`?"),
        None => "`corelife life --list` has the names".into(),
    };
    bail!("no file or pattern is called `{}`; {advice}", files::shown(argument))
}

fn read(path: &Path) -> Result<Pattern> {
    let bytes = files::read(path, format::MAX_FILE_BYTES)?;
    format::read(&bytes)
        .with_context(|| if files::is_dash(path) { "standard input".into() } else { files::shown(path) })
}

/// A name as it is looked up: in lower case, with hyphens between its words. `Kok's Galaxy` is `koks-galaxy`.
fn key(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}
