//! The CoreLife assembler: source text to programs and back.
//!
//! ```
//! use corelife_assembler::{Form, Warrior};
//!
//! let source = ".name Scatter\naim: rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data";
//! let scatter: Warrior = source.parse()?;
//! assert_eq!(scatter.load_form(Form::Rows), ".name Scatter\nrand (0,0) ^(2,0) -> E | move (0,0) @(^1,0) -> W\n");
//! # Ok::<(), corelife_assembler::SourceError>(())
//! ```
//!
//! [`assemble`] also gives warnings and a source map, [`decode()`] reads a file's bytes, and [`format()`] lays source out.

// `layout` cuts text into a `Document` of cells, which `lexer` and `parser` read. `expand` gives each cell its place,
// `resolve` makes the program and `lints` looks it over. `printer` turns a document back into text.

mod decode;
mod diagnostic;
mod document;
// It serves the editor alone, which asks for this crate's exact version.
#[doc(hidden)]
pub mod edit;
mod expand;
mod format;
mod layout;
mod lexer;
mod limits;
mod lints;
mod names;
mod parser;
mod printer;
mod redcode;
mod render;
mod resolve;
mod source_error;
mod syntax;
mod warrior;

pub use decode::decode;
pub use diagnostic::{Diagnostic, Severity, line_and_column};
// The program words its own messages in the same way.
#[doc(hidden)]
pub use diagnostic::{closest, printable};
pub use document::Form;
pub use format::format;
pub use limits::MAX_SOURCE_BYTES;
pub use source_error::SourceError;
pub use warrior::{SourceMap, Warrior};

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
}

/// Assembles source text. The warrior is called `default_name` unless the text has a `.name`.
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
    let mut report = diagnostic::Report::default();
    let document = layout::read(text, &mut report);
    let (warrior, source_map) = match &document {
        Some(document) => resolve::resolve(document, default_name, &mut report),
        None => Default::default(),
    };
    Assembly { warrior, diagnostics: report.finish(), source_map }
}
