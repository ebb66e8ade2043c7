//! Who takes part in a tournament, on what terms, and how its pairs are dealt into shards.

use serde::{Deserialize, Serialize};

use crate::schedule::Match;
use crate::stored::at_most;
use crate::stored_settings::StoredSettings;
use crate::tables::Tables;

/// The most warriors in a tournament. The table of pairs grows as the square of this.
pub const MAX_PLAYERS: usize = 5000;

/// A warrior, as results name it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// No other player has it.
    pub name: String,
    /// See [`fingerprint`](crate::fingerprint).
    pub fingerprint: String,
    /// Where it was read from. This may differ from one machine to the next, and decides nothing.
    pub file: String,
}

/// What every part of one tournament has in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Terms {
    /// The seed of each pair's first round.
    pub seed: u64,
    /// Battles for each pair.
    pub rounds: u64,
    /// The warriors in each battle.
    #[serde(default = "crate::stored::duel")]
    pub melee: usize,
    pub(super) settings: StoredSettings,
    /// By name and then by fingerprint, so that the order of the files does not matter.
    #[serde(deserialize_with = "at_most::<MAX_PLAYERS, _, _>")]
    pub warriors: Vec<Player>,
}

impl Terms {
    /// The terms on which each pair fights.
    pub fn of_each_pair(&self) -> Match {
        Match::new(self.settings.0.clone(), self.seed, self.rounds).with_melee(self.melee)
    }

    /// The tables of a shard of melees. They are dealt out in turn, as pairs are.
    pub(super) fn tables(&self, shard: Shard) -> Tables {
        Tables::all_meet_all(self.warriors.len(), self.melee, shard.index as usize - 1, shard.count as usize)
    }
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u32,
    pub(super) count: u32,
}

impl Shard {
    /// The one shard of a tournament that is not divided.
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// Part `index` of `count`, if the index is from 1 to the count.
    pub fn new(index: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&index).then_some(Self { index, count })
    }

    /// Its pairs of players. They are dealt out in turn, so that one slow warrior does not make one slow shard.
    pub(super) fn pairs(self, players: usize) -> impl Iterator<Item = [usize; 2]> {
        let all = (1..players).flat_map(|b| (0..b).map(move |a| [a, b]));
        all.skip(self.index as usize - 1).step_by(self.count as usize)
    }
}
