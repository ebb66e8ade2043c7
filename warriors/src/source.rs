//! A warrior's text, where it came from, and what it assembles to.

use std::fmt;
use std::path::{Path, PathBuf};

use corelife_assembler::{Assembly, Constant, Define, Diagnostic, Form, Options, Severity, SourceMap, Warrior};
use corelife_text as text;
use corelife_vm::{Preset, Settings};

const LONGEST_SHOWN_NAME: usize = 40;

/// Where a warrior's source came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A built-in, by its name.
    BuiltIn(&'static str),
    /// A file.
    File(PathBuf),
    /// Standard input.
    Stdin,
    /// Text that is in no file, with the name that it goes by unless it has a `.name`.
    Draft(String),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(name) => f.write_str(name),
            Self::File(path) => f.write_str(&text::shown(path)),
            Self::Draft(name) => write!(f, "<draft of {}>", text::printable(name)),
            Self::Stdin => f.write_str("<stdin>"),
        }
    }
}

/// A warrior's text, not yet assembled.
#[derive(Clone, Debug)]
pub struct Source {
    /// Where the source came from.
    pub origin: Origin,
    /// The source.
    pub text: String,
}

impl Source {
    /// The text in a file's bytes. The path `-` stands for standard input.
    pub fn decode(path: &Path, bytes: &[u8]) -> Self {
        let origin = if path == Path::new("-") { Origin::Stdin } else { Origin::File(path.to_owned()) };
        Self { origin, text: corelife_assembler::decode(bytes) }
    }

    /// The preset that it names in `.preset`, if any.
    pub fn preset(&self) -> Option<&'static Preset> {
        corelife_assembler::preset_of(&self.text)
    }

    /// The settings of its preset, or else the default ones.
    fn own_settings(&self) -> Settings {
        self.preset().unwrap_or(Preset::STANDARD).settings()
    }

    /// Assembles it for its preset or else the default settings, and gives all that the assembler has to say.
    pub fn assemble(&self) -> Assembly {
        self.assemble_for(&self.own_settings(), &[])
    }

    /// As [`Self::assemble`], for these settings and with new values for those of these constants that it has.
    pub fn assemble_for(&self, settings: &Settings, defines: &[Define]) -> Assembly {
        let default_name = match &self.origin {
            Origin::BuiltIn(name) => (*name).into(),
            Origin::File(path) => path.file_stem().unwrap_or_default().to_string_lossy(),
            Origin::Draft(name) => name.into(),
            Origin::Stdin => "stdin".into(),
        };
        corelife_assembler::assemble_with(
            &self.text,
            &default_name,
            &Options::new(settings).with_defines(defines.to_vec()),
        )
    }

    /// Assembles it, to fight under its preset or else the default settings.
    pub fn into_entrant(self) -> Result<Entrant, Rejected> {
        let settings = self.own_settings();
        self.into_entrant_for(&settings, &[])
    }

    /// As [`Self::into_entrant`], for these settings and with new values for those of these constants that it has.
    pub fn into_entrant_for(self, settings: &Settings, defines: &[Define]) -> Result<Entrant, Rejected> {
        let Assembly { warrior, diagnostics, source_map, constants, .. } = self.assemble_for(settings, defines);
        let has = |define: &&Define| constants.iter().any(|constant| constant.is_named(&define.name));
        let defines = defines.iter().filter(has).cloned().collect();
        let Some(warrior) = warrior else { return Err(Rejected { source: self, diagnostics }) };
        let name = shown_name(&warrior);
        let warning = diagnostics.into_iter().find(|warning| warning.code != "unused-label");
        Ok(Entrant { warrior, source: self.text, source_map, origin: self.origin, constants, defines, warning, name })
    }
}

/// Source that does not assemble, and why.
#[derive(Clone, Debug)]
pub struct Rejected {
    /// The source.
    pub source: Source,
    /// Its errors and warnings.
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
pub struct Entrant {
    /// The warrior.
    pub warrior: Warrior,
    /// The text that it was assembled from.
    pub source: String,
    /// Where each cell is in that text.
    pub source_map: SourceMap,
    /// Where the source came from.
    pub origin: Origin,
    /// Its constants, with the values that were used.
    pub constants: Vec<Constant>,
    /// The values that were given in place of those in the source.
    pub defines: Vec<Define>,
    /// The first warning that bears on how it fights.
    pub warning: Option<Diagnostic>,
    name: String,
}

impl Entrant {
    /// The same warrior, assembled for other settings.
    pub fn reassembled(&self, settings: &Settings) -> Result<Self, Rejected> {
        Source { origin: self.origin.clone(), text: self.source.clone() }.into_entrant_for(settings, &self.defines)
    }

    /// Its source with the values of [`Self::defines`] written in, for where only text can be kept.
    pub fn standalone_source(&self) -> String {
        corelife_assembler::with_constants(&self.source, &self.defines)
    }

    /// Its name, short and safe to show.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl From<Warrior> for Entrant {
    /// A warrior that was made by a program. Its load form stands for its source.
    fn from(warrior: Warrior) -> Self {
        let source = Source { origin: Origin::Draft(warrior.name.clone()), text: warrior.load_form(Form::Rows) };
        let Assembly { source_map, .. } = source.assemble();
        let name = shown_name(&warrior);
        Self {
            warrior,
            source: source.text,
            source_map,
            origin: source.origin,
            constants: Vec::new(),
            defines: Vec::new(),
            warning: None,
            name,
        }
    }
}

fn shown_name(warrior: &Warrior) -> String {
    text::shortened(&text::printable(&warrior.name), LONGEST_SHOWN_NAME)
}
