//! A hill: a lasting league kept in one SQLite file, with its pages, its server and a client for that.
//! Its rules are in [`corelife_league::hill`].
//!
//! This crate serves the `corelife` command, which asks for its exact version. Its items may change in any release.

mod author;
mod board;
mod client;
mod error;
pub mod export;
mod history;
mod messages;
mod pages;
mod program;
mod reader;
mod replay;
#[cfg(test)]
mod schemas;
pub mod server;
mod standings;
mod store;
mod terms;
mod verify;
mod web;

pub use author::Author;
pub use board::Challenger;
pub use client::{Answer, Client};
pub use error::{DatabaseError, Error, Refusal};
pub use history::{ChallengeRecord, Defender, Warrior, Withdrawal};
pub use messages::{Accepted, Progress};
pub use reader::{DryRun, Reader, WHOLE_HISTORY};
pub use replay::ReplayCommand;
pub use standings::{Opponent, Overview, Pair, Standing, Tally, Verdict};
pub use store::{AuthorRecord, Hill};
pub use terms::HillTerms;
pub use verify::{Difference, Verification, verify};
pub use web::{WebArena, WebError};
