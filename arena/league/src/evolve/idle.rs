//! Dropping the cells that run, or are named, but change nothing.
//!
//! A program fights some battles, and then fights them again without a cell. The cell is idle if every one of them
//! ends as it did. Most cells show in the first battle that they are not, so each can be tried.

use corelife_vm::{Direction, Mnemonic, Operand, Outcome, Program, Settings};

use super::genome::{Action, Genome, Link, Place};
use crate::job::Job;
use crate::search::Chance;
use crate::workers::{FightError, Workers};

const BATTLES: usize = 64;
/// The battles are fought in slices that end here, until one differs.
const SLICES: [usize; 3] = [2, 8, BATTLES];
/// An idle cell often takes a square or two, and so an area may differ by one part in this many.
const AREA_PARTS: u32 = 50;

pub(super) struct IdleTest<'a> {
    settings: &'a Settings,
    workers: &'a Workers<'a>,
    tables: Vec<Table<'a>>,
}

struct Table<'a> {
    opponents: Vec<&'a Program>,
    /// That of the program which is tested.
    seat: usize,
    seed: u64,
}

impl<'a> IdleTest<'a> {
    /// Battles of `melee` warriors, which take the opponents in turn.
    pub fn new(
        mut opponents: Vec<&'a Program>,
        melee: usize,
        settings: &'a Settings,
        mut chance: Chance,
        workers: &'a Workers,
    ) -> Self {
        chance.shuffle(&mut opponents);
        let mut in_turn = opponents.into_iter().cycle();
        let table = |_| Table {
            opponents: in_turn.by_ref().take(melee - 1).collect(),
            seat: chance.below(melee),
            seed: chance.search_seed(),
        };
        Self { settings, workers, tables: (0..BATTLES).map(table).collect() }
    }

    /// The program without its idle cells. One that a thread must still pass through becomes a `nop`.
    pub fn tidy(&self, program: &Program) -> Result<Program, FightError> {
        let endings = self.fight(program, &self.tables)?;
        let mut genome = Genome::of(program);
        let mut best = program.clone();
        // Whole families go first, which saves battles. Data goes last, once the code that used it has.
        let families = genome.code().into_iter().map(|at| (at, genome.family(at)));
        let families = families.filter(|(at, family)| family.len() > 1 && family[0] == *at).map(|(_, family)| family);
        let singles = genome.code().into_iter().chain(genome.data()).map(|at| vec![at]);
        for cells in Vec::from_iter(families.chain(singles)) {
            for change in [removed, as_nops] {
                let trial = change(genome.clone(), &cells);
                let Some(candidate) = trial.program().filter(|candidate| *candidate != best) else { continue };
                if self.ends_alike(&candidate, &endings)? {
                    genome = trial;
                    best = candidate;
                }
            }
        }
        Ok(best)
    }

    fn ends_alike(&self, program: &Program, endings: &[Outcome]) -> Result<bool, FightError> {
        let mut start = 0;
        for end in SLICES {
            let outcomes = self.fight(program, &self.tables[start..end])?;
            if !outcomes.iter().zip(&endings[start..end]).all(|(outcome, ending)| is_alike(outcome, ending)) {
                return Ok(false);
            }
            start = end;
        }
        Ok(true)
    }

    fn fight(&self, program: &Program, tables: &[Table]) -> Result<Vec<Outcome>, FightError> {
        let job = |number: u64| {
            let Table { opponents, seat, seed } = &tables[number as usize];
            let mut programs = opponents.clone();
            programs.insert(*seat, program);
            Job { programs, settings: self.settings, seed: *seed }
        };
        let mut outcomes = Vec::new();
        let keep = |_, outcome| {
            outcomes.push(outcome);
            Ok::<_, FightError>(())
        };
        self.workers.fight_jobs(tables.len() as u64, job, |_, outcome| outcome, keep)?;
        Ok(outcomes)
    }
}

fn is_alike(a: &Outcome, b: &Outcome) -> bool {
    let exit = |outcome: &Outcome, seat: usize| outcome.warriors[seat].exit.map(|exit| exit.tick);
    (0..a.warriors.len()).all(|seat| {
        let [area, other] = [a, b].map(|outcome| outcome.warriors[seat].area);
        let is_close = area.abs_diff(other) <= area.max(other) / AREA_PARTS;
        is_close && exit(a, seat) == exit(b, seat) && a.place(seat) == b.place(seat)
    })
}

/// Without these cells, nor the flow into them.
fn removed(mut genome: Genome, cells: &[Place]) -> Genome {
    for &at in cells {
        genome.genes.remove(&at);
        for way in Direction::ALL {
            if let Some(neighbour) = genome.genes.get_mut(&at.towards(way)) {
                neighbour.flow = neighbour.flow.without(way.opposite());
            }
        }
    }
    genome
}

fn as_nops(mut genome: Genome, cells: &[Place]) -> Genome {
    for &at in cells {
        if genome.is_code(at) {
            genome.set(at, Action::unary(Mnemonic::Nop, Link::loose(Operand::value(0, 0))));
        }
    }
    genome
}
