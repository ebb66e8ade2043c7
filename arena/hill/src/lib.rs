//! A hill: a lasting league kept in one SQLite file, with its pages, its server and a client for that.
//!
//! This crate serves the `corelife` command, which asks for its exact version. Its items may change in any release.

mod author;
mod board;
mod client;
mod error;
pub mod export;
mod history;
mod ladder;
mod melee;
mod messages;
mod naming;
mod notice;
mod pages;
mod program;
mod reader;
mod replay;
#[cfg(test)]
mod schemas;
mod secret;
pub mod server;
mod standings;
mod store;
mod terms;
mod verify;
mod web;

pub use author::Author;
pub use board::Challenger;
pub use client::{Answer, Client, Credentials, KeyIssuer};
pub use error::{DatabaseError, Error, Outage, Refusal};
pub use history::{ChallengeRecord, Defender, Rematch, Warrior, Withdrawal};
pub use messages::{Accepted, Progress};
pub use notice::Notice;
pub use reader::{DryRun, Reader, WHOLE_HISTORY};
pub use replay::ReplayCommand;
pub use secret::new_secret;
pub use standings::{AdmissionRules, Opponent, Overview, Pair, ScoredRecord, Standing, Verdict};
pub use store::{Access, AuthorRecord, Hill};
pub use terms::HillTerms;
pub use verify::{Difference, Verification, verify};
pub use web::{WebArena, WebError};
