//! Runs a pattern in leaps that each take a moment, whatever the engine and the pattern.

use std::collections::HashMap;
use std::sync::Arc;

use corelife_life::{Cells, EngineKind, Options, Pattern, Universe};

use super::error::Result;
use crate::host::task::{Clock, pause};

/// For how many generations each live cell has lived.
type Ages = Arc<HashMap<(i64, i64), u32>>;

/// The cells at one generation.
#[derive(Clone, Default)]
pub struct Moment {
    pub generation: u128,
    pub cells: Cells,
    pub ages: Option<Ages>,
}

impl Moment {
    pub fn of(pattern: &Pattern) -> Self {
        Self { generation: pattern.generation, cells: pattern.cells.clone(), ages: None }
    }

    /// These cells under the rule and the name of `setting`.
    pub fn within(&self, setting: &Pattern) -> Pattern {
        let mut pattern = setting.clone();
        pattern.cells = self.cells.clone();
        pattern.generation = self.generation;
        pattern
    }

    pub fn age(&self, x: i64, y: i64) -> u32 {
        self.ages.as_ref().and_then(|ages| ages.get(&(x, y))).copied().unwrap_or(0)
    }

    pub fn memory(&self) -> usize {
        self.cells.memory() + self.ages.as_ref().map_or(0, |ages| ages.capacity() * size_of::<((i64, i64), u32)>())
    }
}

pub struct Runner {
    universe: Universe,
    start: Moment,
    clock: Clock,
    pub keeps_ages: bool,
    /// The most generations to run without looking up.
    leap: u128,
    /// The generation and the population after each leap, until they are collected.
    pub census: Vec<(u128, u128)>,
}

impl Runner {
    pub fn new(setting: &Pattern, start: &Moment, options: &Options, keeps_ages: bool, clock: Clock) -> Result<Self> {
        let mut options = options.clone();
        if keeps_ages {
            options.engine = Some(EngineKind::ChangeList);
        }
        Ok(Self {
            universe: Universe::new(&start.within(setting), &options)?,
            start: start.clone(),
            clock,
            keeps_ages,
            leap: 1,
            census: Vec::new(),
        })
    }

    pub fn generation(&self) -> u128 {
        self.universe.generation()
    }

    pub fn engine(&self) -> EngineKind {
        self.universe.engine()
    }

    pub fn population(&self) -> u128 {
        self.universe.population()
    }

    pub fn cells(&self) -> Result<Cells> {
        Ok(self.universe.cells()?)
    }

    /// Runs to `goal`, or as far towards it as one slice allows.
    pub fn approach(&mut self, goal: u128) -> Result<()> {
        let running = self.clock.stopwatch();
        let slice = self.clock.slice;
        while self.generation() < goal && running() < slice {
            let generations = self.leap.min(goal - self.generation());
            let leapt = self.clock.stopwatch();
            self.universe.advance(generations)?;
            self.census.push((self.generation(), self.population()));
            if leapt() > slice * 16 {
                self.leap = (self.leap / 2).max(1);
            } else if leapt() < slice * 4 && generations == self.leap && !self.keeps_ages {
                // The change list gains nothing from longer leaps, and short ones give the chart every generation.
                self.leap = self.leap.saturating_mul(2);
            }
        }
        Ok(())
    }

    pub async fn reach(&mut self, goal: u128) -> Result<()> {
        while self.generation() < goal {
            pause().await;
            self.approach(goal)?;
        }
        Ok(())
    }

    pub fn moment(&self) -> Result<Moment> {
        let generation = self.generation();
        let age = |(x, y, birth): (i64, i64, u128)| {
            let inherited = if birth == self.start.generation { self.start.age(x, y) } else { 0 };
            ((x, y), u32::try_from(generation - birth).unwrap_or(u32::MAX).saturating_add(inherited))
        };
        let births = self.keeps_ages.then(|| self.universe.births()).flatten();
        let ages = births.map(|births| Arc::new(births.into_iter().map(age).collect()));
        Ok(Moment { generation, cells: self.cells()?, ages })
    }
}
