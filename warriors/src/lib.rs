//! The built-in warriors, and the form in which any warrior is passed around: assembled, with its source.
//!
//! ```
//! let dwarf = corelife_warriors::Entrant::built_in("dwarf").unwrap();
//! assert_eq!(dwarf.name(), "Dwarf");
//! ```

mod built_in;
mod source;
// It serves our other crates alone, which ask for this one's exact version.
#[doc(hidden)]
pub mod text;

pub use built_in::{built_in, built_in_names, built_ins, built_ins_for, showcase};
pub use source::{Entrant, Origin, Rejected, Source};
