//! The CoreLife assembler: source text to programs and back.
//!
//! ```
//! let imp = corelife_assembler::assemble("move ^(0,0) ^(1,0) -> E", "imp").warrior.unwrap();
//! assert_eq!(imp.program.width(), 1);
//! ```
//!
//! `layout` cuts text into a `Document` of cells, which `lexer` and `parser` read. `expand` gives each cell its place,
//! `resolve` makes the program and `lints` looks it over. `printer` turns a document back into text.

mod decode;
mod diagnostic;
mod document;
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
mod render;
mod resolve;
mod syntax;
mod warrior;

pub use decode::decode;
pub use diagnostic::{Diagnostic, Severity, line_and_column};
pub use document::Form;
pub use format::format;
pub use limits::MAX_SOURCE_BYTES;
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
pub fn assemble(text: &str, default_name: &str) -> Assembly {
    let mut report = diagnostic::Report::default();
    let document = layout::read(text, &mut report);
    let (warrior, source_map) = match &document {
        Some(document) => resolve::resolve(document, default_name, &mut report),
        None => Default::default(),
    };
    Assembly { warrior, diagnostics: report.finish(), source_map }
}
