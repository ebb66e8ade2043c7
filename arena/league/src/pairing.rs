//! Matches between pairs of programs, which is what scores, tournaments and hills are made of.

use std::collections::HashMap;

use corelife_vm::{Battle, Outcome, Program, Settings, SetupError};
use corelife_warriors::Entrant;
use sha2::{Digest, Sha256};

use crate::record::Record;
use crate::workers::{FightError, Workers};

/// Identifies a program, whatever its source looked like. It is stored in shards, so it never changes.
pub fn fingerprint(program: &Program) -> String {
    let mut digest = Sha256::new_with_prefix(format!("start {}\n", program.start()));
    program.cells().for_each(|(at, cell)| digest.update(format!("{at} {cell}\n")));
    digest.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The terms on which each pair fights.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The settings of every battle.
    pub settings: Settings,
    /// Round r, from 0, uses this plus r.
    pub seed: u64,
    /// Battles for each pair.
    pub rounds: u64,
}

impl Match {
    /// Terms with these settings, seed and rounds.
    pub fn new(settings: Settings, seed: u64, rounds: u64) -> Self {
        Self { settings, seed, rounds }
    }

    /// For each pair, the seat of its first program: 0 if that is loaded first, and otherwise 1.
    ///
    /// The program with the lower fingerprint is loaded first, so a result does not depend on how a pair is written.
    pub fn seats(pairs: &[[&Program; 2]]) -> Vec<usize> {
        let mut fingerprints = HashMap::new();
        let mut known = |program: &Program| {
            fingerprints.entry(std::ptr::from_ref(program)).or_insert_with(|| fingerprint(program)).clone()
        };
        pairs.iter().map(|&[a, b]| usize::from(known(a) > known(b))).collect()
    }

    /// For each warrior and then each opponent, the warrior's seat, as a tournament would give it.
    #[doc(hidden)]
    pub fn seats_against(warriors: &[Entrant], opponents: &[Entrant]) -> Vec<usize> {
        let entrants = warriors.iter().flat_map(|warrior| opponents.iter().map(move |opponent| [warrior, opponent]));
        // Equal programs are loaded as they are written, so each pair is written in a tournament's order.
        let order = |entrant: &Entrant| (entrant.name().to_owned(), entrant.origin.to_string());
        let (swapped, pairs): (Vec<usize>, Vec<_>) = entrants
            .map(|pair| {
                let first = usize::from(order(pair[0]) > order(pair[1]));
                (first, [&pair[first].warrior.program, &pair[1 - first].warrior.program])
            })
            .unzip();
        Self::seats(&pairs).into_iter().zip(swapped).map(|(seat, swapped)| seat ^ swapped).collect()
    }

    /// A round of a pair, with its first program in the given seat.
    #[doc(hidden)]
    pub fn start(&self, pair: [&Program; 2], seat: usize, round: u64) -> Result<Battle, SetupError> {
        Battle::new(&[pair[seat], pair[1 - seat]], &self.settings, self.seed.wrapping_add(round))
    }

    /// Each pair's record, from the side of its first program.
    pub fn fight_pairs(&self, pairs: &[[&Program; 2]], workers: &Workers) -> Result<Vec<Record>, FightError> {
        let seats = Self::seats(pairs);
        let mut records = vec![Record::default(); pairs.len()];
        self.fight_seated(pairs, &seats, workers, |pair, outcome| records[pair].count(&outcome, seats[pair]))?;
        Ok(records)
    }

    /// Fights each pair with its first program in the given seat. `each` gets the pair's number and an outcome, pair
    /// by pair and round by round.
    pub(crate) fn fight_seated(
        &self,
        pairs: &[[&Program; 2]],
        seats: &[usize],
        workers: &Workers,
        mut each: impl FnMut(usize, Outcome),
    ) -> Result<(), FightError> {
        let pair_of = |battle: u64| (battle / self.rounds) as usize;
        let start = |battle| self.start(pairs[pair_of(battle)], seats[pair_of(battle)], battle % self.rounds);
        let consume = |battle, outcome| {
            each(pair_of(battle), outcome);
            Ok(())
        };
        workers.fight((pairs.len() as u64).saturating_mul(self.rounds), start, |_, outcome| outcome, consume)
    }
}
