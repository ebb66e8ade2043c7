//! The JSON that only a hill's server and its clients exchange. Fields may be added, but none may change.

use corelife_assembler::LocatedDiagnostic;
use serde::{Deserialize, Serialize};

use crate::history::ChallengeRecord;
use crate::standings::Verdict;

/// A warrior sent to a hill.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct NewChallenge {
    /// Its source, of up to 64 KiB.
    #[cfg_attr(test, schema(example = ".name Runner\nmove ^(0,0) ^(0,1) -> S"))]
    pub source: String,
    /// Who sends it. By default, the source's `.author`.
    #[cfg_attr(test, schema(example = "Ann"))]
    pub author: Option<String>,
    /// Its name, unless the source has a `.name`.
    pub name: Option<String>,
    /// The key that the author is to have, if they are new: 32 random hexadecimal digits, in lower case. A sender who
    /// saves it first cannot lose it with the answer. By default the hill draws one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(pattern = "^[0-9a-f]{32}$"))]
    pub new_key: Option<String>,
}

/// Shows which key a hill has issued to an author, so that no other is sent to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct KeyProof {
    /// The hill's id, as in its feed.
    pub hill: String,
    /// If the author has a key: the HMAC-SHA256 of the nonce, keyed with the key's SHA-256. The hash and the proof
    /// are in hexadecimal, in lower case.
    pub proof: Option<String>,
}

/// A challenge that is on disk, and will be fought.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Accepted {
    /// By which to ask how it goes.
    pub id: u32,
    /// For a new author: the key that later entries need. Only a repeat of the request gives it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

/// How an accepted challenge stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum Progress {
    /// It waits.
    Queued {
        /// Its place in the queue, from 1. One that is being fought has the first.
        position: u32,
    },
    /// Its battles are running.
    Fighting {
        /// The battles so far.
        fought: u64,
        /// The battles in all.
        battles: u64,
    },
    /// It has been fought.
    Done(Verdict),
    /// It will not be fought, as when its author has been banned meanwhile.
    Refused {
        /// Why.
        error: String,
    },
}

impl Progress {
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }
}

/// A part of the history.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct History {
    /// Oldest first.
    pub history: Vec<ChallengeRecord>,
}

/// Why a request was refused.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Problem {
    /// A stable name for this kind of refusal.
    pub code: String,
    /// The reason, for people.
    pub error: String,
    /// The errors and warnings of a source that does not assemble. Otherwise it is empty.
    #[cfg_attr(test, schema(schema_with = crate::schemas::diagnostics))]
    pub diagnostics: Vec<LocatedDiagnostic>,
}

/// The code of a [`Problem`] with a program that is on the hill already.
pub(crate) const ON_HILL: &str = "on-hill";
/// The code of a [`Problem`] with a key that is missing or not the author's.
pub(crate) const WRONG_KEY: &str = "wrong-key";
