//! Breeding warriors.
//!
//! A generation is a function of the one before it: each of its tasks draws from a stream keyed by the seed, the
//! generation and the task's number. So neither the number of cores nor a pause between generations changes a run.

mod archive;
mod breeder;
mod chance;
mod fuzzing;
mod genome;
mod listing;
mod race;
mod solo_run;
mod source;
mod state;
#[cfg(test)]
mod tests;
mod vary;

use corelife_vm::{Program, Settings, SetupError};

pub use archive::Elite;
use breeder::Breeder;
use chance::Chance;
pub use fuzzing::resume_briefly;
use genome::Genome;
use listing::MAX_PROGRAMS;
use race::Evaluator;
use solo_run::{SoloRun, Style};
pub use source::labelled_source;
use state::Recipe;
pub use state::{MAX_STATE_BYTES, Plan, State};

use crate::pairing::Match;
use crate::record::Record;
use crate::term::Term;
use crate::workers::{FightError, Workers};
use corelife_warriors::text::listed;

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

/// Why a run cannot begin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvolveError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("a run needs an opponent")]
    NoOpponent,
    #[error("a run takes at most {MAX_PROGRAMS} opponents, and as many warriors to start from, not {0}")]
    TooMany(usize),
    /// What the saved run has that the plan has not.
    #[error("the saved run has {}", listed(&.0.iter().map(Term::to_string).collect::<Vec<_>>()))]
    OtherPlan(Vec<Term>),
}

/// A run of the evolver.
#[derive(Debug)]
pub struct Evolution {
    settings: Settings,
    state: State,
}

impl Evolution {
    /// Begins a run, or takes up a saved one if it has the same plan.
    pub fn new(plan: &Plan, saved: Option<State>) -> Result<Self, EvolveError> {
        plan.settings.check(2)?;
        let most = plan.opponents.len().max(plan.ancestors.len());
        if plan.opponents.is_empty() {
            return Err(EvolveError::NoOpponent);
        } else if most > MAX_PROGRAMS {
            return Err(EvolveError::TooMany(most));
        }
        let recipe = Recipe::of(plan);
        let state = saved.unwrap_or_else(|| State::new(recipe.clone()));
        let differences = state.recipe.differences(&recipe);
        if !differences.is_empty() {
            return Err(EvolveError::OtherPlan(differences));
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
    pub fn advance(&mut self, workers: &Workers, should_stop: &(dyn Fn() -> bool + Sync)) -> Result<(), FightError> {
        let mut next = Generation { settings: &self.settings, workers, should_stop, state: self.state.clone() };
        match next.crown().and_then(|()| next.breed()).and_then(|()| next.retest()) {
            Ok(()) => self.state = next.state,
            Err(FightError::Stopped) => return Ok(()),
            Err(error) => return Err(error),
        }
        self.state.generation += 1;
        Ok(())
    }

    /// The first of a row of seeds that breeding never uses.
    pub fn fresh_seed(&self) -> u64 {
        Chance::keyed(&[self.state.seed(), Stage::Examine as u64]).fresh_seed()
    }

    /// A program's record against each opponent, on fresh seeds and from the first seat.
    pub fn examine(
        &self,
        program: &Program,
        opponents: &[&Program],
        rounds: u32,
        workers: &Workers,
    ) -> Result<Vec<Record>, FightError> {
        let pairs: Vec<_> = opponents.iter().map(|&opponent| [program, opponent]).collect();
        let mut records = vec![Record::default(); pairs.len()];
        let terms = Match::new(self.settings.clone(), self.fresh_seed(), rounds.into());
        terms.fight_seated(&pairs, &vec![0; pairs.len()], workers, |pair, outcome| records[pair].count(&outcome, 0))?;
        Ok(records)
    }

    /// All that is needed to take the run up again.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The champions that have joined the opponents, oldest first.
    pub fn queens(&self) -> impl Iterator<Item = &Program> {
        self.state.queens.iter().map(|queen| &queen.program)
    }
}

/// A generation in the making.
struct Generation<'a> {
    settings: &'a Settings,
    workers: &'a Workers<'a>,
    should_stop: &'a (dyn Fn() -> bool + Sync),
    state: State,
}

impl Generation<'_> {
    fn run_tasks<T: Send>(
        &mut self,
        stage: Stage,
        count: usize,
        task: impl Fn(&State, &mut Evaluator, usize) -> Result<T, FightError> + Sync,
    ) -> Result<Vec<T>, FightError> {
        let Self { settings, should_stop, ref state, .. } = *self;
        let opponents: Vec<_> = state.recipe.opponents.iter().chain(&state.queens).map(|one| &one.program).collect();
        let work = |index| {
            let chance = Chance::keyed(&[state.seed(), stage as u64, state.generation.into(), index]);
            let mut evaluator = Evaluator { opponents: &opponents, settings, should_stop, chance, battles: 0 };
            (task(state, &mut evaluator, index as usize), evaluator.battles)
        };
        let (mut results, mut fought) = (Vec::new(), 0);
        self.workers.in_order(count as u64, work, |(result, battles)| {
            fought += battles;
            results.push(result?);
            Ok::<_, FightError>(())
        })?;
        self.state.battles = self.state.battles.saturating_add(fought);
        Ok(results)
    }

    /// When its time has come, the champion joins the opponents, and every elite is measured against it.
    fn crown(&mut self) -> Result<(), FightError> {
        let State { recipe, generation, archive, queens, .. } = &mut self.state;
        let is_due =
            queens.len() < MAX_PROGRAMS && recipe.red_queen.is_some_and(|period| generation.is_multiple_of(period));
        let Some(champion) = archive.0.first().filter(|best| is_due && !queens.contains(&best.listing)) else {
            return Ok(());
        };
        queens.push(champion.listing.clone());
        let count = archive.0.len();
        let tallies = self
            .run_tasks(Stage::MeetQueen, count, |state, evaluator, at| evaluator.meet_newest(&state.archive.0[at]))?;
        self.state.archive.0.iter_mut().zip(tallies).for_each(|(elite, tallies)| elite.tallies = tallies);
        self.state.archive.admit([]);
        Ok(())
    }

    fn breed(&mut self) -> Result<(), FightError> {
        let ancestors = if self.state.generation == 0 { self.state.recipe.ancestors.len() } else { 0 };
        let count = ancestors + self.state.recipe.brood as usize;
        let finishers = self.run_tasks(Stage::Breed, count, |state, evaluator, index| {
            let candidate = if index < ancestors {
                let program = &state.recipe.ancestors[index].program;
                Some((program.clone(), SoloRun::of(program, evaluator.settings).style))
            } else {
                (0..ATTEMPTS).find_map(|_| conceive(state, evaluator.settings, &mut evaluator.chance))
            };
            candidate.map_or(Ok(None), |(program, style)| evaluator.race(program, style, &state.archive))
        })?;
        self.state.archive.admit(finishers.into_iter().flatten());
        Ok(())
    }

    /// Gives more battles to the elites whose rank owes the most to luck.
    fn retest(&mut self) -> Result<(), FightError> {
        let elites = &self.state.archive.0;
        let mut chosen: Vec<usize> = (0..elites.len().min(WATCHED_ELITES)).collect();
        chosen.sort_by_key(|&rank| elites[rank].battles().saturating_mul(rank as u64 + 2));
        chosen.truncate(RETESTS);
        if elites.len() > WATCHED_ELITES {
            chosen.push(WATCHED_ELITES + self.state.generation as usize % (elites.len() - WATCHED_ELITES));
        }
        let retest =
            |state: &State, evaluator: &mut Evaluator, at: usize| evaluator.retest(&state.archive.0[chosen[at]]);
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
    let mut breeder = Breeder { genome: Genome::default(), chance, field: settings.size };
    if archive.0.is_empty() || is_early || breeder.chance.percent(10) {
        breeder.invent();
    } else {
        breeder.genome = Genome::of(archive.parent(breeder.chance).program());
        if breeder.chance.percent(20) {
            let mate = Genome::of(archive.parent(breeder.chance).program());
            breeder.cross(&mate);
        } else {
            breeder.mutate();
        }
        while breeder.genome.is_code(breeder.genome.start) && breeder.chance.percent(40) {
            breeder.mutate();
        }
    }
    let mut genome = breeder.genome;
    genome.settle();
    let draft = genome.program()?;
    let mut solo_run = Some(SoloRun::of(&draft, settings)).filter(|solo_run| solo_run.survived)?;
    solo_run.prune(&mut genome);
    let program = genome.program().filter(|program| archive.0.iter().all(|elite| elite.program() != program))?;
    if program != draft {
        solo_run = SoloRun::of(&program, settings);
    }
    solo_run.survived.then_some((program, solo_run.style))
}
