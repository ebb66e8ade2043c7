//! The screens as a user drives them, with no display: keys and clicks go in, and the text that is drawn comes out.

mod arena;
mod debugger;
mod editor;
mod harness;
mod host;
mod keyboard;
mod laboratory;
mod lessons;
mod links;
#[path = "../../../studio/tests/support/memory_files.rs"]
mod memory_files;
mod phones;
mod source;
mod workspace;
