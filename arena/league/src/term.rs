//! The choices that decide a league's results, so that an error can say which one differs.

use std::fmt;

use corelife_vm::{Setting, SettingValue, Settings};

/// One of the choices that decide a tournament or a run of the evolver. A front end may word it in its own way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Term {
    /// The seed.
    Seed(u64),
    /// The rounds for each pair.
    Rounds(u64),
    /// A battle setting.
    Setting(&'static Setting, SettingValue),
    /// The number of shards.
    Shards(u32),
    /// The number of warriors.
    Warriors(usize),
    /// The candidates in a generation.
    Brood(u32),
    /// The generations after which the champion joins the opponents, if it does.
    RedQueen(Option<u32>),
    /// The opponents.
    Opponents,
    /// The warriors that breeding starts from.
    Ancestors,
    /// The warriors in each battle.
    Melee(usize),
}

impl Term {
    pub(crate) fn settings(settings: &Settings) -> impl Iterator<Item = Self> {
        Setting::ALL.iter().map(|setting| Self::Setting(setting, setting.get(settings)))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(seed) => write!(f, "seed {seed}"),
            Self::Rounds(rounds) => write!(f, "{rounds} rounds"),
            Self::Setting(setting, value) => write!(f, "{} set to {value}", setting.title),
            Self::Shards(count) => write!(f, "{count} shards"),
            Self::Warriors(count) => write!(f, "{count} warriors"),
            Self::Brood(count) => write!(f, "a brood of {count}"),
            Self::RedQueen(Some(period)) => write!(f, "a new queen every {period} generations"),
            Self::RedQueen(None) => f.write_str("no queens"),
            Self::Melee(2) => f.write_str("duels"),
            Self::Melee(seats) => write!(f, "melees of {seats}"),
            Self::Opponents => f.write_str("other opponents"),
            Self::Ancestors => f.write_str("other warriors to start from"),
        }
    }
}
