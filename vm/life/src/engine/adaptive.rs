//! Tiles or HashLife on the plane, whichever is getting further for its work.
//!
//! They take turns on one pattern, and both make real progress. Tiles run for a budget, which doubles each round and
//! gives their price for a generation. HashLife then starts with some credit, earns that price for each generation,
//! pays for its work, and runs until it is in debt. Work is counted and not timed, so a run always goes the same way.

use super::hashlife::HashLife;
use super::tiles::{Tiles, count_blocks};
use super::{Engine, EngineKind};
use crate::{Cells, LifeError, Rule};

/// Work is in strides of one tile, each about a tenth of a microsecond.
const FIRST_BUDGET: u64 = 2048;
/// A budget that is never used up.
const FOR_GOOD: u64 = u64::MAX;
/// The least credit, for each tile, that makes a trial of HashLife worth its conversions.
const TRIAL_PER_TILE: f64 = 64.0;

enum Turn {
    Tiles { engine: Tiles, since: u64, generations: u128 },
    HashLife { engine: HashLife, credit: f64 },
}

pub(super) struct Adaptive {
    rule: Rule,
    memory_limit: usize,
    turn: Turn,
    budget: u64,
    /// The work of a generation, when tiles last ran.
    price: f64,
}

impl Adaptive {
    pub fn new(cells: &Cells, rule: Rule, memory_limit: usize) -> Result<Self, LifeError> {
        let budget = FIRST_BUDGET.max(4 * cells.nodes.all().len() as u64);
        let turn = match tiles_turn(cells, rule, memory_limit, budget) {
            Some(turn) => turn,
            None => Turn::HashLife { engine: HashLife::new(cells, rule, memory_limit)?, credit: budget as f64 },
        };
        Ok(Self { rule, memory_limit, turn, budget, price: 0.0 })
    }

    fn engine(&self) -> &dyn Engine {
        match &self.turn {
            Turn::Tiles { engine, .. } => engine,
            Turn::HashLife { engine, .. } => engine,
        }
    }

    /// Runs some of the generations that are `left`. A turn that is over ends first.
    fn take_turn(&mut self, left: &mut u128) -> Result<(), LifeError> {
        let asked = *left;
        let outcome = match &mut self.turn {
            Turn::Tiles { engine, since, generations } if engine.work() - *since >= self.budget => {
                self.price = (engine.work() - *since) as f64 / *generations as f64;
                (*since, *generations) = (engine.work(), 0);
                return self.try_hashlife(asked);
            }
            Turn::HashLife { credit, .. } if *credit < 0.0 => return self.try_tiles(),
            Turn::Tiles { engine, since, generations } => {
                let outcome = engine.run(left, since.saturating_add(self.budget));
                *generations += asked - *left;
                outcome
            }
            Turn::HashLife { engine, credit } => {
                let before = engine.work();
                engine.run_stride(asked).map(|generations| {
                    *left -= generations;
                    *credit += generations as f64 * self.price - (engine.work() - before) as f64;
                    // Old savings must not pay for ever for a pattern that has turned chaotic.
                    *credit = credit.min(4.0 * engine.work().max(self.budget) as f64);
                })
            }
        };
        match outcome {
            Err(error @ LifeError::OutOfMemory { .. }) => self.take_refuge().ok_or(error),
            outcome => outcome,
        }
    }

    fn try_hashlife(&mut self, left: u128) -> Result<(), LifeError> {
        let (budget, to_finish) = (self.budget as f64, left as f64 * self.price);
        self.budget = self.budget.saturating_mul(2);
        // A trial may waste a little of what tiles would still need. One that is too short to load the cells and
        // learn anything is not made. Calls that are each short, as a window's are, get theirs as the budget grows.
        let credit = (to_finish / 16.0).clamp(budget / 16.0, budget);
        let Turn::Tiles { engine, .. } = &self.turn else { return Ok(()) };
        if credit >= TRIAL_PER_TILE * engine.len() as f64
            && let Ok(engine) = HashLife::new(&engine.cells()?, self.rule, self.memory_limit)
        {
            self.turn = Turn::HashLife { engine, credit };
        }
        Ok(())
    }

    fn try_tiles(&mut self) -> Result<(), LifeError> {
        let Turn::HashLife { engine, credit } = &mut self.turn else { return Ok(()) };
        self.budget = self.budget.max(engine.work());
        *credit = self.budget as f64;
        if engine.population() / 64 <= self.budget.into()
            && let Some(turn) = tiles_turn(&engine.cells()?, self.rule, self.memory_limit, self.budget)
        {
            self.turn = turn;
        }
        Ok(())
    }

    /// Changes engine for good, because this one has run out of memory. That is tried only once.
    fn take_refuge(&mut self) -> Option<()> {
        if std::mem::replace(&mut self.budget, FOR_GOOD) == FOR_GOOD {
            return None;
        }
        let cells = self.engine().cells().ok()?;
        self.turn = match self.turn {
            Turn::Tiles { .. } => Turn::HashLife {
                engine: HashLife::new(&cells, self.rule, self.memory_limit).ok()?,
                credit: FOR_GOOD as f64,
            },
            Turn::HashLife { .. } => tiles_turn(&cells, self.rule, self.memory_limit, FOR_GOOD)?,
        };
        Some(())
    }
}

/// `None` if the cells would not fit in tiles, or are too many to lay out within the budget.
fn tiles_turn(cells: &Cells, rule: Rule, memory_limit: usize, budget: u64) -> Option<Turn> {
    let engine = (count_blocks(cells) <= budget / 2).then(|| Tiles::new(cells, rule, memory_limit).ok())??;
    Some(Turn::Tiles { engine, since: 0, generations: 0 })
}

impl Engine for Adaptive {
    fn kind(&self) -> EngineKind {
        self.engine().kind()
    }

    fn advance(&mut self, mut generations: u128) -> Result<(), LifeError> {
        while generations > 0 {
            self.take_turn(&mut generations)?;
        }
        Ok(())
    }

    fn population(&self) -> u128 {
        self.engine().population()
    }

    fn cells(&self) -> Result<Cells, LifeError> {
        self.engine().cells()
    }
}
