//! Finding warriors, built in or in files, and assembling them.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use corelife_assembler::{Assembly, Diagnostic, MAX_SOURCE_BYTES, Severity, SourceMap, Warrior};

use crate::{files, text};

macro_rules! built_ins {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../warriors/", $name, ".cl")))),+]
    };
}

/// Each built-in's name and source.
const BUILT_INS: &[(&str, &str)] = built_ins![
    "bramble", "champion", "dwarf", "fortress", "gardener", "glider", "imp", "knight", "nomad", "orchard", "paper",
    "reaper", "saboteur", "scanner", "swarm", "vampire"
];

/// The built-ins that fight when the arena opens with none chosen.
const SHOWCASE: [&str; 4] = ["gardener", "glider", "fortress", "dwarf"];

const LONGEST_SHOWN_NAME: usize = 40;

/// Where a warrior's source came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    BuiltIn(&'static str),
    File(PathBuf),
    Stdin,
    /// Unsaved text from the editor, with the name that it goes by unless it has a `.name`.
    Draft(String),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(name) => f.write_str(name),
            Self::File(path) => f.write_str(&files::shown(path)),
            Self::Draft(name) => write!(f, "<draft of {}>", text::printable(name)),
            Self::Stdin => f.write_str("<stdin>"),
        }
    }
}

/// A warrior's text, not yet assembled.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub origin: Origin,
    pub text: String,
}

impl Source {
    /// Reads a path, `-`, or a built-in's name. A file wins over a built-in.
    pub fn find(argument: &Path) -> Result<Self> {
        let is_word = argument.components().count() == 1 && !files::is_dash(argument);
        if is_word && (argument.is_dir() || !argument.exists()) {
            let word = argument.to_string_lossy();
            if let Some(source) = Self::built_in(&word) {
                return Ok(source);
            }
            if !argument.exists() {
                bail!("no file or built-in warrior is called `{}`; {}", files::shown(argument), advice(&word));
            }
        }
        Self::read(argument)
    }

    /// Reads a path or `-`.
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::decode(path, &files::read(path, MAX_SOURCE_BYTES)?))
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Self {
        let origin = if files::is_dash(path) { Origin::Stdin } else { Origin::File(path.to_owned()) };
        Self { origin, text: corelife_assembler::decode(bytes) }
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let &(name, text) = BUILT_INS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self { origin: Origin::BuiltIn(name), text: corelife_assembler::decode(text.as_bytes()) })
    }

    pub fn assemble(&self) -> Assembly {
        let default_name = match &self.origin {
            Origin::BuiltIn(name) => (*name).into(),
            Origin::File(path) => path.file_stem().unwrap_or_default().to_string_lossy(),
            Origin::Draft(name) => name.into(),
            Origin::Stdin => "stdin".into(),
        };
        corelife_assembler::assemble(&self.text, &default_name)
    }

    pub fn into_entrant(self) -> Result<Entrant, Rejected> {
        let Assembly { warrior, diagnostics, source_map, .. } = self.assemble();
        let Some(warrior) = warrior else { return Err(Rejected { source: self, diagnostics }) };
        let name = text::shortened(&text::printable(&warrior.name), LONGEST_SHOWN_NAME);
        let warning = diagnostics.into_iter().find(|warning| warning.code != "unused-label");
        Ok(Entrant { warrior, source: self.text, source_map, origin: self.origin, warning, name })
    }
}

/// What to try instead of a name that is neither a file nor a built-in.
pub(crate) fn advice(word: &str) -> String {
    let with_ending = format!("{word}.cl");
    let likely = if Path::new(&with_ending).is_file() {
        Some(text::printable(&with_ending))
    } else {
        corelife_assembler::closest(word.trim_end_matches(".cl"), built_in_names()).map(String::from)
    };
    match likely {
        Some(name) => format!("did you mean `{name}`?"),
        None => "`corelife warriors` lists the built-ins".into(),
    }
}

/// Source that does not assemble, and why.
#[derive(Clone, Debug)]
pub(crate) struct Rejected {
    pub source: Source,
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
        write!(f, "{} does not assemble: {}", self.source.origin, text::counted(errors as u64, "error"))
    }
}

impl std::error::Error for Rejected {}

/// An assembled warrior, with the source that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub warrior: Warrior,
    pub source: String,
    pub source_map: SourceMap,
    pub origin: Origin,
    /// The first warning that bears on how it fights.
    pub warning: Option<Diagnostic>,
    name: String,
}

impl Entrant {
    pub fn built_in(name: &str) -> Option<Self> {
        Some(Source::built_in(name)?.into_entrant().expect("a test assembles every built-in"))
    }

    /// Its name, short and safe to show.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The built-in warrior with this name, in any letter case.
pub fn built_in(name: &str) -> Option<Warrior> {
    Entrant::built_in(name).map(|entrant| entrant.warrior)
}

/// The names of the built-in warriors, in alphabetical order. A later release may have more.
///
/// ```
/// let field: Vec<_> = corelife::built_in_names().filter_map(corelife::built_in).collect();
/// assert!(field.iter().any(|warrior| warrior.name == "Gardener"));
/// ```
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_INS.iter().map(|&(name, _)| name)
}

pub(crate) fn built_ins() -> Vec<Entrant> {
    built_in_names().filter_map(Entrant::built_in).collect()
}

pub(crate) fn showcase() -> Vec<Entrant> {
    SHOWCASE.into_iter().filter_map(Entrant::built_in).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_in_the_warriors_folder_is_built_in() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/warriors")).unwrap();
        let mut names: Vec<_> = folder.map(|entry| entry.unwrap().path().file_stem().unwrap().to_owned()).collect();
        names.sort();
        assert_eq!(names, built_in_names().collect::<Vec<_>>());
        assert_eq!(showcase().len(), SHOWCASE.len());
    }

    #[test]
    fn built_ins_assemble_without_a_warning_and_say_what_they_do() {
        for name in built_in_names() {
            let assembly = Source::built_in(name).unwrap().assemble();
            assert!(assembly.diagnostics.is_empty(), "{name}: {:?}", assembly.diagnostics);
            assert!(!assembly.warrior.unwrap().strategy.is_empty(), "{name} has no strategy");
        }
    }
}
