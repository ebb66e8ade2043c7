//! Conway's Life and its relatives: rules, engines and pattern files, and Schelling's segregation model.
//!
//! ```
//! use corelife_life::{Options, Pattern, Universe};
//!
//! let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].into_iter().collect();
//! let mut universe = Universe::new(&Pattern::new(r_pentomino), &Options::default())?;
//! universe.advance(1103)?;
//! assert_eq!(universe.population(), 116);
//! # Ok::<(), corelife_life::LifeError>(())
//! ```

// Some helpers serve only the pattern files.
#![cfg_attr(not(feature = "formats"), allow(dead_code, unused_imports))]

mod analysis;
mod arrays;
mod bits;
mod cells;
pub mod census;
mod colour;
mod engine;
mod error;
#[cfg(feature = "formats")]
pub mod format;
mod index;
mod options;
mod pattern;
mod rule;
pub mod segregation;
mod soup;
mod space;
mod universe;

pub use analysis::{Analyser, Fate, FateKind};
pub use bits::set_bits;
pub use cells::{Bounds, Cells};
pub use colour::Colour;
pub use error::{LifeError, MAX_COORDINATE};
pub use options::{EngineKind, Options};
pub use pattern::Pattern;
pub use rule::Rule;
pub use soup::soup;
pub use space::Space;
pub use universe::Universe;
