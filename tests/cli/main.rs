//! The program as a user runs it.

mod asm;
mod battle;
#[cfg(target_os = "linux")]
mod confined;
#[cfg(unix)]
mod defines;
mod docs;
mod evolve;
#[cfg(target_os = "linux")]
mod faults;
mod fmt;
mod harness;
mod hill;
mod json_fields;
mod lessons;
mod library;
mod life;
#[cfg(target_os = "linux")]
mod limits;
mod links;
mod lsp;
mod manuals;
mod melees;
mod numbers;
mod outputs;
mod pictures;
mod presets;
mod recorded_battles;
mod recording;
mod reference;
mod score;
mod segregate;
mod tournament;
mod traces;
mod tune;
