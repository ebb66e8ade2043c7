//! A hill's terms. They are JSON too, so fields may be added, but none may change.

use corelife_league::{Match, StoredSettings};
use corelife_text::counted;
use corelife_vm::Settings;
use serde::{Deserialize, Serialize};

/// What is fixed when a hill is made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema), schema(as = Terms))]
#[non_exhaustive]
pub struct HillTerms {
    /// How many warriors the hill holds.
    pub places: u32,
    /// Battles for each pair. On a melee hill, rounds of tables in which all meet all.
    pub rounds: u32,
    /// The warriors in each battle: 2, or more on a melee hill, where each challenge makes all fight again.
    #[serde(default = "duel")]
    pub melee: u32,
    /// The seed of each pair's first round, unless seeds are fresh.
    pub seed: u64,
    /// Whether each challenge has a seed of its own, drawn after it arrives.
    pub fresh_seeds: bool,
    /// The most places that one author may hold.
    pub per_author: Option<u32>,
    /// The settings of every battle.
    #[cfg_attr(test, schema(schema_with = crate::schemas::settings))]
    pub settings: StoredSettings,
}

fn duel() -> u32 {
    2
}

impl HillTerms {
    /// The most places on a melee hill, where the cost of a challenge grows with their square.
    pub const MOST_MELEE_PLACES: u32 = 100;

    /// The terms of a hill with these places, on which each pair fights these rounds.
    pub fn new(places: u32, rounds: u32, seed: u64, settings: &Settings) -> Self {
        Self { places, rounds, melee: duel(), seed, fresh_seeds: false, per_author: None, settings: settings.into() }
    }

    /// The match of each pair in a challenge, which may have its own seed.
    pub(crate) fn each_pair(&self, seed: Option<u64>) -> Match {
        Match::new(self.settings.0.clone(), seed.unwrap_or(self.seed), self.rounds.into())
            .with_melee(self.melee as usize)
    }

    pub(crate) fn is_melee(&self) -> bool {
        self.melee > duel()
    }

    /// Whether the cell limit or the reach makes any difference.
    pub(crate) fn limits_cells_or_reach(&self) -> bool {
        self.cell_limit().is_some() || self.settings.0.limited_reach().is_some()
    }

    fn cell_limit(&self) -> Option<u16> {
        Some(self.settings.0.cell_limit).filter(|&limit| limit != Settings::default().cell_limit)
    }

    /// The most battles that this many challengers can need, one after another, with this many places taken.
    pub(crate) fn most_battles(&self, taken: u64, challengers: u64) -> u64 {
        let places = u64::from(self.places);
        let while_filling = challengers.min(places.saturating_sub(taken));
        let pairs = (taken..taken + while_filling).sum::<u64>() + (challengers - while_filling) * places;
        pairs.saturating_mul(self.rounds.into())
    }

    /// The terms in two sentences, for a hill with this many places taken.
    pub fn summary(&self, taken: usize) -> [String; 2] {
        let Self { places, rounds, seed, .. } = *self;
        let settings = &self.settings.0;
        let life = if settings.life {
            let wild = counted(settings.wild_patterns, "wild pattern");
            format!("Life every {}, {wild}", counted(settings.life_period, "tick"))
        } else {
            "no Life".into()
        };
        let ticks = counted(settings.tick_limit, "tick");
        let threads = counted(settings.thread_limit, "thread");
        let seed = if self.fresh_seeds { "a fresh seed for each challenge".into() } else { format!("seed {seed}") };
        let share = self.per_author.map(|most| format!(", at most {most} by one author")).unwrap_or_default();
        let cells = self.cell_limit().map(|limit| format!(", at most {}", counted(limit, "cell")));
        let reach = settings.limited_reach().map(|reach| format!(", reach {reach}"));
        let limits: String = cells.into_iter().chain(reach).collect();
        let rounds = match self.is_melee() {
            true => format!("{} of melees of {} at each challenge", counted(rounds, "round"), self.melee),
            false => format!("{} a pair", counted(rounds, "round")),
        };
        [
            format!("{taken} of {places} places taken{share}; {rounds}, {seed}."),
            format!("Field {}x{}, {ticks}, {threads}{limits}, {life}.", settings.size.width, settings.size.height),
        ]
    }
}
