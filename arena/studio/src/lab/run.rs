//! One pattern's course through time, forwards and backwards. The engine works in the background.

use std::time::Duration;

use corelife_life::{Analyser, EngineKind, Fate, Options, Pattern};

use super::error::{LabError, Result};
use super::runner::{Moment, Runner};
use super::timeline::Timeline;
use crate::host::task::{Background, Task};

/// Past these limits, keeping ages would hold the run back.
const MOST_AGED_CELLS: u128 = 50_000;
const LONGEST_AGED_JUMP: u128 = 2048;
/// Periods are sought up to this, and for a large pattern up to `SEARCH_EFFORT` divided by its population.
const LONGEST_PERIOD: u128 = 1024;
const SEARCH_EFFORT: u128 = 1_000_000;
/// The rest between two searches for the fate of a pattern that keeps changing.
const REST_BETWEEN_SEARCHES: Duration = Duration::from_millis(500);

pub struct Run {
    /// The pattern that it began with.
    pub origin: Pattern,
    pub now: Moment,
    pub timeline: Timeline,
    pub engine: Option<EngineKind>,
    options: Options,
    goal: Option<u128>,
    runner: Option<Runner>,
    step: Task<Result<(Runner, Moment)>>,
    fate: Option<Fate>,
    search: Task<Result<Option<Fate>>>,
    /// The latest generation that has been searched.
    searched: Option<u128>,
    rest: Duration,
}

impl Run {
    pub fn new(origin: Pattern, options: &Options) -> Self {
        let now = Moment::of(&origin);
        Self {
            timeline: Timeline::new(now.clone()),
            origin,
            now,
            engine: None,
            options: options.clone(),
            goal: None,
            runner: None,
            step: Task::default(),
            fate: None,
            search: Task::default(),
            searched: None,
            rest: Duration::ZERO,
        }
    }

    pub fn pattern(&self) -> Pattern {
        self.now.within(&self.origin)
    }

    pub fn fate(&self) -> Option<Fate> {
        self.fate.filter(|fate| fate.from_generation <= self.now.generation && !self.origin.cells.is_empty())
    }

    /// The generation that is shown, or that will be once it has been worked out.
    pub fn destination(&self) -> u128 {
        self.goal.unwrap_or(self.now.generation)
    }

    pub fn is_seeking(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_seeking() || self.search.is_busy() || self.needs_search()
    }

    fn needs_search(&self) -> bool {
        self.fate.is_none() && self.searched < Some(self.now.generation)
    }

    pub fn seek(&mut self, generation: u128) {
        let goal = generation.max(self.origin.generation);
        if goal < self.destination() {
            self.halt();
        }
        self.goal = Some(goal);
    }

    /// Stays at the generation that is shown.
    pub fn halt(&mut self) {
        self.goal = None;
        self.step = Task::default();
    }

    pub fn show(&mut self, moment: Moment) {
        self.timeline.record(&moment);
        self.now = moment;
    }

    /// Collects finished work and starts more. After an error it stays at the last good generation.
    pub fn poll(&mut self, elapsed: Duration, wants_ages: bool, background: &dyn Background) -> Result<()> {
        if let Some(result) = self.step.take() {
            let (mut runner, moment) = result.map_err(LabError::from).flatten().inspect_err(|_| self.halt())?;
            runner.census.drain(..).for_each(|(generation, population)| self.timeline.count(generation, population));
            self.engine = Some(runner.engine());
            self.runner = Some(runner);
            self.show(moment);
        }
        if let Some(goal) = self.goal.filter(|_| !self.step.is_busy()) {
            self.start_step(goal, wants_ages, background);
        }
        self.seek_fate(elapsed, background);
        Ok(())
    }

    fn start_step(&mut self, goal: u128, wants_ages: bool, background: &dyn Background) {
        let start = self.timeline.before(goal).clone();
        if start.generation == goal {
            self.now = start;
            self.goal = None;
            return;
        }
        let keeps_ages =
            wants_ages && start.cells.population() <= MOST_AGED_CELLS && goal - start.generation <= LONGEST_AGED_JUMP;
        let suits = |runner: &Runner| runner.generation() == start.generation && runner.keeps_ages == keeps_ages;
        let runner = self.runner.take().filter(suits);
        let setting = self.origin.clone();
        let options = self.options.clone();
        let goes_back = goal < self.now.generation;
        let clock = background.clock();
        self.step = Task::start(background, async move {
            let mut runner = runner.map_or_else(|| Runner::new(&setting, &start, &options, keeps_ages, clock), Ok)?;
            // Going back must not show the replay from the checkpoint.
            if goes_back { runner.reach(goal).await } else { runner.approach(goal) }?;
            let moment = runner.moment()?;
            Ok((runner, moment))
        });
    }

    fn seek_fate(&mut self, elapsed: Duration, background: &dyn Background) {
        if let Some(found) = self.search.take() {
            // A search runs ahead of the user, who is told of an engine's error on reaching it.
            self.fate = found.ok().and_then(Result::ok).flatten();
            self.rest = REST_BETWEEN_SEARCHES;
        }
        self.rest = self.rest.saturating_sub(elapsed);
        if self.needs_search() && !self.search.is_busy() && self.rest.is_zero() {
            let earlier = self.timeline.checkpoints().iter().filter(|moment| moment.generation < self.now.generation);
            let moments: Vec<_> =
                earlier.chain([&self.now]).map(|moment| (moment.generation, moment.cells.clone())).collect();
            let longest = (SEARCH_EFFORT / self.now.cells.population().max(1)).min(LONGEST_PERIOD);
            let setting = self.origin.clone();
            let options = self.options.clone();
            let clock = background.clock();
            self.searched = Some(self.now.generation);
            self.search = Task::start(background, async move {
                let mut analyser = Analyser::new(&setting, &options).pausing_every(clock.slice, clock.now);
                Ok(if longest == 0 { None } else { analyser.fate_of_run(&moments, longest).await? })
            });
        }
    }
}
