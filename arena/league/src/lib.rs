//! Battles in number, and who comes out ahead.
//!
//! A [`Schedule`] turns entrants and terms into [`Job`]s, [`Workers`] fight those, and a [`Tally`] turns the outcomes
//! into records and intervals. Scores, tournaments and hills are all made of these.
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
mod fighter;
mod interval;
mod job;
mod record;
mod recording;
mod schedule;
pub mod score;
mod search;
mod seating;
mod stored;
mod stored_settings;
mod tables;
mod tally;
mod term;
pub mod tournament;
pub mod tune;
mod workers;

pub use fighter::{Fighter, Pending};
pub use job::{BattleResult, Job, WarriorResult, round_seed};
pub use record::{Record, Versus};
pub use recording::{Measurements, Recording, Series, SeriesRows, SeriesTooLong, Totals};
pub use schedule::{Match, Schedule};
pub use seating::{fingerprint, seated};
pub use stored::FormatError;
pub use stored_settings::StoredSettings;
pub use tally::{RoundPoints, Tally};
pub use term::Term;
pub use workers::{FightError, Workers};
