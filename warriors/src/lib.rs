//! The built-in warriors, and the form in which any warrior is passed around: assembled, with its source.
//!
//! ```
//! let dwarf = corelife_warriors::Entrant::built_in("dwarf").unwrap();
//! assert_eq!(dwarf.name(), "Dwarf");
//! ```

mod built_in;
mod source;

pub use built_in::{
    all_built_in_names, built_in, built_in_names, built_in_names_of, built_ins, built_ins_for, showcase, showcase_for,
};
pub use source::{Entrant, Origin, Rejected, Source};
