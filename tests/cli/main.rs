//! The program as a user runs it.

mod asm;
mod battle;
#[cfg(unix)]
mod docs;
mod evolve;
mod fmt;
mod harness;
mod hill;
mod life;
mod manuals;
mod pictures;
mod recorded_battles;
mod segregate;
mod tournament;
