//! What a person does with one battle or pattern, with no screen: the debugger, the editor, the laboratory, the town,
//! the lessons, and pictures as bytes.
//!
//! Nothing here opens a file, reads a clock or starts a thread. A front end supplies [`host::files::Files`] and
//! [`host::task::Background`], so it all runs in a browser too.
//!
//! This crate serves CoreLife's own front ends, and its items may change in any release.
#![allow(missing_docs, missing_debug_implementations, reason = "its only users are in this workspace")]

pub mod battle;
pub mod debugger;
pub mod editor;
pub mod host;
pub mod lab;
pub mod lesson;
pub mod link;
pub mod patterns;
pub mod picture;
pub mod town;
pub mod view;
pub mod workspace;

#[cfg(test)]
extern crate self as corelife_studio;
#[cfg(test)]
#[path = "../tests/support/memory_files.rs"]
mod memory_files;
