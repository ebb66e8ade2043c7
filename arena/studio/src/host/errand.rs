//! Work that carries all that it needs, so that a thread can do it, or a web worker that gets it as JSON.

use std::error::Error;
use std::num::NonZeroUsize;

use corelife_league::score::Loss;
use corelife_league::{FightError, Job, StoredSettings, Workers};
use corelife_vm::{Program, Settings};
use corelife_warriors::Entrant;
use serde::{Deserialize, Serialize};

use super::packed::{PackedOutcome, PackedProgram, pack_point, unpack_point};
use crate::battle::losses::{Detail, Why, examine};
use crate::link::SharedWarrior;

#[derive(Serialize, Deserialize)]
pub struct Errand {
    settings: StoredSettings,
    origins: Vec<[u16; 2]>,
    work: Work,
}

#[derive(Serialize, Deserialize)]
enum Work {
    /// Each battle is its programs, by their places in `programs`, and its seed.
    Fight { programs: Vec<PackedProgram>, battles: Vec<(Vec<usize>, u64)> },
    /// A cause names a cell of the source, so these go as text.
    Examine { warrior: SharedWarrior, opponents: Vec<SharedWarrior>, losses: Vec<Loss>, detail: Detail },
}

/// What an errand found. It fills in only what it was sent for.
#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    pub(super) outcomes: Vec<PackedOutcome>,
    pub(super) whys: Vec<Why>,
}

/// What comes back from an errand. A failure is in words.
pub type Answer = Result<Findings, String>;

impl Errand {
    fn new(settings: &Settings, work: Work) -> Self {
        Self { settings: settings.into(), origins: settings.origins.iter().copied().map(pack_point).collect(), work }
    }

    /// To fight some jobs, at least one, which have the same settings.
    pub fn fight<'a>(jobs: &[Job<'a>]) -> Self {
        let mut programs = Vec::<&Program>::new();
        let mut place = |program: &'a Program| {
            programs.iter().position(|&known| std::ptr::eq(known, program)).unwrap_or_else(|| {
                programs.push(program);
                programs.len() - 1
            })
        };
        let battles =
            jobs.iter().map(|job| (job.programs.iter().copied().map(&mut place).collect(), job.seed)).collect();
        let programs = programs.into_iter().map(PackedProgram::of).collect();
        Self::new(jobs[0].settings, Work::Fight { programs, battles })
    }

    /// To find why a scored warrior lost these battles.
    pub(super) fn examine(
        losses: Vec<Loss>,
        detail: Detail,
        warrior: &Entrant,
        opponents: &[Entrant],
        settings: &Settings,
    ) -> Self {
        let opponents = opponents.iter().map(SharedWarrior::from).collect();
        Self::new(settings, Work::Examine { warrior: warrior.into(), opponents, losses, detail })
    }

    /// Does the work on this thread. It gives up soon after `should_stop` comes true.
    pub fn run(self, should_stop: &(dyn Fn() -> bool + Sync)) -> Answer {
        let mut settings = self.settings.0;
        settings.origins = self.origins.into_iter().map(unpack_point).collect();
        let workers = Workers::new(Some(NonZeroUsize::MIN)).stopping_when(should_stop);
        self.work.run(&settings, &workers).map_err(|error| error.to_string())
    }
}

impl Work {
    fn run(self, settings: &Settings, workers: &Workers) -> Result<Findings, Box<dyn Error>> {
        let mut findings = Findings::default();
        match self {
            Self::Fight { programs, battles } => {
                let programs = Vec::from_iter(programs.iter().map(PackedProgram::unpack));
                let job = |number: u64| {
                    let (seats, seed) = &battles[number as usize];
                    Job { programs: seats.iter().map(|&place| &programs[place]).collect(), settings, seed: *seed }
                };
                let keep = |_, outcome| {
                    findings.outcomes.push(PackedOutcome::of(outcome));
                    Ok::<_, FightError>(())
                };
                workers.fight_jobs(battles.len() as u64, job, |_, outcome| outcome, keep)?;
            }
            Self::Examine { warrior, opponents, losses, detail } => {
                let assemble = |warrior: &SharedWarrior| warrior.to_source().into_entrant_for(settings, &[]);
                let opponents = opponents.iter().map(assemble).collect::<Result<Vec<_>, _>>()?;
                findings.whys = examine(&losses, detail, &assemble(&warrior)?, &opponents, settings, workers)?;
            }
        }
        Ok(findings)
    }
}
