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
use crate::pairing::{Match, fingerprint};
use crate::record::Record;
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
}

impl Tournament {
    /// Enters these warriors. Their order decides nothing, and origins in the settings are not used.
    pub fn new(entrants: Vec<Entrant>, terms: &Match) -> Result<Self, TournamentError> {
        if !(2..=MAX_PLAYERS).contains(&entrants.len()) {
            return Err(TournamentError::Warriors(entrants.len()));
        }
        terms.settings.check(2)?;
        let player = |entrant: &Entrant| Player {
            name: entrant.name().into(),
            fingerprint: fingerprint(&entrant.warrior.program),
            file: entrant.origin.to_string(),
        };
        let mut entries: Vec<_> =
            entrants.into_iter().map(|entrant| (player(&entrant), entrant.warrior.program)).collect();
        entries.sort_by(|(a, _), (b, _)| (&a.name, &a.fingerprint, &a.file).cmp(&(&b.name, &b.fingerprint, &b.file)));
        let (mut warriors, programs): (Vec<Player>, _) = entries.into_iter().unzip();
        let names = text::distinct_names(warriors.iter().map(|player| player.name.as_str()));
        warriors.iter_mut().zip(names).for_each(|(player, name)| player.name = name);
        let terms = Terms { seed: terms.seed, rounds: terms.rounds, settings: (&terms.settings).into(), warriors };
        Ok(Self { terms, programs })
    }

    /// How many battles a shard has.
    pub fn battles(&self, shard: Shard) -> u64 {
        shard.pairs(self.programs.len()).count() as u64 * self.terms.rounds
    }

    /// Fights every pair.
    pub fn run(self, workers: &Workers) -> Result<Results, FightError> {
        let records = self.fight(Shard::WHOLE, workers)?;
        Ok(Results::new(self.terms, records))
    }

    /// Fights the pairs of one shard. A [`Merger`] joins the parts.
    pub fn run_shard(self, shard: Shard, workers: &Workers) -> Result<Part, FightError> {
        let records = self.fight(shard, workers)?;
        Ok(Part::new(self.terms, shard, records))
    }

    fn fight(&self, shard: Shard, workers: &Workers) -> Result<Vec<Record>, FightError> {
        let Terms { seed, rounds, ref settings, .. } = self.terms;
        let pairs: Vec<_> =
            shard.pairs(self.programs.len()).map(|pair| pair.map(|player| &self.programs[player])).collect();
        Match::new(settings.0.clone(), seed, rounds).fight_pairs(&pairs, workers)
    }
}
