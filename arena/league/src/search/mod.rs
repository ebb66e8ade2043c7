//! What tuning and breeding share: telling better programs from lucky ones in few battles.

mod chance;
mod evaluator;
mod evidence;

pub(crate) use chance::Chance;
pub(crate) use evaluator::{Candidate, Evaluator, Pace};
pub(crate) use evidence::{Evidence, Marks};
