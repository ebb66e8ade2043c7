//! All play all, whole or in shards.

mod json;
mod part;
mod standings;
mod terms;

use corelife_text as text;
use corelife_vm::{Program, SetupError};
use corelife_warriors::Entrant;

pub use self::part::{MAX_PART_BYTES, MergeError, Merger, Mismatch, Part};
pub use self::standings::{Results, Standing};
pub use self::terms::{MAX_PLAYERS, Player, Shard, Terms};
use crate::record::Record;
use crate::schedule::{Match, Schedule};
use crate::seating::{SeatKey, seated};
use crate::tally::RoundPoints;
use crate::workers::{FightError, Workers};

/// Why a tournament cannot be held.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// There are too few warriors, or too many.
    #[error("a tournament takes from 2 to {MAX_PLAYERS} warriors, not {0}")]
    Warriors(usize),
    /// The settings do not allow a battle of two.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// A tournament that is ready to be fought.
#[derive(Debug)]
pub struct Tournament {
    terms: Terms,
    programs: Vec<Program>,
    keys: Vec<SeatKey>,
}

impl Tournament {
    /// Enters these warriors. Their order decides nothing, and origins in the settings are not used.
    pub fn new(entrants: Vec<Entrant>, terms: &Match) -> Result<Self, TournamentError> {
        if !(2..=MAX_PLAYERS).contains(&entrants.len()) {
            return Err(TournamentError::Warriors(entrants.len()));
        }
        terms.settings.check(2)?;
        let mut keyed =
            Vec::from_iter(entrants.into_iter().map(|entrant| (SeatKey::of(&entrant), entrant.warrior.program)));
        keyed.sort_by(|(a, _), (b, _)| a.name.cmp(&b.name).then_with(|| a.cmp(b)));
        let (keys, programs): (Vec<SeatKey>, _) = keyed.into_iter().unzip();
        let names = text::distinct_names(keys.iter().map(|key| key.name.as_str()));
        let player =
            |(key, name): (&SeatKey, _)| Player { name, fingerprint: key.fingerprint.clone(), file: key.file.clone() };
        let warriors = keys.iter().zip(names).map(player).collect();
        let terms = Terms { seed: terms.seed, rounds: terms.rounds, settings: (&terms.settings).into(), warriors };
        Ok(Self { terms, programs, keys })
    }

    /// How many battles a shard has.
    pub fn battles(&self, shard: Shard) -> u64 {
        shard.pairs(self.programs.len()).count() as u64 * self.terms.rounds
    }

    /// Fights every pair.
    pub fn run(self, workers: &Workers) -> Result<Results, FightError> {
        let (records, points) = self.fight(Shard::WHOLE, workers)?;
        Ok(Results::new(self.terms, records, Some(&points)))
    }

    /// Fights the pairs of one shard. A [`Merger`] joins the parts.
    pub fn run_shard(self, shard: Shard, workers: &Workers) -> Result<Part, FightError> {
        let (records, points) = self.fight(shard, workers)?;
        Ok(Part::new(self.terms, shard, records, points))
    }

    /// The record of each pair's first player, and each player's points.
    fn fight(&self, shard: Shard, workers: &Workers) -> Result<(Vec<Record>, Vec<RoundPoints>), FightError> {
        let terms = self.terms.of_each_pair();
        let pairs = || shard.pairs(self.programs.len());
        let seat = |[own, other]: [usize; 2]| self.keys[own].seat_against(&self.keys[other]);
        let duels = pairs().map(|pair| seated(pair, seat(pair)));
        let tally = Schedule::of_duels(self.programs.iter().collect(), duels, &terms).tally(workers)?;
        let records = pairs().enumerate().map(|(table, pair)| tally.record(table, seat(pair)));
        Ok((records.collect(), tally.points().to_vec()))
    }
}
