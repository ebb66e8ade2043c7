//! Battles in number, and who comes out ahead. Nothing here knows the command line or the window.

pub(crate) mod evolve;
pub(crate) mod hill;
mod pairing;
mod parallel;
mod record;
mod stored;
mod stored_settings;
pub(crate) mod tournament;

pub(crate) use pairing::Match;
pub(crate) use parallel::Workers;
pub(crate) use record::Record;
pub(crate) use stored_settings::StoredSettings;
