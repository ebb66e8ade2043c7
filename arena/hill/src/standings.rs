//! A hill's standings and verdicts. These types are JSON too, so fields may be added, but none may change.

use corelife_league::Record;
use corelife_text::counted;
use serde::{Deserialize, Serialize};

use crate::history::ChallengeRecord;
use crate::terms::HillTerms;

/// Wins, ties and losses, and the score that they make.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema), schema(as = Tally))]
#[non_exhaustive]
pub struct ScoredRecord {
    /// Points per 100 rounds, with 3 for a win and 1 for a tie.
    pub score: f64,
    /// Rounds won.
    pub wins: u64,
    /// Rounds tied.
    pub ties: u64,
    /// Rounds lost.
    pub losses: u64,
}

impl From<Record> for ScoredRecord {
    fn from(record: Record) -> Self {
        Self { score: record.score(), wins: record.wins, ties: record.ties, losses: record.losses }
    }
}

impl From<ScoredRecord> for Record {
    fn from(ScoredRecord { wins, ties, losses, .. }: ScoredRecord) -> Self {
        Self { wins, ties, losses }
    }
}

/// A hill at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Overview {
    /// What was fixed when it was made.
    #[serde(flatten)]
    pub terms: HillTerms,
    /// What its owner allows over the network.
    #[serde(flatten)]
    pub admission: AdmissionRules,
    /// How many challenges there have been.
    pub challenges: u32,
    /// Those on the hill, best first.
    pub standings: Vec<Standing>,
    /// Each pair on the hill once.
    pub pairs: Vec<Pair>,
    /// The latest challenges, oldest first.
    pub history: Vec<ChallengeRecord>,
}

impl Overview {
    /// On a melee hill, the challenge that the standings come from.
    pub(crate) fn latest_melee(&self) -> Option<u32> {
        Some(self.challenges).filter(|&latest| latest > 0 && self.terms.is_melee())
    }
}

/// What a hill's owner allows over the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct AdmissionRules {
    /// Whether its server takes entries only from authors who have a key.
    pub invitation_only: bool,
    /// Whether its server takes no more challenges or retirements.
    #[serde(default)]
    pub closed: bool,
    /// The most places that an author may take by challenges over the network.
    pub quota: Option<u32>,
}

impl AdmissionRules {
    /// The rules in a sentence.
    pub fn summary(&self) -> String {
        let who = if self.invitation_only { "an invited author" } else { "an author" };
        match self.quota {
            _ if self.closed => "The hill is closed, and takes no more challenges over the network.".into(),
            Some(quota) => format!("Over the network, {who} may take {}.", counted(quota, "place")),
            None => format!("Over the network, {who} may enter."),
        }
    }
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
    pub tally: ScoredRecord,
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
    pub tally: ScoredRecord,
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
    pub tally: ScoredRecord,
}
