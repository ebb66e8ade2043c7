//! Matches between pairs of programs, which is what tournaments and hills are made of.

use std::sync::Mutex;

use anyhow::Result;
use corelife_vm::{Battle, Program, Settings};
use sha2::{Digest, Sha256};

use super::{Record, Workers};

/// Enough to make handing out a task cheap beside the shortest battles, and few enough to keep every core busy.
const ROUNDS_PER_TASK: u64 = 4;

/// Identifies a program, whatever its source looked like. It is stored in shards, so it never changes.
pub(crate) fn fingerprint(program: &Program) -> String {
    let mut digest = Sha256::new_with_prefix(format!("start {}\n", program.start()));
    program.cells().for_each(|(at, cell)| digest.update(format!("{at} {cell}\n")));
    digest.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The terms on which each pair fights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    pub settings: Settings,
    pub seed: u64,
    pub rounds: u64,
}

impl Match {
    /// Each pair's record, from the side of its first program. `progress` is called after each battle.
    ///
    /// The program with the lower fingerprint is loaded first, so a result does not depend on how a pair is written.
    pub fn fight_pairs(
        &self,
        pairs: &[[&Program; 2]],
        workers: &Workers,
        progress: impl Fn() + Sync,
    ) -> Result<Vec<Record>> {
        let mut fingerprints = std::collections::HashMap::new();
        let mut known = |program: &Program| {
            fingerprints.entry(std::ptr::from_ref(program)).or_insert_with(|| fingerprint(program)).clone()
        };
        let sides: Vec<usize> = pairs.iter().map(|&[a, b]| usize::from(known(a) > known(b))).collect();
        let records: Vec<Mutex<Record>> = pairs.iter().map(|_| Mutex::default()).collect();
        let tasks_per_pair = self.rounds.div_ceil(ROUNDS_PER_TASK);
        workers.in_any_order(pairs.len() as u64 * tasks_per_pair, |task| {
            let (pair, first_round) = ((task / tasks_per_pair) as usize, task % tasks_per_pair * ROUNDS_PER_TASK);
            let side = sides[pair];
            let programs = [pairs[pair][side], pairs[pair][1 - side]];
            for round in first_round..self.rounds.min(first_round + ROUNDS_PER_TASK) {
                let outcome = Battle::new(&programs, &self.settings, self.seed.wrapping_add(round))?.run();
                records[pair].lock().expect("counting cannot panic").count(&outcome, side);
                progress();
            }
            Ok(())
        })?;
        Ok(records.into_iter().map(|record| record.into_inner().expect("counting cannot panic")).collect())
    }
}
