//! Breeding warriors.
//!
//! A generation is a function of the one before it: each of its tasks draws from a stream keyed by the seed, the
//! generation and the task's number. So neither the number of cores nor a pause between generations changes a run.

mod archive;
mod chance;
mod folder;
#[cfg(any(test, fuzzing))]
mod fuzzing;
mod genome;
mod invent;
mod race;
mod rehearsal;
mod source;
mod state;
#[cfg(test)]
mod tests;
mod vary;

use anyhow::{Result, bail, ensure};
use corelife_vm::{Battle, Program, Settings};

pub(crate) use archive::Elite;
use chance::Chance;
pub(crate) use folder::Folder;
#[cfg(any(test, fuzzing))]
pub(crate) use fuzzing::resume_briefly;
use genome::Genome;
use invent::Workshop;
use race::{Stopped, Track};
use rehearsal::{Rehearsal, Style};
pub(crate) use state::Plan;
use state::{MAX_PROGRAMS, Recipe, State};

use super::{Record, Workers};
use crate::text::listed;

/// In these first generations, a run with no ancestors only tries random programs.
const RANDOM_GENERATIONS: u32 = 8;
/// How often a task tries for a new program that lives when alone.
const ATTEMPTS: usize = 20;
/// In each generation, the least tested of this many of the best elites fight another lap.
const WATCHED_ELITES: usize = 8;
const RETESTS: usize = 3;

/// The kinds of work that have random streams of their own.
#[derive(Clone, Copy)]
enum Stage {
    Breed,
    Retest,
    MeetQueen,
    Examine,
}

/// A run of the evolver.
pub(crate) struct Evolution {
    settings: Settings,
    state: State,
}

impl Evolution {
    /// Begins a run, or takes up a saved one if it has the same plan.
    pub fn new(plan: &Plan, saved: Option<State>) -> Result<Self> {
        plan.settings.check(2)?;
        let most = plan.opponents.len().max(plan.ancestors.len());
        ensure!(most <= MAX_PROGRAMS, "a run takes at most {MAX_PROGRAMS} opponents, and as many --from, not {most}");
        let recipe = Recipe::of(plan);
        let state = saved.unwrap_or_else(|| State::new(recipe.clone()));
        let differences = state.recipe.differences(&recipe);
        if !differences.is_empty() {
            bail!("the run saved there has {}; repeat its arguments, or choose another folder", listed(&differences));
        }
        Ok(Self { settings: plan.settings.clone(), state })
    }

    pub fn generation(&self) -> u32 {
        self.state.generation
    }

    pub fn battles(&self) -> u64 {
        self.state.battles
    }

    /// The best of each style, from the champion down.
    pub fn leaders(&self) -> Vec<&Elite> {
        self.state.archive.leaders()
    }

    /// Breeds one generation. If `should_stop` comes true first, nothing changes.
    pub fn advance(&mut self, workers: &Workers, should_stop: &(dyn Fn() -> bool + Sync)) -> Result<()> {
        let mut next = Generation { settings: &self.settings, workers, should_stop, state: self.state.clone() };
        match next.crown().and_then(|()| next.breed()).and_then(|()| next.retest()) {
            Ok(()) => self.state = next.state,
            Err(error) if error.is::<Stopped>() => return Ok(()),
            Err(error) => return Err(error),
        }
        self.state.generation += 1;
        Ok(())
    }

    /// The first of a row of seeds that breeding never uses.
    pub fn fresh_seed(&self) -> u64 {
        Chance::keyed(&[self.state.seed(), Stage::Examine as u64]).fresh_seed()
    }

    /// A match on fresh seeds. `on_battle` is called after each round.
    pub fn examine(&self, pair: [&Program; 2], rounds: u32, workers: &Workers, on_battle: impl Fn()) -> Result<Record> {
        let (mut record, seed) = (Record::default(), self.fresh_seed());
        let fight = |round| Battle::new(&pair, &self.settings, seed + round).map(|mut battle| battle.run());
        workers.in_order(rounds.into(), fight, |outcome| {
            record.count(&outcome?, 0);
            on_battle();
            Ok(())
        })?;
        Ok(record)
    }
}

/// A generation in the making.
struct Generation<'a> {
    settings: &'a Settings,
    workers: &'a Workers,
    should_stop: &'a (dyn Fn() -> bool + Sync),
    state: State,
}

impl Generation<'_> {
    fn run_tasks<T: Send>(
        &mut self,
        stage: Stage,
        count: usize,
        task: impl Fn(&State, &mut Track, usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let Self { settings, should_stop, ref state, .. } = *self;
        let opponents: Vec<_> = state.recipe.opponents.iter().chain(&state.queens).map(|one| &one.program).collect();
        let work = |index| {
            let chance = Chance::keyed(&[state.seed(), stage as u64, state.generation.into(), index]);
            let mut track = Track { opponents: &opponents, settings, should_stop, chance, battles: 0 };
            (task(state, &mut track, index as usize), track.battles)
        };
        let (mut results, mut fought) = (Vec::new(), 0);
        self.workers.in_order(count as u64, work, |(result, battles)| {
            fought += battles;
            results.push(result?);
            Ok(())
        })?;
        self.state.battles = self.state.battles.saturating_add(fought);
        Ok(results)
    }

    /// When its time has come, the champion joins the opponents, and every elite is measured against it.
    fn crown(&mut self) -> Result<()> {
        let State { recipe, generation, archive, queens, .. } = &mut self.state;
        let is_due =
            queens.len() < MAX_PROGRAMS && recipe.red_queen.is_some_and(|period| generation.is_multiple_of(period));
        let Some(champion) = archive.0.first().filter(|best| is_due && !queens.contains(&best.listing)) else {
            return Ok(());
        };
        queens.push(champion.listing.clone());
        let count = archive.0.len();
        let tallies =
            self.run_tasks(Stage::MeetQueen, count, |state, track, at| track.meet_newest(&state.archive.0[at]))?;
        self.state.archive.0.iter_mut().zip(tallies).for_each(|(elite, tallies)| elite.tallies = tallies);
        self.state.archive.admit([]);
        Ok(())
    }

    fn breed(&mut self) -> Result<()> {
        let ancestors = if self.state.generation == 0 { self.state.recipe.ancestors.len() } else { 0 };
        let count = ancestors + self.state.recipe.brood as usize;
        let finishers = self.run_tasks(Stage::Breed, count, |state, track, index| {
            let candidate = if index < ancestors {
                let program = &state.recipe.ancestors[index].program;
                Some((program.clone(), Rehearsal::of(program, track.settings).style))
            } else {
                (0..ATTEMPTS).find_map(|_| conceive(state, track.settings, &mut track.chance))
            };
            candidate.map_or(Ok(None), |(program, style)| track.race(program, style, &state.archive))
        })?;
        self.state.archive.admit(finishers.into_iter().flatten());
        Ok(())
    }

    /// Gives more battles to the elites whose rank owes the most to luck.
    fn retest(&mut self) -> Result<()> {
        let elites = &self.state.archive.0;
        let mut chosen: Vec<usize> = (0..elites.len().min(WATCHED_ELITES)).collect();
        chosen.sort_by_key(|&rank| elites[rank].battles().saturating_mul(rank as u64 + 2));
        chosen.truncate(RETESTS);
        if elites.len() > WATCHED_ELITES {
            chosen.push(WATCHED_ELITES + self.state.generation as usize % (elites.len() - WATCHED_ELITES));
        }
        let retest = |state: &State, track: &mut Track, at: usize| track.retest(&state.archive.0[chosen[at]]);
        let tallies = self.run_tasks(Stage::Retest, chosen.len(), retest)?;
        for (&rank, tallies) in chosen.iter().zip(tallies) {
            self.state.archive.0[rank].tallies = tallies;
        }
        self.state.archive.admit([]);
        Ok(())
    }
}

/// A random program or a child, unless it is malformed, known already or dies when alone. Its dead cells go before
/// it first fights, so the program that is scored is the very one that is written out.
fn conceive(state: &State, settings: &Settings, chance: &mut Chance) -> Option<(Program, Style)> {
    let archive = &state.archive;
    let is_early = state.generation < RANDOM_GENERATIONS && state.recipe.ancestors.is_empty();
    let mut workshop = Workshop { genome: Genome::default(), chance, field: settings.size };
    if archive.0.is_empty() || is_early || workshop.chance.percent(10) {
        workshop.invent();
    } else {
        workshop.genome = Genome::of(archive.parent(workshop.chance).program());
        if workshop.chance.percent(20) {
            let mate = Genome::of(archive.parent(workshop.chance).program());
            workshop.cross(&mate);
        } else {
            workshop.mutate();
        }
        while workshop.genome.is_code(workshop.genome.start) && workshop.chance.percent(40) {
            workshop.mutate();
        }
    }
    let mut genome = workshop.genome;
    genome.settle();
    let draft = genome.program()?;
    let mut rehearsal = Some(Rehearsal::of(&draft, settings)).filter(|rehearsal| rehearsal.survived)?;
    rehearsal.prune(&mut genome);
    let program = genome.program().filter(|program| archive.0.iter().all(|elite| elite.program() != program))?;
    if program != draft {
        rehearsal = Rehearsal::of(&program, settings);
    }
    rehearsal.survived.then_some((program, rehearsal.style))
}
