//! A challenge on a melee hill. Its *field* is those on the hill, oldest first, and then the challenger.

use corelife_league::{Record, Schedule, Workers, round_seed};
use corelife_studio::battle::bout::Bout;
use corelife_vm::Program;
use corelife_warriors::Entrant;

use crate::error::Result;
use crate::history::{ChallengeRecord, Rematch, Warrior};
use crate::ladder::Number;
use crate::program;
use crate::terms::HillTerms;

/// What came of a challenge's battles.
#[derive(Debug, Default)]
pub(crate) struct Fought {
    /// The challenger's, against each defender, oldest first.
    pub results: Vec<(Number, Record)>,
    /// The defenders' against each other. There are none in duels.
    pub rematches: Vec<Rematch>,
}

/// Fights every round. `seed` is the challenge's own, if it has one, and `on_plan` hears the number of battles.
pub(crate) fn fight(
    field: &[(Number, &Program)],
    terms: &HillTerms,
    seed: Option<u64>,
    workers: &Workers,
    on_plan: &dyn Fn(u64),
) -> Result<Fought> {
    let terms = terms.each_pair(seed);
    let schedule = Schedule::of_melees(field.iter().map(|&(_, program)| program).collect(), &terms);
    on_plan(schedule.battles());
    let mut fought = Fought::default();
    for ([earlier, later], record) in schedule.tally(workers)?.pairs() {
        let against = field[earlier].0;
        if later + 1 == field.len() {
            fought.results.push((against, record.reversed()));
        } else {
            fought.rematches.push(Rematch { number: field[later].0, against, tally: record.reversed().into() });
        }
    }
    Ok(fought)
}

/// One round of a challenge.
pub(crate) struct Round {
    pub seed: u64,
    /// Each table's warriors in seat order, as places in the field.
    pub tables: Vec<Vec<usize>>,
}

/// A past challenge, whose battles can be set up again.
pub(crate) struct Melees {
    pub terms: HillTerms,
    field: Vec<Warrior>,
    /// For each of the field, once it has been assembled.
    entrants: Vec<Option<Entrant>>,
}

impl Melees {
    pub fn new(terms: HillTerms, field: Vec<Warrior>) -> Self {
        Self { terms, entrants: vec![None; field.len()], field }
    }

    /// The round with this `number`, from 1.
    pub fn round(&self, number: u32) -> Round {
        // The draw does not depend on the programs, some of which may be hidden.
        let stand_in = Entrant::built_in("imp").expect("the imp is built in").warrior.program;
        let terms = self.terms.each_pair(self.field.last().and_then(|challenger| challenger.seed));
        let schedule = Schedule::of_melees(vec![&stand_in; self.field.len()], &terms);
        let index = u64::from(number) - 1;
        let tables = schedule.jobs_of(index..index + 1).map(|job| schedule.entrants_in(job)).collect();
        Round { seed: round_seed(terms.seed, index), tables }
    }

    pub fn place_of(&self, number: Number) -> Option<usize> {
        self.field.iter().position(|warrior| warrior.entry.number == number)
    }

    pub fn entries(&self, places: &[usize]) -> Vec<&ChallengeRecord> {
        places.iter().map(|&place| &self.field[place].entry).collect()
    }

    pub fn has_hidden_source(&self, table: &[usize]) -> bool {
        table.iter().any(|&place| self.field[place].hidden)
    }

    /// The battle at a table, unless one of its sources is hidden.
    pub fn bout(&mut self, table: &[usize], seed: u64) -> Result<Option<Bout>> {
        if self.has_hidden_source(table) {
            return Ok(None);
        }
        let mut entrants = Vec::new();
        for &place in table {
            if self.entrants[place].is_none() {
                self.entrants[place] = Some(program::restore(&self.field[place], &self.terms)?);
            }
            entrants.extend(self.entrants[place].clone());
        }
        Ok(Some(Bout { entrants, settings: self.terms.settings.0.clone(), seed }))
    }
}
