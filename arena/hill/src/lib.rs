//! A hill: a lasting league kept in one SQLite file, and its pages. Its rules are in [`corelife_league::hill`].
//!
//! This crate serves the `corelife` command, which asks for its exact version. Its items may change in any release.

mod error;
pub mod export;
mod file;
mod hill;
mod pages;
pub mod report;
mod rows;
mod state;

pub use error::{DatabaseError, Error};
pub use hill::Hill;
