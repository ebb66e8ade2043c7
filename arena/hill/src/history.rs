//! A hill's past challenges and their warriors. These types are JSON too, so fields may be added, but none may change.

use corelife_league::Record;
use serde::{Deserialize, Serialize};

use crate::error::{Refusal, require};
use crate::ladder::Number;
use crate::naming::named_source;
use crate::standings::{Opponent, ScoredRecord};

/// A challenge in the history, and what has become of its warrior.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema), schema(as = Entry))]
#[non_exhaustive]
pub struct ChallengeRecord {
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

impl ChallengeRecord {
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
    pub entry: ChallengeRecord,
    /// Its name without the number that tells repeats apart.
    pub given_name: String,
    /// The author whose places it counts towards: what all spellings of the name have in common.
    pub account: Option<String>,
    /// Its source as it was sent, or nothing if that is hidden.
    pub source: String,
    /// Identifies the program that fought.
    pub fingerprint: Option<String>,
    /// The seed of its challenge, on a hill with fresh seeds.
    pub seed: Option<u64>,
    /// The latest challenge at the time when it was withdrawn.
    pub withdrawn_after: Option<u32>,
    /// The most places that its author could take, if it came over the network.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quota: Option<u32>,
    /// Whether the hill's owner has withdrawn its source from view.
    #[serde(default)]
    pub hidden: bool,
    /// Against those on the hill when it challenged, oldest first.
    pub results: Vec<Defender>,
    /// On a melee hill, how those did against each other in its challenge.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rematches: Vec<Rematch>,
}

/// The result of two defenders in the melees of one challenge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Rematch {
    /// The number of the later of the two.
    pub number: u32,
    /// The number of the earlier.
    pub against: u32,
    /// From the side of the later.
    #[serde(flatten)]
    pub tally: ScoredRecord,
}

impl Warrior {
    /// Its source, with its name on this hill.
    pub fn named_source(&self) -> String {
        named_source(&self.source, &self.given_name, &self.entry.name)
    }

    /// Refuses a warrior whose source is hidden.
    pub fn check_visible(&self) -> Result<(), Refusal> {
        require(!self.hidden, || Refusal::Hidden(self.entry.name.clone()))
    }

    /// All who fought in its challenge, oldest first.
    pub(crate) fn field(&self) -> Vec<Number> {
        self.results.iter().map(|defender| defender.number).chain([self.entry.number]).collect()
    }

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
    pub entry: ChallengeRecord,
}
