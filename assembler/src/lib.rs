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
//! [`assemble`] also gives warnings and a source map, and [`assemble_with`] takes a battle's settings and new values
//! for constants. [`decode()`] reads a file's bytes, and [`format()`] lays source out.

// `layout` cuts text into a `Document` of cells, which `lexer` and `parser` read. `expand` gives each cell its place,
// `resolve` makes the program and `lints` looks it over. `printer` turns a document back into text.

// It serves the language server and the window, which ask for this crate's exact version.
#[doc(hidden)]
pub mod analysis;
mod assembly;
mod decode;
mod diagnostic;
mod document;
// It serves the editor alone, which asks for this crate's exact version.
#[doc(hidden)]
pub mod edit;
mod expand;
mod format;
mod instruction;
mod layout;
mod lexer;
mod limits;
mod lints;
mod located;
mod named_cells;
mod names;
mod options;
mod parser;
mod printer;
mod redcode;
mod render;
mod resolve;
mod source_error;
mod source_map;
mod syntax;
mod warrior;

pub use assembly::{Assembly, assemble, assemble_program, assemble_with, preset_of, with_constants};
pub use decode::decode;
pub use diagnostic::{Diagnostic, Fix, Severity, line_and_column};
// The program words its own messages in the same way.
pub use document::Form;
pub use format::format;
pub use limits::MAX_SOURCE_BYTES;
pub use located::{LocatedDiagnostic, Location};
pub use options::{Constant, Define, DefineError, Options, Value};
pub use source_error::SourceError;
pub use source_map::SourceMap;
pub use warrior::Warrior;
