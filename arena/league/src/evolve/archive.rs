//! The MAP-Elites archive: the best few programs of each style, and the evidence for each.

use corelife_vm::Program;
use serde::{Deserialize, Deserializer, Serialize};

use super::listing::{Listing, MAX_PROGRAMS};
use super::solo_run::Style;
use crate::search::{Candidate, Chance, Evidence, Pace};
use crate::stored::at_most;

/// With more than one, a newcomer that was only lucky does not push out the program that it seemed to beat.
const DEPTH: usize = 3;
const MAX_ELITES: usize = DEPTH * Style::COUNT;
const MAX_TALLIES: usize = 2 * MAX_PROGRAMS;
/// A program of a weak style has to keep up with this share of the champion's fitness.
const PACE_OF_CHAMPION: f64 = 0.55;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Elite {
    pub style: Style,
    pub(super) listing: Listing,
    #[serde(rename = "tallies", deserialize_with = "bounded_evidence")]
    pub(super) evidence: Evidence,
    /// None for an ancestor, and in a run from before version 3.
    pub(super) birth: Option<Birth>,
}

/// Where a bred program came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Birth {
    /// From 1.
    pub generation: u32,
    /// None for a random program.
    pub parent: Option<Listing>,
    /// Whether it took cells from a mate too.
    pub is_cross: bool,
}

fn bounded_evidence<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Evidence, D::Error> {
    at_most::<MAX_TALLIES, _, _>(deserializer).map(Evidence)
}

impl Elite {
    pub fn program(&self) -> &Program {
        &self.listing.program
    }

    pub fn battles(&self) -> u64 {
        self.evidence.battles()
    }

    /// From 0 to 1.
    pub fn fitness(&self) -> f64 {
        self.evidence.fitness()
    }

    pub(super) fn candidate(&mut self) -> Candidate<'_> {
        Candidate { program: &self.listing.program, evidence: &mut self.evidence }
    }
}

/// Best first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Archive(#[serde(deserialize_with = "at_most::<MAX_ELITES, _, _>")] pub Vec<Elite>);

impl Archive {
    /// Ranks the elites again, with these newcomers, and drops those for whom their niche has no room.
    pub fn admit(&mut self, newcomers: impl IntoIterator<Item = Elite>) {
        let mut all = std::mem::take(&mut self.0);
        for newcomer in newcomers {
            if all.iter().all(|elite| elite.program() != newcomer.program()) {
                all.push(newcomer);
            }
        }
        all.sort_by(|a, b| b.evidence.merit().total_cmp(&a.evidence.merit()));
        for elite in all {
            if self.0.iter().filter(|kept| kept.style == elite.style).count() < DEPTH {
                self.0.push(elite);
            }
        }
    }

    /// What a newcomer must keep up with: the leader of its style, or a share of the champion if that is more.
    pub fn pace(&self, style: Style) -> Option<Pace<'_>> {
        let leader = self.0.iter().find(|elite| elite.style == style)?;
        let champion = self.0.first()?;
        Some(if leader.fitness() < PACE_OF_CHAMPION * champion.fitness() {
            Pace { evidence: &champion.evidence, share: PACE_OF_CHAMPION }
        } else {
            Pace { evidence: &leader.evidence, share: 1.0 }
        })
    }

    /// The best of each style, best first.
    pub fn leaders(&self) -> Vec<&Elite> {
        let mut seen = std::collections::BTreeSet::new();
        self.0.iter().filter(|elite| seen.insert(elite.style)).collect()
    }

    /// Most often one of the very best, and otherwise the leader of some style.
    pub fn parent(&self, chance: &mut Chance) -> &Elite {
        if chance.percent(70) {
            &self.0[chance.rank(self.0.len().min(8), 3)]
        } else {
            let leaders = self.leaders();
            leaders[chance.rank(leaders.len(), 3)]
        }
    }
}
