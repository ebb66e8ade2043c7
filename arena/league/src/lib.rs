//! Battles in number, and who comes out ahead. Every batch of them runs through [`Workers::fight`].
//!
//! ```
//! use corelife_league::tournament::Tournament;
//! use corelife_league::{Match, Workers};
//!
//! let terms = Match::new(Default::default(), 1, 2);
//! let results = Tournament::new(corelife_warriors::showcase(), &terms)?.run(&Workers::default())?;
//! assert_eq!(results.standings[0].record.rounds(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Hidden items serve our other crates alone, which ask for this one's exact version.
#[doc(hidden)]
pub mod evolve;
#[doc(hidden)]
pub mod hill;
mod pairing;
mod record;
pub mod score;
mod search;
mod stored;
mod stored_settings;
mod term;
pub mod tournament;
pub mod tune;
mod workers;

pub use pairing::{Match, fingerprint};
pub use record::{Record, Versus};
pub use stored::FormatError;
#[doc(hidden)]
pub use stored_settings::StoredSettings;
pub use term::Term;
pub use workers::{FightError, Workers};
