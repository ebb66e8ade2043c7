//! The whole of a bounded grid, bit-parallel.

mod board;
mod border;
mod circuit;
mod grid;
mod slabs;

use self::board::Board;
use self::border::Border;
use self::grid::{Grid, GridBuilder};
use self::slabs::{STRIDE, Slab};
use super::interface::{Engine, PatchEngine};
use super::kernel::Stepper;
use crate::bits::{Patch, set_bits, transpose, transposed_block};
use crate::cells::CellsBuilder;
use crate::rule::Phases;
use crate::{Cells, EngineKind, LifeError, Options, Space};

/// Runs shorter than this do not look for a cycle.
const WORTH_SEEKING_A_CYCLE: u128 = 4096;

/// A word holds part of a column, so a grid that is wide and only a few rows high is stored on its side.
fn is_stored_transposed(Space { width, height, .. }: Space) -> bool {
    2 * Grid::bytes(height.into(), width.into()) < Grid::bytes(width.into(), height.into())
}

fn swapped_if<T>(is_swapped: bool, (a, b): (T, T)) -> (T, T) {
    if is_swapped { (b, a) } else { (a, b) }
}

/// The bytes that a grid takes on one thread: this generation, the next, one to compare with, and its border.
pub(super) fn memory(space: Space) -> u128 {
    let (width, height) = swapped_if(is_stored_transposed(space), (space.width.into(), space.height.into()));
    3 * Grid::bytes(width, height) + if space.is_plain_torus() { 0 } else { Border::bytes(width, height) }
}

pub(super) struct Dense {
    space: Space,
    is_transposed: bool,
    board: Board,
    most_threads: Option<usize>,
    /// Made when a run is first long enough for them.
    slabs: Option<Vec<Slab>>,
}

impl Dense {
    pub fn new(cells: &Cells, phases: Phases, space: Space, options: &Options) -> Result<Self, LifeError> {
        let limit = options.memory_limit;
        if memory(space) > limit as u128 {
            return Err(LifeError::OutOfMemory { engine: EngineKind::Dense, limit });
        }
        let is_transposed = is_stored_transposed(space);
        let (left, top) = space.top_left();
        let stored = |(x, y): (i64, i64)| swapped_if(is_transposed, (x - left, y - top));
        let (width, height) = swapped_if(is_transposed, (space.width as usize, space.height as usize));
        let mut builder = GridBuilder::new(width, height);
        let mut add = |place: (i64, i64), bits: u64| {
            let (x, y) = stored(place);
            builder.add_block(x as usize, y as usize, if is_transposed { transposed_block(bits) } else { bits });
        };
        cells.for_each_leaf(&mut |x, y, bits| {
            if space.contains(x, y) && space.contains(x + 7, y + 7) {
                add((x, y), bits);
            } else {
                set_bits(bits).for_each(|bit| add(space.wrap(x + bit as i64 % 8, y + bit as i64 / 8), 1));
            }
        });
        let grid = builder.finish();
        let source = |x, y| {
            let (x, y) = swapped_if(is_transposed, (x, y));
            space.cell_at(left + x, top + y).map(stored)
        };
        let border = if space.is_plain_torus() { Border::Torus } else { Border::linked(&grid, &source) };
        let stepper = Stepper::new(if is_transposed { phases.transposed() } else { phases });
        // Slabs and their margins take nearly as much again.
        let may_divide = space.is_plain_torus() && 2 * memory(space) <= limit as u128;
        let most_threads = if may_divide { options.threads } else { Some(1) };
        Ok(Self { space, is_transposed, board: Board::new(grid, border, stepper), most_threads, slabs: None })
    }

    fn run_stride(&mut self) {
        match &mut self.slabs.get_or_insert_with(|| slabs::divide(&self.board, self.most_threads))[..] {
            [] => self.board.run(STRIDE),
            slabs => slabs::run(&mut self.board, slabs),
        }
    }

    /// Runs until a state comes round again, by Brent's method, and returns the strides that are left after the whole
    /// cycles. It compares once in a stride, since a multiple of the period serves as well as the period.
    fn skip_cycles(&mut self, mut strides: u128) -> u128 {
        let mut earlier = Grid::new(self.board.grid.width, self.board.grid.height);
        let mut since = 0;
        let mut longest = 2;
        while strides > 0 {
            if since == 0 {
                earlier.copy_from(&self.board.grid);
            }
            self.run_stride();
            strides -= 1;
            since += 1;
            if self.board.grid.same_cells(&earlier) {
                return strides % since;
            }
            if since == longest {
                since = 0;
                longest *= 2;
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
        let strides = generations / u128::from(STRIDE);
        let strides = if generations < WORTH_SEEKING_A_CYCLE { strides } else { self.skip_cycles(strides) };
        (0..strides).for_each(|_| self.run_stride());
        self.board.run((generations % u128::from(STRIDE)) as u32);
        Ok(())
    }

    fn population(&self) -> u128 {
        self.board.grid.population().into()
    }

    fn cells(&self) -> Result<Cells, LifeError> {
        let mut builder = CellsBuilder::default();
        let (left, top) = self.space.top_left();
        self.for_each_patch(&mut |x, y, patch| {
            for (band, rows) in (0..).zip(patch.as_chunks().0) {
                builder.add_rows((x - left) / 8, (y - top) / 8 + band, *rows);
            }
        });
        builder.finish_at(left, top)
    }
}

impl PatchEngine for Dense {
    fn for_each_patch(&self, visit: &mut dyn FnMut(i64, i64, &Patch)) {
        let (left, top) = self.space.top_left();
        self.board.grid.for_each_patch(&mut |x, y, patch| {
            let (x, y) = swapped_if(self.is_transposed, (x, y));
            let mut patch = *patch;
            if self.is_transposed {
                transpose(&mut patch);
            }
            visit(left + x as i64, top + y as i64, &patch);
        });
    }
}
