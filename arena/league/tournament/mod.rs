//! All play all, whole or in shards.

mod part;
mod standings;

use anyhow::{Result, ensure};
use corelife_vm::Program;
use serde::{Deserialize, Serialize};

pub(crate) use self::part::{MAX_PART_BYTES, Part, merge};
pub(crate) use self::standings::{Results, Standing};
use super::pairing::fingerprint;
use super::stored::at_most;
use super::{Match, StoredSettings, Workers};
use crate::roster::Entrant;
use crate::text;

/// The table of pairs grows as the square of this.
pub(crate) const MAX_PLAYERS: usize = 5000;

/// A warrior, as results name it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    /// No other player has it.
    pub name: String,
    pub fingerprint: String,
    /// Where it was read from. This may differ from one machine to the next, and decides nothing.
    pub file: String,
}

/// What every part of one tournament has in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub seed: u64,
    pub rounds: u64,
    pub settings: StoredSettings,
    /// By name and then by fingerprint, so that the order of the files does not matter.
    #[serde(deserialize_with = "at_most::<MAX_PLAYERS, _, _>")]
    pub warriors: Vec<Player>,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Its pairs of players. They are dealt out in turn, so that one slow warrior does not make one slow shard.
    fn pairs(self, players: usize) -> impl Iterator<Item = [usize; 2]> {
        let all = (1..players).flat_map(|b| (0..b).map(move |a| [a, b]));
        all.skip(self.index as usize - 1).step_by(self.count as usize)
    }
}

pub(crate) struct Tournament {
    terms: Terms,
    programs: Vec<Program>,
}

impl Tournament {
    pub fn new(entrants: Vec<Entrant>, terms: &Match) -> Result<Self> {
        let count = entrants.len();
        ensure!((2..=MAX_PLAYERS).contains(&count), "a tournament takes from 2 to {MAX_PLAYERS} warriors, not {count}");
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

    pub fn battles(&self, shard: Shard) -> u64 {
        shard.pairs(self.programs.len()).count() as u64 * self.terms.rounds
    }

    pub fn fight(self, shard: Shard, workers: &Workers, progress: impl Fn() + Sync) -> Result<Part> {
        let Terms { seed, rounds, settings, .. } = self.terms;
        let pairs: Vec<_> =
            shard.pairs(self.programs.len()).map(|pair| pair.map(|player| &self.programs[player])).collect();
        let records = Match { settings: settings.settings(), seed, rounds }.fight_pairs(&pairs, workers, progress)?;
        Ok(Part::new(self.terms, shard, records))
    }
}
