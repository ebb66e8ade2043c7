//! Tiles or HashLife on the plane, whichever is getting further for its work.
//!
//! They take turns on one pattern, and both make real progress. Tiles run for a budget, which doubles each round, and
//! give their price for a generation. HashLife then starts with some credit, earns that price for each generation and
//! pays for its work. Once it is in debt, tiles quote a new price and take over if that is clearly better.
//! Work is counted and not timed, so a run always goes the same way.

use super::hashlife::HashLife;
use super::interface::Engine;
use super::tiles::Tiles;
use crate::rule::Phases;
use crate::{Cells, EngineKind, LifeError};

/// Work is in strides of one tile, each about a tenth of a microsecond.
const FIRST_BUDGET: u64 = 512;
/// A budget that is never used up.
const UNLIMITED: u64 = u64::MAX;
/// The least credit, for each tile, that makes a trial of HashLife worth its conversions.
const TRIAL_PER_TILE: f64 = 16.0;
/// The share of the work that may be risked on finding out whether the other engine is better.
const TRIAL_SHARE: f64 = 1.0 / 8.0;
/// The same for a rule that is looked up. That is most of either engine's work, so HashLife seldom loses by much.
const LOOKUP_TRIAL_SHARE: f64 = 1.0;
/// Enough for tiles at rest to fall asleep.
const QUOTE_GENERATIONS: u128 = 24;
/// HashLife learns as it goes, so it keeps its turn until it costs this many times what tiles do.
const TOLERATED_COST_RATIO: f64 = 1.5;
/// The bytes that a quote may always take.
const LEAST_QUOTE_BYTES: usize = 1 << 20;
/// About what a block of 8 × 8 takes in a crowded tile.
const BYTES_PER_BLOCK: usize = 32;

enum Turn {
    /// The turn lasts until the engine's work is `until`.
    Tiles { engine: Tiles, until: u64 },
    /// `price` is what tiles last asked for a generation, and `cost` what HashLife last spent on one.
    HashLife { engine: HashLife, credit: f64, price: f64, cost: f64 },
}

impl Turn {
    fn hashlife(engine: HashLife, credit: f64, price: f64) -> Self {
        Self::HashLife { engine, credit, price, cost: 0.0 }
    }
}

pub(super) struct Adaptive {
    /// As they stand at the present generation.
    phases: Phases,
    memory_limit: usize,
    turn: Turn,
    budget: u64,
    trial_share: f64,
}

impl Adaptive {
    pub fn new(cells: &Cells, phases: Phases, memory_limit: usize) -> Result<Self, LifeError> {
        let budget = FIRST_BUDGET.max(cells.nodes.len() as u64 / 2);
        let turn = match tiled(cells, phases, memory_limit, 4 * budget) {
            Some(engine) => Turn::Tiles { engine, until: budget },
            None => Turn::hashlife(HashLife::new(cells, phases, memory_limit)?, budget as f64, 0.0),
        };
        let trial_share = if phases.0[0].is_totalistic() { TRIAL_SHARE } else { LOOKUP_TRIAL_SHARE };
        Ok(Self { phases, memory_limit, turn, budget, trial_share })
    }

    fn engine(&self) -> &dyn Engine {
        match &self.turn {
            Turn::Tiles { engine, .. } => engine,
            Turn::HashLife { engine, .. } => engine,
        }
    }

    /// Runs some of the generations that are `left`, or ends a turn that is over.
    fn take_turn(&mut self, left: &mut u128) -> Result<(), LifeError> {
        let left_before = *left;
        let outcome = match &mut self.turn {
            Turn::Tiles { engine, until } if engine.work() >= *until => return self.try_hashlife(*left),
            Turn::HashLife { credit, .. } if *credit < 0.0 => return self.try_tiles(*left),
            Turn::Tiles { engine, until } => engine.run(left, *until),
            Turn::HashLife { engine, credit, price, cost } => {
                let before = engine.work();
                engine.run_stride(*left).map(|generations| {
                    *left -= generations;
                    *cost = (engine.work() - before) as f64 / generations as f64;
                    // Old savings must not pay for ever for a pattern that has turned chaotic.
                    let most = credit.max(engine.work() as f64);
                    *credit = most.min(*credit + generations as f64 * (*price - *cost));
                })
            }
        };
        self.phases = self.phases.after(left_before - *left);
        match outcome {
            Err(error @ LifeError::OutOfMemory { .. }) => self.switch_for_memory().ok_or(error),
            outcome => outcome,
        }
    }

    fn try_hashlife(&mut self, left: u128) -> Result<(), LifeError> {
        let Turn::Tiles { engine, until } = &mut self.turn else { return Ok(()) };
        // Calls that are each short, as a window's are, get their trial as the budget grows.
        let price = engine.cost_per_generation(left);
        let credit = self.trial_share * (left as f64 * price).max(self.budget as f64);
        self.budget = self.budget.saturating_mul(2);
        *until = engine.work().saturating_add(self.budget);
        if credit >= TRIAL_PER_TILE * engine.len() as f64
            && let Ok(engine) = HashLife::new(&engine.cells()?, self.phases, self.memory_limit)
        {
            self.turn = Turn::hashlife(engine, credit, price);
        }
        Ok(())
    }

    fn try_tiles(&mut self, left: u128) -> Result<(), LifeError> {
        let Turn::HashLife { engine, credit, price, cost } = &mut self.turn else { return Ok(()) };
        self.budget = self.budget.max(engine.work());
        *credit = self.budget as f64;
        // Tiles that would dwarf the tree are mostly copies of each other, which is HashLife's strength.
        let room = (engine.memory() / 8).max(LEAST_QUOTE_BYTES).min(self.memory_limit);
        let most_blocks = ((TRIAL_SHARE * *credit) as u64).min((room / BYTES_PER_BLOCK) as u64);
        // Counting is cheaper than copying, and few patterns average more live cells than this in a block.
        if engine.population() > 24 * u128::from(most_blocks) {
            return Ok(());
        }
        let cells = engine.cells()?;
        let Some(mut quote) = tiled(&cells, self.phases, room, most_blocks) else { return Ok(()) };
        if quote.advance(QUOTE_GENERATIONS).is_ok() {
            *price = quote.cost_per_generation(left);
            drop(quote);
            if *cost > TOLERATED_COST_RATIO * *price
                && let Some(engine) = tiled(&cells, self.phases, self.memory_limit, most_blocks)
            {
                self.budget = self.budget.saturating_mul(4);
                self.turn = Turn::Tiles { engine, until: self.budget };
            }
        }
        Ok(())
    }

    /// Changes engine for good, because this one has run out of memory. That is tried only once.
    fn switch_for_memory(&mut self) -> Option<()> {
        if std::mem::replace(&mut self.budget, UNLIMITED) == UNLIMITED {
            return None;
        }
        let cells = self.engine().cells().ok()?;
        let phases = self.phases;
        let limit = self.memory_limit;
        self.turn = match self.turn {
            Turn::Tiles { .. } => Turn::hashlife(HashLife::new(&cells, phases, limit).ok()?, f64::INFINITY, 0.0),
            Turn::HashLife { .. } => Turn::Tiles { engine: Tiles::new(&cells, phases, limit).ok()?, until: UNLIMITED },
        };
        Some(())
    }
}

/// `None` if the cells would not fit in tiles, or fill too many blocks of 8 × 8.
fn tiled(cells: &Cells, phases: Phases, memory_limit: usize, most_blocks: u64) -> Option<Tiles> {
    (cells.count_blocks() <= most_blocks).then(|| Tiles::new(cells, phases, memory_limit).ok())?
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
