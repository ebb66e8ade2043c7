//! How a run ended. It serialises as `corelife evolve` prints it in JSON.

use serde::Serialize;

use super::archive::Elite;
use super::champion::Lineage;
use super::history::HistoryRow;
use crate::record::Versus;

#[derive(Debug, Serialize)]
pub struct Conclusion {
    pub seed: u64,
    pub generations: u32,
    pub battles: u64,
    /// The first of the seeds on which the result was scored.
    pub fresh_seed: u64,
    /// As `score` gives it from that seed.
    pub score: f64,
    pub interval: [f64; 2],
    /// The score of the best ancestor on the same seeds, if the run has any.
    pub ancestor_score: Option<f64>,
    /// Whether the result is an ancestor, since nothing that was bred did better.
    pub is_ancestor: bool,
    pub opponents: Vec<Versus>,
    /// Best first.
    pub styles: Vec<StyleLeader>,
    #[serde(flatten)]
    pub lineage: Lineage,
    pub history: Vec<HistoryRow>,
}

/// The best program of one style.
#[derive(Debug, Serialize)]
pub struct StyleLeader {
    pub name: String,
    pub fitness: f64,
    pub battles: u64,
}

impl StyleLeader {
    pub(super) fn of(elite: &Elite) -> Self {
        Self { name: elite.style.name(), fitness: elite.fitness(), battles: elite.battles() }
    }
}
