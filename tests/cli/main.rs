//! The program as a user runs it.

mod asm;
mod battle;
mod fmt;
mod harness;
mod life;
mod pictures;
mod recorded_battles;
mod segregate;
mod tournament;
