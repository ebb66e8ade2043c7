//! CoreLife: Core War in two dimensions, with Conway's Life on the battlefield.
//!
//! ```
//! use corelife::assembler::Warrior;
//! use corelife::vm::{Battle, Settings};
//!
//! let scatter: Warrior = "rand (0,0) ^(p) -> E | move (0,0) @(^p) -> W | p: data".parse()?;
//! let dwarf = corelife::built_in("dwarf").unwrap();
//!
//! let outcome = Battle::new(&[scatter.program, dwarf.program], &Settings::default(), 1)?.run();
//! println!("{} points after {} ticks", outcome.points(0), outcome.ticks);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is the `corelife` program. As a library it has the built-in warriors, and gathers the three crates that
//! the program is built on. Depend on those directly to leave out the window and the command line.

mod bout;
mod cli;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod league;
mod palette;
mod patterns;
mod picture;
mod resave;
mod roster;
mod sprite;
mod text;
mod trace;
mod window;

#[doc(hidden)]
pub use cli::run_command_line;
pub use corelife_assembler as assembler;
pub use corelife_life as life;
pub use corelife_vm as vm;
pub use roster::{built_in, built_in_names};
