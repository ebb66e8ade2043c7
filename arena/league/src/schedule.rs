//! From entrants and terms to numbered jobs.

use std::ops::Range;

use corelife_vm::{Outcome, Program, Settings};

use crate::job::{Job, round_seed};
use crate::record::Record;
use crate::seating::{SeatKey, seated};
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
}

impl Match {
    /// Terms with these settings, seed and rounds.
    pub fn new(settings: Settings, seed: u64, rounds: u64) -> Self {
        Self { settings, seed, rounds }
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

    /// Each pair's record, from the side of its first program.
    pub fn fight_pairs(&self, pairs: &[[&Program; 2]], workers: &Workers) -> Result<Vec<Record>, FightError> {
        let seats = Self::seats(pairs);
        let duels = seats.iter().enumerate().map(|(table, &seat)| seated([2 * table, 2 * table + 1], seat));
        let tally = Schedule::of_duels(pairs.concat(), duels, self).tally(workers)?;
        Ok(seats.iter().enumerate().map(|(table, &seat)| tally.record(table, seat)).collect())
    }
}

/// Who fights whom. A *table* is some entrants in their seats, and each table fights every round.
///
/// The jobs are numbered round by round. Any of them can be fought anywhere and in any order, and given to a [`Tally`].
#[derive(Clone, Debug)]
pub struct Schedule<'a> {
    terms: &'a Match,
    entrants: Vec<&'a Program>,
    seats_at_a_table: usize,
    /// The entrant in each seat of each table.
    seating: Vec<u32>,
}

impl<'a> Schedule<'a> {
    /// One table, in the order given.
    pub fn of_one_table(entrants: Vec<&'a Program>, terms: &'a Match) -> Self {
        Self { terms, seats_at_a_table: entrants.len(), seating: (0..entrants.len() as u32).collect(), entrants }
    }

    /// A table for each pair of places in `entrants`.
    pub(crate) fn of_duels(
        entrants: Vec<&'a Program>,
        duels: impl Iterator<Item = [usize; 2]>,
        terms: &'a Match,
    ) -> Self {
        Self { terms, entrants, seats_at_a_table: 2, seating: duels.flatten().map(|entrant| entrant as u32).collect() }
    }

    /// How many jobs there are.
    pub fn battles(&self) -> u64 {
        self.jobs_of(0..self.terms.rounds).end
    }

    /// The numbers of the jobs in these rounds.
    pub fn jobs_of(&self, rounds: Range<u64>) -> Range<u64> {
        let tables = self.tables() as u64;
        rounds.start.saturating_mul(tables)..rounds.end.saturating_mul(tables)
    }

    /// The job with this number, which must be below [`battles`](Self::battles).
    pub fn job(&self, number: u64) -> Job<'a> {
        Job {
            programs: self.entrants_at(self.table_of(number)).map(|entrant| self.entrants[entrant]).collect(),
            settings: &self.terms.settings,
            seed: round_seed(self.terms.seed, self.round_of(number)),
        }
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

    pub(crate) fn seats_at_a_table(&self) -> usize {
        self.seats_at_a_table
    }

    pub(crate) fn tables(&self) -> usize {
        self.seating.len().checked_div(self.seats_at_a_table).unwrap_or(0)
    }

    pub(crate) fn table_of(&self, number: u64) -> usize {
        (number % self.tables() as u64) as usize
    }

    pub(crate) fn round_of(&self, number: u64) -> u64 {
        number / self.tables() as u64
    }

    /// In the order of loading.
    pub(crate) fn entrants_at(&self, table: usize) -> impl Iterator<Item = usize> {
        self.seating[table * self.seats_at_a_table..][..self.seats_at_a_table].iter().map(|&entrant| entrant as usize)
    }
}
