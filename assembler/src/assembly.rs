//! The ways to assemble a source, and to give its constants new values.

use std::{ops::Range, str::FromStr};

use corelife_vm::{Preset, Program, Settings};

use crate::{
    Constant, Define, Diagnostic, Options, SourceError, SourceMap, Warrior,
    diagnostic::Diagnostics,
    document::Document,
    layout, lints,
    options::value_for,
    resolve::{Resolved, resolve},
};

/// What came of assembling one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembly {
    /// The warrior, unless there is an error.
    pub warrior: Option<Warrior>,
    /// Errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// Where each cell was written.
    pub source_map: SourceMap,
    /// Each `.const`, in source order, even if there is an error.
    pub constants: Vec<Constant>,
    /// Those that it was assembled for.
    pub settings: Settings,
    /// The cells that count towards the limit, even if there is an error.
    pub cell_count: usize,
}

/// Assembles source text for its `.preset`, or else for the default settings.
///
/// The warrior is called `default_name` unless the text has a `.name`.
///
/// ```
/// let source = "mvoe ^(0,0) ^(1,0) -> E";
/// let assembly = corelife_assembler::assemble(source, "imp");
/// assert!(assembly.warrior.is_none());
///
/// let mistake = &assembly.diagnostics[0];
/// assert_eq!((mistake.code, &source[mistake.span.clone()]), ("unknown-mnemonic", "mvoe"));
/// eprint!("{}", mistake.render("imp.cl", source, false));
/// ```
pub fn assemble(text: &str, default_name: &str) -> Assembly {
    assemble_with(text, default_name, &Options::default())
}

/// As [`assemble`], for other settings or with constants overridden.
pub fn assemble_with(text: &str, default_name: &str, options: &Options) -> Assembly {
    let mut report = Diagnostics::default();
    let Some(document) = layout::read(text, &mut report) else { return Assembly::unread(options, report) };
    Assembly::new(&document, &mut resolve(&document, options, &mut report), default_name, report)
}

impl Assembly {
    pub(crate) fn unread(options: &Options, report: Diagnostics) -> Self {
        Self {
            warrior: None,
            diagnostics: report.finish(),
            source_map: SourceMap::default(),
            constants: Vec::new(),
            settings: options.settings_for(None),
            cell_count: 0,
        }
    }

    pub(crate) fn new(
        document: &Document,
        resolved: &mut Resolved,
        default_name: &str,
        mut report: Diagnostics,
    ) -> Self {
        resolved.check_against_settings(document, &mut report);
        let warrior = resolved.program.take().map(|program| {
            lints::check(&program, &resolved.cells, &resolved.names, &mut report);
            Warrior::described_by(document, default_name, program)
        });
        let constants = resolved.names.constants.clone();
        Self {
            warrior,
            diagnostics: report.finish(),
            source_map: SourceMap::new(&resolved.cells),
            constants,
            settings: resolved.names.settings.clone(),
            cell_count: resolved.counted_cells().count(),
        }
    }
}

/// The preset that a source names in `.preset`, if any.
pub fn preset_of(text: &str) -> Option<&'static Preset> {
    layout::read(text, &mut Diagnostics::default())?.preset()
}

/// The program alone. It looks for no warnings and makes no source map, so it suits a search that assembles often.
pub fn assemble_program(text: &str, options: &Options) -> Result<Program, SourceError> {
    let mut report = Diagnostics::default();
    let program = layout::read(text, &mut report).and_then(|document| {
        let mut resolved = resolve(&document, options, &mut report);
        resolved.check_against_settings(&document, &mut report);
        resolved.program
    });
    program.ok_or_else(|| SourceError::new(text, report.finish()))
}

/// The text with these values written into their `.const` lines, and every other byte as it was.
/// As with [`Options::define`], a name that is no constant of the text changes nothing. A value outside its constant's
/// range takes the place of the range too, so that the text still assembles.
///
/// ```
/// use corelife_assembler::{Define, with_constants};
///
/// let tuned = with_constants(".const Step  3*4 in 1..99 ; coprime\r\nnop (STEP)", &[Define::new("STEP", 37)]);
/// assert_eq!(tuned, ".const Step  37 in 1..99 ; coprime\r\nnop (STEP)");
/// ```
pub fn with_constants(text: &str, values: &[Define]) -> String {
    let changed = rewrite_constants(text, values, |old, _| Some(old));
    let mut mistakes = assemble(&changed, "").diagnostics;
    mistakes.retain(|mistake| mistake.code == "bad-range");
    rewrite_constants(&changed, values, |old, range_end| {
        let with_range = old.start..range_end?;
        mistakes.iter().any(|mistake| with_range.contains(&mistake.span.start)).then_some(with_range)
    })
}

/// Writes these values into their constants. `edit` gets the span of a constant's expression and the end of its range,
/// and gives the span that the value replaces.
fn rewrite_constants(
    text: &str,
    values: &[Define],
    edit: impl Fn(Range<usize>, Option<usize>) -> Option<Range<usize>>,
) -> String {
    let document = layout::read(text, &mut Diagnostics::default());
    let mut changed = String::new();
    let mut copied = 0;
    for constant in document.iter().flat_map(Document::constants) {
        let Some((old, new)) = constant.value.as_ref().zip(value_for(values, &constant.name.text)) else { continue };
        let Some(span) = edit(old.span(), constant.range.as_ref().map(|[_, high]| high.span().end)) else { continue };
        // In `.const A(3)` only the parenthesis ends the name.
        let space = if span.start == constant.name.span.end { " " } else { "" };
        changed += &format!("{}{space}{new}", &text[copied..span.start]);
        copied = span.end;
    }
    changed + &text[copied..]
}

/// Assembles source, and passes over warnings. With no `.name`, the warrior is called `warrior`.
impl FromStr for Warrior {
    type Err = SourceError;

    fn from_str(text: &str) -> Result<Self, SourceError> {
        let assembly = assemble(text, "warrior");
        assembly.warrior.ok_or_else(|| SourceError::new(text, assembly.diagnostics))
    }
}
