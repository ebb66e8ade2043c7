//! What a hill tells of itself. These types are its JSON too, so fields may be added, but none may change.

use corelife_league::hill::Number;
use corelife_league::{Match, Record, StoredSettings};
use corelife_text::counted;
use serde::{Deserialize, Serialize};

/// Wins, ties and losses, and the score that they make.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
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
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Terms {
    /// How many warriors the hill holds.
    pub places: u32,
    /// Battles for each pair.
    pub rounds: u32,
    /// The seed of each pair's first round, unless seeds are fresh.
    pub seed: u64,
    /// Whether each challenge has a seed of its own, drawn after it arrives.
    pub fresh_seeds: bool,
    /// The most places that one author may hold.
    pub per_author: Option<u32>,
    /// The settings of every battle.
    #[cfg_attr(test, schema(schema_with = crate::schemas::settings))]
    pub settings: StoredSettings,
}

impl Terms {
    /// The terms of a hill with these places, on which each pair fights these rounds.
    pub fn new(places: u32, rounds: u32, seed: u64, settings: &corelife_vm::Settings) -> Self {
        Self { places, rounds, seed, fresh_seeds: false, per_author: None, settings: settings.into() }
    }

    /// The match of each pair in a challenge, which may have its own seed.
    pub(crate) fn each_pair(&self, seed: Option<u64>) -> Match {
        Match::new(self.settings.0.clone(), seed.unwrap_or(self.seed), self.rounds.into())
    }

    /// The most battles that this many challengers can need, one after another, with this many places taken.
    pub(crate) fn most_battles(&self, taken: u64, challengers: u64) -> u64 {
        let places = u64::from(self.places);
        let while_filling = challengers.min(places.saturating_sub(taken));
        let pairs = (taken..taken + while_filling).sum::<u64>() + (challengers - while_filling) * places;
        pairs.saturating_mul(self.rounds.into())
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
        let ticks = counted(settings.tick_limit, "tick");
        let threads = counted(settings.thread_limit, "thread");
        let seed = if self.fresh_seeds { "a fresh seed for each challenge".into() } else { format!("seed {seed}") };
        let share = self.per_author.map(|most| format!(", at most {most} by one author")).unwrap_or_default();
        [
            format!("{taken} of {places} places taken{share}; {} a pair, {seed}.", counted(rounds, "round")),
            format!("Field {}x{}, {ticks}, {threads}, {life}.", settings.size.width, settings.size.height),
        ]
    }
}

/// A hill at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Overview {
    /// What was fixed when it was made.
    #[serde(flatten)]
    pub terms: Terms,
    /// Whether its server takes entries only from authors who have a key.
    pub invitation_only: bool,
    /// How many challenges there have been.
    pub challenges: u32,
    /// Those on the hill, best first.
    pub standings: Vec<Standing>,
    /// Each pair on the hill once.
    pub pairs: Vec<Pair>,
    /// The latest challenges, oldest first.
    pub history: Vec<Entry>,
}

/// A warrior on the hill, and its results against the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Standing {
    /// From 1.
    pub rank: u32,
    /// The number of its challenge, from 1.
    pub number: u32,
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
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Pair {
    /// The later of the two.
    pub name: String,
    /// The earlier.
    pub against: String,
    /// The seed of their first round, on a hill with fresh seeds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// From the side of `name`.
    #[serde(flatten)]
    pub tally: Tally,
}

/// A challenge in the history, and what has become of its warrior.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Entry {
    /// From 1, in order of arrival.
    pub number: u32,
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
    /// Nobody while it is on the hill, and itself if it never got on or was withdrawn.
    pub pushed_off_by: Option<String>,
    /// How it left, if it was not by a challenge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withdrawal: Option<Withdrawal>,
}

/// A way to leave a hill without being pushed off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Withdrawal {
    /// By its author.
    Retired,
    /// By the hill's owner.
    Removed,
}

impl Withdrawal {
    /// The word for it, as JSON and the file have it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Retired => "retired",
            Self::Removed => "removed",
        }
    }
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
        match (&self.pushed_off_by, self.withdrawal) {
            (None, _) => "on the hill".into(),
            _ if !self.entered => "did not get on".into(),
            (_, Some(withdrawal)) => format!("{} at age {}", withdrawal.word(), self.age),
            (Some(by), None) => format!("pushed off by {by} at age {}", self.age),
        }
    }

    /// The name of its source's file. It needs no escaping in a link, a header or a shell.
    ///
    /// The number keeps names apart, also where case is ignored, and keeps clear of Windows' `CON` and `NUL`.
    pub(crate) fn file_name(&self) -> String {
        let words = self.name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let parts: Vec<_> = [format!("{:04}", self.number)].into_iter().chain(words.map(str::to_lowercase)).collect();
        format!("{}.cl", parts.join("-"))
    }
}

/// An entry of the history, with all that is needed to fight its challenge again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Warrior {
    /// Its challenge and its fate.
    #[serde(flatten)]
    pub entry: Entry,
    /// Its name without the number that tells repeats apart.
    pub given_name: String,
    /// The author whose places it counts towards: the name's letters and digits, in lower case.
    pub account: Option<String>,
    /// Its source.
    pub source: String,
    /// Identifies the program that fought.
    pub fingerprint: Option<String>,
    /// The seed of its challenge, on a hill with fresh seeds.
    pub seed: Option<u64>,
    /// The latest challenge at the time when it was withdrawn.
    pub withdrawn_after: Option<u32>,
    /// Against those on the hill when it challenged, oldest first.
    pub results: Vec<Defender>,
}

impl Warrior {
    pub(crate) fn records(&self) -> Vec<(Number, Record)> {
        self.results.iter().map(|defender| (defender.number, defender.result.tally.into())).collect()
    }
}

/// A challenger's result, with the number of the defender.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Defender {
    /// The number of the defender's own challenge.
    pub number: u32,
    /// Its name, and the result.
    #[serde(flatten)]
    pub result: Opponent,
}

/// What came of a challenge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// The number of the challenge.
    pub number: u32,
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
    /// Whether that one left because its author would have held too many places.
    pub author_limit: bool,
    /// The seed of this challenge, on a hill with fresh seeds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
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
            Some(loser) if self.entered && self.author_limit => format!("{entry}, in place of its author's {loser}."),
            Some(_) if self.author_limit => format!(
                "{name} comes at rank {rank} with a score of {score:.1}. It does not get on, since its author has no \
                 place left and it is the lowest of theirs."
            ),
            Some(loser) if self.entered => format!("{entry}, and pushes {loser} off."),
            Some(_) => format!("{name} comes last with a score of {score:.1}, and does not get on."),
        }
    }
}

/// A challenger's result against one defender.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Opponent {
    /// The defender.
    pub against: String,
    /// From the challenger's side.
    #[serde(flatten)]
    pub tally: Tally,
}

/// Warriors' ranks after each change of the ranking.
#[derive(Clone, Debug)]
pub(crate) struct Ranks {
    /// The latest challenge at each moment, oldest first.
    pub moments: Vec<Number>,
    pub lines: Vec<RankLine>,
}

#[derive(Clone, Debug)]
pub(crate) struct RankLine {
    pub number: Number,
    pub name: String,
    /// Each is an index of a moment, and a rank.
    pub points: Vec<(usize, u32)>,
}

/// A challenge or a withdrawal.
pub(crate) struct Event {
    pub revision: u32,
    pub at: String,
    pub is_withdrawal: bool,
    pub entry: Entry,
}
