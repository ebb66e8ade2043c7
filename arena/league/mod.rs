//! Battles in number, and who comes out ahead. Nothing here knows the command line or the window.

mod bout;
pub(crate) mod evolve;
pub(crate) mod hill;
mod pairing;
mod parallel;
mod record;
mod replay;
mod stored;
pub(crate) mod tournament;

pub(crate) use bout::{Bout, describe_exit, last_out};
pub(crate) use pairing::{Match, StoredSettings};
pub(crate) use parallel::Workers;
pub(crate) use record::Record;
