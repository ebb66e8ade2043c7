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
//! This crate is the `corelife` program. As a library it has the built-in warriors, and gathers the crates that the
//! program is built on. Turn off its default features to leave out the window.

mod commands;
mod defines;
#[cfg(feature = "window")]
mod desktop;
#[cfg(not(feature = "window"))]
#[path = "no_window.rs"]
mod desktop;
mod disk;
mod files;
mod flags;
mod links;
mod numbers;
mod patterns;
mod pictures;
mod replay;
mod roster;
mod signals;
mod spreadsheet;
mod terminal;
mod watch;

#[doc(hidden)]
pub use commands::{run_command_line, run_with_arguments};
pub use corelife_assembler as assembler;
pub use corelife_league as league;
pub use corelife_life as life;
pub use corelife_vm as vm;
pub use corelife_warriors::{
    Entrant, Origin, Rejected, Source, built_in, built_in_names, built_in_names_of, built_ins, built_ins_for,
};
