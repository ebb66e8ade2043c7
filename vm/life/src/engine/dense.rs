//! A whole torus, bit-parallel.

use super::{Engine, EngineKind};
use crate::bit_grid::{BitGrid, set_bits};
use crate::cells::CellsBuilder;
use crate::kernel::{self, AnyRule, Conway, Scratch};
use crate::{Cells, LifeError, Rule, Space};

/// Runs shorter than this do not look for a cycle.
const WORTH_SEEKING_A_CYCLE: u128 = 4096;

/// The bytes that a torus takes: this generation, the next, and one to compare with.
pub(super) fn memory(space: Space) -> u128 {
    u128::from(space.height) * (3 * u128::from(space.width.div_ceil(64)) + 2) * 8
}

pub(super) struct Dense {
    rule: Rule,
    space: Space,
    grid: BitGrid,
    next: BitGrid,
    scratch: Scratch,
}

impl Dense {
    pub fn new(cells: &Cells, rule: Rule, space: Space, limit: usize) -> Result<Self, LifeError> {
        if memory(space) > limit as u128 {
            return Err(LifeError::OutOfMemory { engine: EngineKind::Dense, limit });
        }
        let (width, height) = (space.width as usize, space.height as usize);
        let (mut grid, (left, top)) = (BitGrid::new(width, height), space.top_left());
        cells.for_each_leaf(|x, y, bits| {
            let inside = |n: i64, side: usize| usize::try_from(n).ok().filter(|n| n + 8 <= side);
            if let Some((x, y)) = inside(x - left, width).zip(inside(y - top, height)) {
                return grid.add_block(x, y, bits);
            }
            for (x, y) in set_bits(bits).map(|bit| space.wrap(x + bit as i64 % 8, y + bit as i64 / 8)) {
                grid.set((x - left) as usize, (y - top) as usize, true);
            }
        });
        Ok(Self { rule, space, grid, next: BitGrid::new(width, height), scratch: Scratch::default() })
    }

    fn step(&mut self) {
        if self.rule == Rule::CONWAY {
            kernel::step(&self.grid, &mut self.next, Conway, &mut self.scratch);
        } else {
            kernel::step(&self.grid, &mut self.next, AnyRule::new(self.rule), &mut self.scratch);
        }
        std::mem::swap(&mut self.grid, &mut self.next);
    }

    /// Steps until a state comes round again, by Brent's method, and returns what is left after the whole cycles.
    fn skip_cycles(&mut self, mut generations: u128) -> u128 {
        let (mut landmark, mut since, mut patience) = (self.grid.clone(), 0, 64);
        while generations > 0 {
            self.step();
            (generations, since) = (generations - 1, since + 1);
            // Comparing costs about as much as stepping, and a multiple of the period serves as well as the period.
            if since % 16 == 0 && self.grid == landmark {
                return generations % since;
            }
            if since == patience {
                landmark.words.copy_from_slice(&self.grid.words);
                (since, patience) = (0, patience * 2);
            }
        }
        0
    }
}

impl Engine for Dense {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn advance(&mut self, generations: u128) -> Result<(), LifeError> {
        let rest = if generations < WORTH_SEEKING_A_CYCLE { generations } else { self.skip_cycles(generations) };
        (0..rest).for_each(|_| self.step());
        Ok(())
    }

    fn population(&self) -> u128 {
        self.grid.population().into()
    }

    fn cells(&self) -> Result<Cells, LifeError> {
        let mut builder = CellsBuilder::default();
        for strip in 0..self.grid.strips() {
            for (row, words) in (0..).zip(self.grid.strip(strip).chunks(8)) {
                builder.add_rows(strip as i64 * 8, row, words);
            }
        }
        let (left, top) = self.space.top_left();
        builder.finish()?.translated(left, top)
    }
}
