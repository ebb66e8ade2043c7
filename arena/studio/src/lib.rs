//! What a person does with one battle or pattern, with no screen: the debugger, the editor, the laboratory, the town,
//! and pictures as bytes.
//!
//! Nothing here opens a file, reads a clock or starts a thread. A front end supplies [`files::Files`] and
//! [`task::Background`], so it all runs in a browser too.
//!
//! This crate serves CoreLife's own front ends, and its items may change in any release.
#![allow(missing_docs, missing_debug_implementations, reason = "its only users are in this workspace")]

pub mod bout;
pub mod camera;
pub mod debugger;
pub mod editor;
pub mod files;
pub mod lab;
pub mod link;
pub mod losses;
pub mod memory_files;
pub mod numbers;
pub mod pacer;
pub mod palette;
pub mod patterns;
pub mod picture;
pub mod resave;
pub mod series;
pub mod sprite;
pub mod start;
pub mod task;
pub mod town;
pub mod trace;
