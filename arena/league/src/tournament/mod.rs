//! All play all, whole or in shards.

mod json;
mod part;
mod standings;
mod terms;

use std::collections::BTreeMap;

use corelife_text as text;
use corelife_vm::SetupError;
use corelife_warriors::Entrant;

pub use self::part::{MAX_PART_BYTES, MergeError, Merger, Mismatch, Part};
pub use self::standings::{Results, Standing};
pub use self::terms::{MAX_PLAYERS, Player, Shard, Terms};
use crate::schedule::{Match, Schedule};
use crate::seating::{SeatKey, seated};
use crate::workers::{FightError, Workers};

/// Why a tournament cannot be held.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There are too few warriors, or too many.
    #[error("a tournament takes from 2 to {MAX_PLAYERS} warriors, not {0}")]
    Warriors(usize),
    /// The settings do not allow its battles.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// A tournament that is ready to be fought.
#[derive(Debug)]
pub struct Tournament {
    terms: Terms,
    entrants: Vec<Entrant>,
    keys: Vec<SeatKey>,
}

impl Tournament {
    /// Enters these warriors. Their order decides nothing, and origins in the settings are not used. A melee has
    /// no more seats than there are warriors.
    pub fn new(entrants: Vec<Entrant>, terms: &Match) -> Result<Self, TournamentError> {
        if !(2..=MAX_PLAYERS).contains(&entrants.len()) {
            return Err(TournamentError::Warriors(entrants.len()));
        }
        let melee = terms.melee.clamp(2, entrants.len());
        terms.settings.check(melee)?;
        let mut keyed = Vec::from_iter(entrants.into_iter().map(|entrant| (SeatKey::of(&entrant), entrant)));
        keyed.sort_by(|(a, _), (b, _)| a.name.cmp(&b.name).then_with(|| a.cmp(b)));
        let (keys, entrants): (Vec<SeatKey>, _) = keyed.into_iter().unzip();
        let names = text::distinct_names(keys.iter().map(|key| key.name.as_str()));
        let player =
            |(key, name): (&SeatKey, _)| Player { name, fingerprint: key.fingerprint.clone(), file: key.file.clone() };
        let warriors = keys.iter().zip(names).map(player).collect();
        let terms =
            Terms { seed: terms.seed, rounds: terms.rounds, melee, settings: (&terms.settings).into(), warriors };
        Ok(Self { terms, entrants, keys })
    }

    /// How many battles a shard has.
    pub fn battles(&self, shard: Shard) -> u64 {
        self.schedule(shard, &self.terms.of_each_pair()).battles()
    }

    /// Fights every pair.
    pub fn run(self, workers: &Workers) -> Result<Results, FightError> {
        Ok(self.run_shard(Shard::WHOLE, workers)?.into_results())
    }

    /// Fights the pairs of one shard. A [`Merger`] joins the parts.
    pub fn run_shard(self, shard: Shard, workers: &Workers) -> Result<Part, FightError> {
        let tally = self.schedule(shard, &self.terms.of_each_pair()).tally(workers)?;
        Ok(Part::new(self.terms, shard, &tally))
    }

    /// For each pair, the players of the first battle in which they meet, in the order of loading. The earlier player
    /// is first in the pair. That battle has the tournament's seed.
    pub fn first_battles(&self) -> BTreeMap<[usize; 2], Vec<usize>> {
        let terms = self.terms.of_each_pair();
        let schedule = self.schedule(Shard::WHOLE, &terms);
        let mut battles = BTreeMap::new();
        for table in schedule.jobs_of(0..1).rev().map(|number| schedule.entrants_in(number)) {
            let pairs = table.iter().flat_map(|&own| table.iter().map(move |&other| [own, other]));
            battles.extend(pairs.filter(|[own, other]| own < other).map(|pair| (pair, table.clone())));
        }
        battles
    }

    /// The warriors, in the order of the players.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    fn schedule<'a>(&'a self, shard: Shard, terms: &'a Match) -> Schedule<'a> {
        let programs = self.entrants.iter().map(|entrant| &entrant.warrior.program).collect();
        if terms.is_melee() {
            return Schedule::of_tables(self.terms.tables(shard), programs, terms);
        }
        let seat = |[own, other]: [usize; 2]| self.keys[own].seat_against(&self.keys[other]);
        Schedule::of_duels(programs, shard.pairs(self.keys.len()).map(|pair| seated(pair, seat(pair))), terms)
    }
}
