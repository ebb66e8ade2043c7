//! One pattern's course through time, forwards and backwards. The engine works on another thread.

use std::time::Duration;

use anyhow::Result;
use corelife_life::{EngineKind, Options, Pattern};

use super::fate::{Fate, Inquiry};
use super::runner::{Moment, Runner};
use super::task::Task;
use super::timeline::Timeline;

/// Only the change-list engine knows ages, and past these limits it would hold the run back.
const MOST_AGED_CELLS: u128 = 50_000;
const LONGEST_AGED_JUMP: u128 = 2048;
/// The rest between two inquiries into the fate of a pattern that keeps changing.
const INQUIRY_REST: Duration = Duration::from_millis(500);

pub struct Run {
    /// The pattern that it began with.
    pub origin: Pattern,
    pub now: Moment,
    pub timeline: Timeline,
    pub engine: Option<EngineKind>,
    options: Options,
    goal: Option<u128>,
    runner: Option<Runner>,
    step: Task<(Runner, Moment)>,
    fate: Option<Fate>,
    inquiry: Task<Option<Fate>>,
    /// The latest generation that has been inquired into.
    inquired: Option<u128>,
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
            step: Task::idle(),
            fate: None,
            inquiry: Task::idle(),
            inquired: None,
            rest: Duration::ZERO,
        }
    }

    pub fn pattern(&self) -> Pattern {
        self.now.within(&self.origin)
    }

    pub fn fate(&self) -> Option<Fate> {
        self.fate.filter(|fate| fate.since <= self.now.generation && !self.origin.cells.is_empty())
    }

    /// The generation that is shown, or that will be once it has been worked out.
    pub fn destination(&self) -> u128 {
        self.goal.unwrap_or(self.now.generation)
    }

    pub fn is_travelling(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_travelling() || self.inquiry.is_busy() || self.is_uninquired()
    }

    fn is_uninquired(&self) -> bool {
        self.fate.is_none() && self.inquired < Some(self.now.generation)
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
        (self.goal, self.step) = (None, Task::idle());
    }

    pub fn show(&mut self, moment: Moment) {
        self.timeline.record(&moment);
        self.now = moment;
    }

    /// Collects finished work and starts more. After an error it stays at the last good generation.
    pub fn poll(&mut self, elapsed: Duration, wants_ages: bool) -> Result<()> {
        if let Some(result) = self.step.take() {
            let (mut runner, moment) = result.inspect_err(|_| self.halt())?;
            runner.census.drain(..).for_each(|(generation, population)| self.timeline.count(generation, population));
            (self.engine, self.runner) = (Some(runner.engine()), Some(runner));
            self.show(moment);
        }
        if let Some(goal) = self.goal.filter(|_| !self.step.is_busy()) {
            self.set_out(goal, wants_ages);
        }
        self.inquire(elapsed);
        Ok(())
    }

    fn set_out(&mut self, goal: u128, wants_ages: bool) {
        let start = self.timeline.before(goal).clone();
        if start.generation == goal {
            (self.now, self.goal) = (start, None);
            return;
        }
        let keeps_ages =
            wants_ages && start.cells.population() <= MOST_AGED_CELLS && goal - start.generation <= LONGEST_AGED_JUMP;
        let suits = |runner: &Runner| runner.generation() == start.generation && runner.keeps_ages == keeps_ages;
        let (runner, setting, options) = (self.runner.take().filter(suits), self.origin.clone(), self.options.clone());
        let goes_back = goal < self.now.generation;
        self.step = Task::start(move |interest| {
            let mut runner = runner.map_or_else(|| Runner::new(&setting, &start, &options, keeps_ages), Ok)?;
            // Going back must not show the replay from the checkpoint.
            if goes_back { runner.reach(goal, interest) } else { runner.approach(goal) }?;
            let moment = runner.moment()?;
            Ok((runner, moment))
        });
    }

    fn inquire(&mut self, elapsed: Duration) {
        if let Some(found) = self.inquiry.take() {
            // An inquiry runs ahead of the user, who is told of an engine's error on reaching it.
            (self.fate, self.rest) = (found.ok().flatten(), INQUIRY_REST);
        }
        self.rest = self.rest.saturating_sub(elapsed);
        if self.is_uninquired() && !self.inquiry.is_busy() && self.rest.is_zero() {
            let earlier = self.timeline.checkpoints().iter().filter(|moment| moment.generation < self.now.generation);
            let moments: Vec<Moment> = earlier.chain([&self.now]).cloned().collect();
            let (setting, options) = (self.origin.clone(), self.options.clone());
            self.inquired = Some(self.now.generation);
            self.inquiry =
                Task::start(move |interest| Inquiry { setting: &setting, options: &options, interest }.fate(&moments));
        }
    }
}
