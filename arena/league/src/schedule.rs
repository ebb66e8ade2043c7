//! From entrants and terms to numbered jobs.

use std::ops::Range;

use corelife_vm::{Outcome, Program, Settings, SetupError};

use crate::job::{Job, round_seed};
use crate::record::Record;
use crate::seating::{SeatKey, seated};
use crate::tables::Tables;
use crate::tally::Tally;
use crate::workers::{FightError, Workers};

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
    /// The warriors in each battle of a score or a tournament: 2 for duels, and up to 8 for melees.
    pub melee: usize,
}

impl Match {
    /// Terms for duels with these settings, seed and rounds.
    pub fn new(settings: Settings, seed: u64, rounds: u64) -> Self {
        Self { settings, seed, rounds, melee: 2 }
    }

    /// The same terms, with this many warriors in each battle.
    #[must_use]
    pub fn with_melee(self, melee: usize) -> Self {
        Self { melee, ..self }
    }

    /// Whether the settings allow such battles.
    pub fn check(&self) -> Result<(), SetupError> {
        self.settings.check(self.melee.max(2))
    }

    pub(crate) fn is_melee(&self) -> bool {
        self.melee > 2
    }

    /// The first seed after those of its rounds. A match from there has no battle in common with this one.
    pub fn next_seed(&self) -> u64 {
        round_seed(self.seed, self.rounds)
    }

    /// For each pair, the seat of its first program: 0 if that is loaded first, and otherwise 1.
    ///
    /// The program with the lower fingerprint is loaded first, so a result does not depend on how a pair is written.
    pub fn seats(pairs: &[[&Program; 2]]) -> Vec<usize> {
        pairs.iter().map(|[own, other]| SeatKey::of_program(own).seat_against(&SeatKey::of_program(other))).collect()
    }

    /// Each pair's record in duels, from the side of its first program.
    pub fn fight_pairs(&self, pairs: &[[&Program; 2]], workers: &Workers) -> Result<Vec<Record>, FightError> {
        let duels =
            Self::seats(pairs).into_iter().enumerate().map(|(pair, seat)| seated([2 * pair, 2 * pair + 1], seat));
        let tally = Schedule::of_duels(pairs.concat(), duels, self).tally(workers)?;
        Ok((0..pairs.len()).map(|pair| tally.record(2 * pair, 2 * pair + 1)).collect())
    }
}

/// Who fights whom. A *table* is some entrants in their seats, and each round has the same number of tables.
///
/// The jobs are numbered round by round. Any of them can be fought anywhere and in any order, and given to a [`Tally`].
#[derive(Clone, Debug)]
pub struct Schedule<'a> {
    terms: &'a Match,
    entrants: Vec<&'a Program>,
    tables: Tables,
}

impl<'a> Schedule<'a> {
    /// One table, in the order given.
    pub fn of_one_table(entrants: Vec<&'a Program>, terms: &'a Match) -> Self {
        let tables = Tables::Listed { seats: entrants.len(), entrants: (0..entrants.len() as u32).collect() };
        Self { terms, entrants, tables }
    }

    /// Melees in which all meet all in each round, at tables that are drawn from its seed. With fewer entrants than the
    /// terms have seats, all sit at each table. The order of the entrants is a part of the draw.
    pub fn of_melees(entrants: Vec<&'a Program>, terms: &'a Match) -> Self {
        Self::of_tables(Tables::all_meet_all(entrants.len(), terms.melee.min(entrants.len()), 0, 1), entrants, terms)
    }

    /// A table for each pair of places in `entrants`.
    pub(crate) fn of_duels(
        entrants: Vec<&'a Program>,
        duels: impl Iterator<Item = [usize; 2]>,
        terms: &'a Match,
    ) -> Self {
        let tables = Tables::Listed { seats: 2, entrants: duels.flatten().map(|entrant| entrant as u32).collect() };
        Self { terms, entrants, tables }
    }

    pub(crate) fn of_tables(tables: Tables, entrants: Vec<&'a Program>, terms: &'a Match) -> Self {
        Self { terms, entrants, tables }
    }

    /// How many jobs there are.
    pub fn battles(&self) -> u64 {
        self.jobs_of(0..self.terms.rounds).end
    }

    /// The numbers of the jobs in these rounds.
    pub fn jobs_of(&self, rounds: Range<u64>) -> Range<u64> {
        let tables = self.tables.count() as u64;
        rounds.start.saturating_mul(tables)..rounds.end.saturating_mul(tables)
    }

    /// The job with this number, which must be below [`battles`](Self::battles).
    pub fn job(&self, number: u64) -> Job<'a> {
        Job {
            programs: self.entrants_in(number).into_iter().map(|entrant| self.entrants[entrant]).collect(),
            settings: &self.terms.settings,
            seed: round_seed(self.terms.seed, self.round_of(number)),
        }
    }

    /// The entrants in that job, in the order of loading.
    pub fn entrants_in(&self, number: u64) -> Vec<usize> {
        let table = (number % self.tables.count() as u64) as usize;
        self.tables.entrants_at(table, round_seed(self.terms.seed, self.round_of(number)))
    }

    /// Fights these rounds. `count` gets each job's number and outcome, in order.
    pub fn fight(
        &self,
        rounds: Range<u64>,
        workers: &Workers,
        mut count: impl FnMut(u64, Outcome),
    ) -> Result<(), FightError> {
        let Range { start, end } = self.jobs_of(rounds);
        let consume = |index, outcome| {
            count(start + index, outcome);
            Ok(())
        };
        workers.fight_jobs(end - start, |index| self.job(start + index), |_, outcome| outcome, consume)
    }

    /// Fights every round.
    pub fn tally(&self, workers: &Workers) -> Result<Tally, FightError> {
        let mut tally = Tally::new(self);
        self.fight(0..self.terms.rounds, workers, |number, outcome| tally.count(self, number, &outcome))?;
        Ok(tally)
    }

    pub(crate) fn terms(&self) -> &'a Match {
        self.terms
    }

    pub(crate) fn entrants(&self) -> usize {
        self.entrants.len()
    }

    pub(crate) fn round_of(&self, number: u64) -> u64 {
        number / self.tables.count() as u64
    }
}
