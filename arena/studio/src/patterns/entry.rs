//! How a pattern is listed and looked up.

use std::path::{Path, PathBuf};

use corelife_life::Pattern;
use corelife_text as text;

use crate::link::Link;

/// A pattern as a library lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedPattern {
    /// What it is opened by.
    pub name: String,
    /// Who found it, and when.
    pub credit: String,
    pub description: String,
}

/// A name as it is looked up: in lower case, with hyphens between its words. `Kok's Galaxy` is `koks-galaxy`.
pub fn key(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// Gives a pattern with no name of its own that of its file.
pub fn named_after(path: &Path, mut pattern: Pattern) -> Pattern {
    if pattern.name.is_none() && path != Path::new("-") && !Link::is_meant(&path.to_string_lossy()) {
        pattern.name = without_gz(path).0.file_stem().map(|stem| text::printable(&stem.to_string_lossy()));
    }
    pattern
}

/// A path less its `.gz`, and whether it had one.
pub fn without_gz(path: &Path) -> (PathBuf, bool) {
    let is_gzipped = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
    (if is_gzipped { path.with_extension("") } else { path.to_owned() }, is_gzipped)
}
