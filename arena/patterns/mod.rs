//! Finding Life patterns: in files, in the user's library, and among the classics.

mod classics;
mod shelf;
pub(crate) mod sower;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use corelife_life::Pattern;
use corelife_life::format::{self, Format};

pub(crate) use self::classics::{classic, classics};
pub(crate) use self::shelf::Shelf;
use crate::files;
use corelife_warriors::text;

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

pub(crate) fn named_after(path: &Path, mut pattern: Pattern) -> Pattern {
    if pattern.name.is_none() && !files::is_dash(path) {
        pattern.name = without_gz(path).0.file_stem().map(|stem| text::printable(&stem.to_string_lossy()));
    }
    pattern
}

/// A path less its `.gz`, and whether it had one.
pub(crate) fn without_gz(path: &Path) -> (PathBuf, bool) {
    let is_gzipped = files::has_ending(path, "gz");
    (if is_gzipped { path.with_extension("") } else { path.to_owned() }, is_gzipped)
}

/// What the name of a pattern file may end in, after the dot.
pub(crate) fn endings() -> Vec<&'static str> {
    Format::ALL.iter().flat_map(|format| format.endings()).copied().chain(["gz"]).collect()
}

/// What a format leaves out of a pattern, in words for whoever asked for the file.
pub(crate) fn omissions(format: Format, pattern: &Pattern) -> Vec<&'static str> {
    let is_moved = pattern.cells.bounds().is_some_and(|bounds| (bounds.left, bounds.top) != (0, 0));
    let position = (is_moved && !format.keeps_position()).then_some("position");
    let generation = (pattern.generation != 0 && !format.keeps_generation()).then_some("generation");
    position.into_iter().chain(generation).collect()
}

/// `.rle, .cells` and so on, for a message.
pub(crate) fn usual_endings() -> String {
    Format::ALL.iter().map(|format| format!(".{}", format.endings()[0])).collect::<Vec<_>>().join(", ")
}

/// The name that was probably meant: one spelt much the same, or begun, or given with more words.
fn likely_name<'a>(wanted: &str, known: &'a [String]) -> Option<&'a str> {
    let names = || known.iter().map(String::as_str);
    let is_within = |name: &&str| name.split('-').all(|word| wanted.split('-').any(|given| given == word));
    corelife_assembler::closest(wanted, names())
        .or_else(|| names().find(|name| wanted.len() > 2 && name.starts_with(wanted)))
        .or_else(|| names().filter(is_within).max_by_key(|name| name.len()))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_nameless_pattern_takes_the_name_of_its_file() {
        let name = |path: &str, pattern| named_after(Path::new(path), pattern).name;
        assert_eq!(name("guns/p46.v2.mc.GZ", Pattern::default()).unwrap(), "p46.v2");
        assert_eq!(name("mine.rle", classic("acorn").unwrap()).unwrap(), "Acorn");
        assert_eq!(name("-", Pattern::default()), None);
    }

    #[test]
    fn only_what_a_pattern_has_can_be_left_out() {
        let moved = format::read(b"#CXRLE Pos=1,0 Gen=2\no!").unwrap();
        assert_eq!(omissions(Format::Cells, &moved), ["position", "generation"]);
        assert_eq!(omissions(Format::Life106, &moved), ["generation"]);
        assert!(omissions(Format::Rle, &moved).is_empty());
        assert!(omissions(Format::Cells, &format::read(b"o!").unwrap()).is_empty());
    }

    #[test]
    fn a_name_that_is_nearly_right_gets_a_suggestion() {
        let known = ["glider", "gosper-gun", "pentadecathlon"].map(String::from);
        assert_eq!(likely_name("glidr", &known), Some("glider"));
        assert_eq!(likely_name("penta", &known), Some("pentadecathlon"));
        assert_eq!(likely_name("gosper-glider-gun", &known), Some("gosper-gun"));
        assert_eq!(likely_name("breeder", &known), None);
    }
}
