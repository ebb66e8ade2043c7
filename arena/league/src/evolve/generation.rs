//! One generation: the Red Queen's step, a brood and its race, and retests.
//!
//! A generation is a function of the one before it: each of its tasks draws from a stream keyed by the seed, the
//! generation and the task. So neither the number of cores nor a pause between generations changes a run.

use corelife_vm::{Program, Settings};
use pollster::FutureExt;

use super::archive::{Archive, Birth, Elite};
use super::breeder::Breeder;
use super::genome::Genome;
use super::listing::{Listing, MAX_PROGRAMS};
use super::solo_run::{SoloRun, Style};
use super::state::State;
use crate::search::{Candidate, Chance, Evaluator, Evidence, Marks};
use crate::workers::{FightError, Workers};

/// In these first generations, a run with no ancestors only tries random programs.
const RANDOM_GENERATIONS: u32 = 8;
/// How often a task tries for a new program that lives when alone.
const ATTEMPTS: usize = 20;
/// How often each elite meets a new queen, and how much more often the best few do.
const QUEEN_BATTLES: usize = 2;
const LEADERS_QUEEN_BATTLES: usize = 48;
const LEADERS: usize = 8;

/// The kinds of work that have random streams of their own.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    Conceive = 0,
    Fight = 1,
    FreshSeeds = 3,
    IdleTest = 4,
}

/// A program that has yet to fight.
struct Child {
    program: Program,
    style: Style,
    birth: Option<Birth>,
}

/// The state after one more generation, but for its history.
pub(super) fn next(state: &State, settings: &Settings, workers: &Workers) -> Result<State, FightError> {
    let State { recipe, generation, .. } = state;
    let mut archive = state.archive.clone();
    let mut queens = state.queens.clone();
    let is_due =
        queens.len() < MAX_PROGRAMS && recipe.red_queen.is_some_and(|period| generation.is_multiple_of(period));
    let new_queen = archive.0.first().filter(|best| is_due && !queens.contains(&best.listing));
    let has_new_queen = new_queen.is_some();
    queens.extend(new_queen.map(|champion| champion.listing.clone()));

    let mut evaluator = Evaluator {
        opponents: recipe.opponents.iter().chain(&queens).map(|opponent| &opponent.program).collect(),
        settings,
        melee: recipe.melee,
        fighter: workers,
        chance: Chance::keyed(&[state.seed(), Stream::Fight as u64, (*generation).into()]),
        battles: 0,
        most_battles: u64::MAX,
    };
    if has_new_queen {
        meet_newest_opponent(&mut archive, &mut evaluator)?;
    }
    admit(brood(state, settings, workers)?, &mut archive, &mut evaluator)?;
    retest(&mut archive, *generation, &mut evaluator)?;

    let battles = state.battles.saturating_add(evaluator.battles);
    Ok(State { generation: generation + 1, battles, queens, archive, ..State::new(recipe.clone()) })
}

fn meet_newest_opponent(archive: &mut Archive, evaluator: &mut Evaluator) -> Result<(), FightError> {
    let newest = evaluator.opponents.len() - 1;
    archive.0.iter_mut().for_each(|elite| elite.evidence.0.push(Marks::default()));
    let mut elites: Vec<_> = archive.0.iter_mut().map(Elite::candidate).collect();
    evaluator.fight(&mut elites, &[newest; QUEEN_BATTLES]).block_on()?;
    elites.truncate(LEADERS);
    evaluator.fight(&mut elites, &[newest; LEADERS_QUEEN_BATTLES]).block_on()?;
    archive.admit([]);
    Ok(())
}

/// A generation's new programs. The first has the ancestors too.
fn brood(state: &State, settings: &Settings, workers: &Workers) -> Result<Vec<Child>, FightError> {
    let ancestors = state.recipe.ancestors.iter().filter(|_| state.generation == 0);
    let given = |Listing { program, .. }: &Listing| Child {
        program: program.clone(),
        style: SoloRun::of(program, settings).style,
        birth: None,
    };
    let mut brood = Vec::from_iter(ancestors.map(given));
    let child = |index| {
        workers.check()?;
        let mut chance = Chance::keyed(&[state.seed(), Stream::Conceive as u64, state.generation.into(), index]);
        Ok((0..ATTEMPTS).find_map(|_| conceive(state, settings, &mut chance)))
    };
    workers.in_order(state.recipe.brood.into(), child, |child: Result<_, FightError>| {
        child.map(|child| brood.extend(child))
    })?;
    Ok(brood)
}

/// Screens and races a brood, and offers those that finish to the archive.
fn admit(brood: Vec<Child>, archive: &mut Archive, evaluator: &mut Evaluator) -> Result<(), FightError> {
    let mut evidence = vec![Evidence::none(evaluator.opponents.len()); brood.len()];
    let paces: Vec<_> = brood.iter().map(|child| archive.pace(child.style)).collect();
    let candidates =
        brood.iter().zip(&mut evidence).map(|(Child { program, .. }, evidence)| Candidate { program, evidence });
    let finishers = evaluator.screen(candidates.collect(), &paces).block_on()?.into_iter().map(|place| {
        let Child { program, style, birth } = &brood[place];
        Elite {
            style: *style,
            listing: Listing::new(program.clone()),
            evidence: evidence[place].clone(),
            birth: birth.clone(),
        }
    });
    let mut finishers: Vec<Elite> = finishers.collect();
    evaluator
        .race(finishers.iter_mut().map(Elite::candidate).collect(), archive.0.first().map(|best| &best.evidence))
        .block_on()?;
    archive.admit(finishers);
    Ok(())
}

/// More battles for the leaders, and a lap for one of the others in turn, so that luck wears off everywhere.
fn retest(archive: &mut Archive, generation: u32, evaluator: &mut Evaluator) -> Result<(), FightError> {
    evaluator.retest(archive.0.iter_mut().map(Elite::candidate).collect()).block_on()?;
    if let Some(place) = (generation as usize).checked_rem(archive.0.len()) {
        let lap = evaluator.lap();
        evaluator.fight(&mut [archive.0[place].candidate()], &lap).block_on()?;
    }
    archive.admit([]);
    Ok(())
}

/// A random program or a child, unless it is malformed, known already or dies when alone. Its dead cells go before
/// it first fights, so the program that is scored is the very one that is written out.
fn conceive(state: &State, settings: &Settings, chance: &mut Chance) -> Option<Child> {
    let archive = &state.archive;
    let is_early = state.generation < RANDOM_GENERATIONS && state.recipe.ancestors.is_empty();
    let mut breeder = Breeder { genome: Genome::default(), chance, settings };
    let mut birth = Birth { generation: state.generation + 1, parent: None, is_cross: false };
    if archive.0.is_empty() || is_early || breeder.chance.percent(10) {
        breeder.invent();
    } else {
        let parent = archive.parent(breeder.chance);
        breeder.genome = Genome::of(parent.program());
        birth.parent = Some(parent.listing.clone());
        birth.is_cross = breeder.chance.percent(20);
        if birth.is_cross {
            let mate = Genome::of(archive.parent(breeder.chance).program());
            breeder.cross(&mate);
        } else {
            breeder.mutate();
        }
        while breeder.genome.is_code(breeder.genome.start) && breeder.chance.percent(40) {
            breeder.mutate();
        }
    }
    let is_known = |program: &Program| archive.0.iter().any(|elite| elite.program() == program);
    let (program, style) = SoloRun::finish(breeder.genome, settings, is_known)?;
    Some(Child { program, style, birth: Some(birth) })
}
