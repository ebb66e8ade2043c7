//! The MAP-Elites archive: the best few programs of each style, and the evidence for each.

use corelife_vm::{Outcome, Program};
use serde::{Deserialize, Serialize};

use super::chance::Chance;
use super::listing::{Listing, MAX_PROGRAMS};
use super::solo_run::Style;
use crate::stored::at_most;

/// With more than one, a newcomer that was only lucky does not push out the program that it seemed to beat.
const DEPTH: usize = 3;
const MAX_ELITES: usize = DEPTH * Style::COUNT;
const MAX_TALLIES: usize = 2 * MAX_PROGRAMS;
const FULL_MARKS: u64 = 1000;

/// A program's battles against one opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub battles: u32,
    marks: u64,
}

impl Tally {
    /// Counts a battle of warrior 0, and returns its fitness. Losing late or with land is better than losing at
    /// once, which gives breeding a slope to climb before there are any wins.
    pub fn count(&mut self, outcome: &Outcome, tick_limit: u32) -> f64 {
        let lasted = |most: u64| most * u64::from(outcome.ticks) / u64::from(tick_limit);
        let [own, other] = [0, 1].map(|warrior| u64::from(outcome.warriors[warrior].area));
        let marks = match outcome.points(0) {
            0 => lasted(100) + 150 * own / (own + other).max(1),
            1 => FULL_MARKS / 3,
            _ => FULL_MARKS - lasted(40),
        };
        if self.battles < u32::MAX {
            (self.battles, self.marks) = (self.battles + 1, self.marks + marks);
        }
        marks as f64 / FULL_MARKS as f64
    }

    pub fn is_possible(self) -> bool {
        self.marks <= FULL_MARKS * u64::from(self.battles)
    }

    pub fn fitness(self) -> f64 {
        self.marks as f64 / FULL_MARKS as f64 / f64::from(self.battles.max(1))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Elite {
    pub style: Style,
    pub(super) listing: Listing,
    /// One for each opponent.
    #[serde(deserialize_with = "at_most::<MAX_TALLIES, _, _>")]
    pub(super) tallies: Vec<Tally>,
}

impl Elite {
    pub fn program(&self) -> &Program {
        &self.listing.program
    }

    pub fn battles(&self) -> u64 {
        self.tallies.iter().map(|tally| u64::from(tally.battles)).sum()
    }

    /// From 0 to 1. Every opponent weighs the same.
    pub fn fitness(&self) -> f64 {
        self.tallies.iter().map(|tally| tally.fitness()).sum::<f64>() / self.tallies.len() as f64
    }

    /// Fitness less about one standard error, so that a short lucky streak does not lead.
    fn merit(&self) -> f64 {
        self.fitness() - 0.4 / (self.battles().max(1) as f64).sqrt()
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
        all.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        for elite in all {
            if self.0.iter().filter(|kept| kept.style == elite.style).count() < DEPTH {
                self.0.push(elite);
            }
        }
    }

    pub fn leader(&self, style: Style) -> Option<&Elite> {
        self.0.iter().find(|elite| elite.style == style)
    }

    /// The best of each style, best first.
    pub fn leaders(&self) -> Vec<&Elite> {
        let mut seen = std::collections::BTreeSet::new();
        self.0.iter().filter(|elite| seen.insert(elite.style)).collect()
    }

    /// As often one of the very best as the leader of some style.
    pub fn parent(&self, chance: &mut Chance) -> &Elite {
        if chance.percent(50) {
            &self.0[chance.rank(self.0.len().min(12), 3)]
        } else {
            let leaders = self.leaders();
            leaders[chance.rank(leaders.len(), 3)]
        }
    }
}
