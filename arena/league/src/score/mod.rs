//! Scoring warriors against a list of opponents, and telling whether one version is better than another.
//!
//! ```
//! use corelife_league::{Match, Workers, score};
//! use corelife_warriors::Entrant;
//!
//! let [paper, dwarf, imp] = ["paper", "dwarf", "imp"].map(|name| Entrant::built_in(name).unwrap());
//! let terms = Match::new(Default::default(), 1, 10);
//! let scores = score::score(&[imp, paper], &[dwarf], &terms, &Workers::default())?;
//! assert!(scores.warriors[1].gain.unwrap().is_real);
//! # Ok::<(), corelife_league::FightError>(())
//! ```

mod gain;
mod scoring;
mod table;

use corelife_warriors::Entrant;
use serde::{Deserialize, Serialize};

pub use self::gain::Gain;
pub use self::scoring::Scoring;
pub use self::table::Table;
use crate::record::Versus;
use crate::schedule::Match;
use crate::stored_settings::StoredSettings;
use crate::workers::{FightError, Workers};

/// What [`score`] found. It serialises as `corelife score` prints it in JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scores {
    /// In the order given.
    pub warriors: Vec<Scorecard>,
    seed: u64,
    rounds: u64,
    next_seed: u64,
    melee: usize,
    settings: StoredSettings,
}

/// One warrior's results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scorecard {
    /// No other of the scored warriors has it.
    pub name: String,
    /// Against all the opponents together.
    pub score: f64,
    /// Where that would settle after endless rounds, with 95% confidence.
    pub interval: [f64; 2],
    /// Against the strong built-ins alone, if the opponents are some of those and some others.
    pub strong: Option<PartScore>,
    /// How it compares with the first warrior, unless it is the first.
    pub gain: Option<Gain>,
    /// In the order given.
    pub opponents: Vec<Matchup>,
}

/// A warrior's score against some of its opponents.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PartScore {
    /// Against them together.
    pub score: f64,
    /// Where that would settle after endless rounds, with 95% confidence.
    pub interval: [f64; 2],
    /// Their names.
    pub opponents: Vec<String>,
}

/// A warrior's rounds against one opponent.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Matchup {
    /// The results.
    #[serde(flatten)]
    pub versus: Versus,
    /// The warrior's place in the order of loading: 0 or 1. In melees it varies, and this is that of its first loss.
    pub seat: usize,
    /// The rounds that it lost, in order.
    pub lost: Vec<Loss>,
}

/// A round that was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loss {
    /// Its seed.
    pub seed: u64,
    /// The tick at which the warrior went out, or else the battle ended.
    pub tick: u32,
    /// Whether the warrior went out. If not, it had less land at the tick limit.
    pub went_out: bool,
    /// Who fought it.
    pub table: Table,
    /// The instructions that the battle ran.
    #[serde(skip)]
    pub instructions: u64,
}

/// Fights each warrior against each opponent. In duels, a pair's result is the one that a tournament on these terms gives.
pub fn score(
    warriors: &[Entrant],
    opponents: &[Entrant],
    terms: &Match,
    workers: &Workers,
) -> Result<Scores, FightError> {
    Scoring::comparing(warriors, opponents, terms)?.finish(workers)
}
