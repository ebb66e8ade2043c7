//! Thomas Schelling's model of segregation: agents move until enough of their neighbours are like them.
//!
//! ```
//! use corelife_life::segregation::{Settings, Stop, Town};
//!
//! let mut town = Town::new(&Settings::default(), 1)?;
//! assert_eq!(town.run(), Stop::Settled);
//! assert!(town.census().likeness() > 0.7);
//! # Ok::<(), corelife_life::segregation::SettingsError>(())
//! ```

mod census;
mod fraction;
mod layout;
mod relocation;
mod settings;
mod square;
#[cfg(test)]
mod tests;
mod town;

pub use census::Census;
pub use fraction::{Fraction, ParseFractionError};
pub use layout::{Layout, LayoutError};
pub use relocation::Relocation;
pub use settings::{Settings, SettingsError};
pub use town::{Agent, Stop, Town};

const MOST_GROUPS: usize = 8;
