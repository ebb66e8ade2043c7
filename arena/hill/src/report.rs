//! What a hill tells of itself. These types are its JSON too, so fields may be added, but none may change.

use corelife_league::hill::Number;
use corelife_league::{Record, StoredSettings};
use corelife_warriors::text::counted;
use serde::{Deserialize, Serialize};

/// Wins, ties and losses, and the score that they make.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Points per 100 rounds, with 3 for a win and 1 for a tie.
    pub score: f64,
    /// Rounds won.
    pub wins: u64,
    /// Rounds tied.
    pub ties: u64,
    /// Rounds lost.
    pub losses: u64,
}

impl From<Record> for Tally {
    fn from(record: Record) -> Self {
        Self { score: record.score(), wins: record.wins, ties: record.ties, losses: record.losses }
    }
}

impl From<Tally> for Record {
    fn from(Tally { wins, ties, losses, .. }: Tally) -> Self {
        Self { wins, ties, losses }
    }
}

/// What is fixed when a hill is made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Terms {
    /// How many warriors the hill holds.
    pub places: u32,
    /// Battles for each pair.
    pub rounds: u32,
    /// The seed of each pair's first round.
    pub seed: u64,
    /// The settings of every battle.
    pub settings: StoredSettings,
}

impl Terms {
    /// The terms of a hill with these places, on which each pair fights these rounds.
    pub fn new(places: u32, rounds: u32, seed: u64, settings: &corelife_vm::Settings) -> Self {
        Self { places, rounds, seed, settings: settings.into() }
    }

    /// The terms in two sentences, for a hill with this many places taken.
    pub fn summary(&self, taken: usize) -> [String; 2] {
        let Self { places, rounds, seed, .. } = *self;
        let settings = &self.settings.0;
        let life = if settings.life {
            let wild = counted(settings.wild_patterns, "wild pattern");
            format!("Life every {}, {wild}", counted(settings.life_period, "tick"))
        } else {
            "no Life".into()
        };
        let (ticks, threads) = (counted(settings.tick_limit, "tick"), counted(settings.thread_limit, "thread"));
        [
            format!("{taken} of {places} places taken; {} a pair, seed {seed}.", counted(rounds, "round")),
            format!("Field {}x{}, {ticks}, {threads}, {life}.", settings.size.width, settings.size.height),
        ]
    }
}

/// A hill at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overview {
    /// What was fixed when it was made.
    #[serde(flatten)]
    pub terms: Terms,
    /// Those on the hill, best first.
    pub standings: Vec<Standing>,
    /// Each pair on the hill once.
    pub pairs: Vec<Pair>,
    /// Challenges, oldest first.
    pub history: Vec<Entry>,
}

/// A warrior on the hill, and its results against the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// From 1.
    pub rank: u32,
    /// The number of its challenge, from 1.
    pub number: Number,
    /// Unlike any other name in the hill's history.
    pub name: String,
    /// Who wrote it.
    pub author: Option<String>,
    /// How many successful challenges it has outlasted.
    pub age: u32,
    /// Against all the others.
    #[serde(flatten)]
    pub tally: Tally,
}

/// The result of two warriors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pair {
    /// The later of the two.
    pub name: String,
    /// The earlier.
    pub against: String,
    /// From the side of `name`.
    #[serde(flatten)]
    pub tally: Tally,
}

/// A challenge in the history, and what has become of its warrior.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// From 1, in order of arrival.
    pub number: Number,
    /// Unlike any other name in the hill's history.
    pub name: String,
    /// Who wrote it.
    pub author: Option<String>,
    /// When it challenged, in UTC.
    pub entered_at: String,
    /// Whether it got on.
    pub entered: bool,
    /// The rank that it reached then.
    pub rank: u32,
    /// The score that it reached then.
    pub score: f64,
    /// How many successful challenges it has outlasted. Failed ones do not count, or age could be bought with them.
    pub age: u32,
    /// Nobody while it is on the hill, and itself if it never got on.
    pub pushed_off_by: Option<String>,
}

impl Entry {
    /// The day of the challenge, in UTC.
    pub fn date(&self) -> &str {
        self.entered_at.split('T').next().unwrap_or_default()
    }

    /// Whether it is on the hill now.
    pub fn is_on_hill(&self) -> bool {
        self.pushed_off_by.is_none()
    }

    /// What has become of it, in words.
    pub fn fate(&self) -> String {
        match &self.pushed_off_by {
            None => "on the hill".into(),
            Some(_) if !self.entered => "did not get on".into(),
            Some(by) => format!("pushed off by {by} at age {}", self.age),
        }
    }
}

/// What came of a challenge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The number of the challenge.
    pub number: Number,
    /// The challenger's name on this hill.
    pub name: String,
    /// Whether it is on the hill.
    pub entered: bool,
    /// Whether it was there before, so that nothing was fought or changed.
    pub already_there: bool,
    /// Its rank. If it did not get on, this is its rank while it was counted in.
    pub rank: u32,
    /// Its score at that rank.
    pub score: f64,
    /// The one that had to leave, which may be the challenger.
    pub pushed_off: Option<String>,
    /// Against each defender, oldest first.
    pub results: Vec<Opponent>,
    /// The hill as this challenge left it.
    pub standings: Vec<Standing>,
}

impl Verdict {
    /// The verdict in a sentence.
    pub fn summary(&self) -> String {
        let Self { name, rank, score, .. } = self;
        let entry = format!("{name} enters at rank {rank} with a score of {score:.1}");
        match &self.pushed_off {
            _ if self.already_there => format!("{name} is on the hill already, at rank {rank}. Nothing has changed."),
            None => format!("{entry}."),
            Some(loser) if self.entered => format!("{entry}, and pushes {loser} off."),
            Some(_) => format!("{name} comes last with a score of {score:.1}, and does not get on."),
        }
    }
}

/// A challenger's result against one defender.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opponent {
    /// The defender.
    pub against: String,
    /// From the challenger's side.
    #[serde(flatten)]
    pub tally: Tally,
}
