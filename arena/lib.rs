//! CoreLife: Core War in two dimensions, with Conway's Life on the battlefield.
//!
//! This crate is the `corelife` program. As a library it only gathers the crates that the program is built on.

mod cli;
mod files;
mod league;
mod palette;
mod patterns;
mod picture;
mod roster;
mod sprite;
mod text;
mod trace;
mod window;

pub use corelife_assembler as assembler;
pub use corelife_life as life;
pub use corelife_vm as vm;

#[doc(hidden)]
pub use cli::run_command_line;
