//! A large torus on several threads.
//!
//! Each thread copies some columns, with a margin at each side, and runs them as a torus of their own. What is wrong
//! at its seam spreads one column in a generation, so the threads need to meet only when that has crossed the margin.

use std::sync::Mutex;
use std::thread;

use super::board::Board;
use super::border::Border;
use super::grid::Grid;
use crate::arrays::MapEach;

/// The margin, and so the generations between two meetings.
pub(super) const STRIDE: u32 = 64;
const MARGIN: usize = STRIDE as usize;
/// With less than these, a thread would spend much of its time on starting, or on its margins.
const LEAST_CELLS: u64 = 1 << 21;
const LEAST_COLUMNS: usize = 4 * MARGIN;

pub(super) struct Slab {
    /// The first column that is its own.
    left: usize,
    board: Board,
}

/// A slab for each thread that is worth starting, or none if that is only one.
pub(super) fn divide(torus: &Board, most_threads: Option<usize>) -> Vec<Slab> {
    let Grid { width, height, .. } = torus.grid;
    let useful = ((width as u64 * height as u64 / LEAST_CELLS) as usize).min(width / LEAST_COLUMNS);
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let count = if useful < 2 { 1 } else { useful.min(most_threads.unwrap_or_else(cores)) };
    let mut slabs = Vec::new();
    for index in (0..count).filter(|_| count > 1) {
        let [left, right] = [index, index + 1].map_each(|edge| (width as u64 * edge as u64 / count as u64) as usize);
        let grid = Grid::new(right - left + 2 * MARGIN, height);
        slabs.push(Slab { left, board: Board::new(grid, Border::Torus, torus.stepper.clone()) });
    }
    slabs
}

/// Runs [`STRIDE`] generations.
pub(super) fn run(torus: &mut Board, slabs: &mut [Slab]) {
    let helpers = slabs.len() - 1;
    let queue = Mutex::new(slabs.iter_mut());
    let whole = &*torus;
    let take = || queue.lock().ok()?.next();
    let work = || std::iter::from_fn(take).for_each(|slab| slab.run(whole));
    thread::scope(|scope| {
        // The slab of a thread that cannot be started is left in the queue for another.
        (0..helpers).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    for Slab { left, board: Board { grid, .. } } in slabs {
        (MARGIN..grid.width - MARGIN).for_each(|x| torus.grid.copy_column(*left + x - MARGIN, grid, x));
    }
}

impl Slab {
    fn run(&mut self, torus: &Board) {
        let grid = &mut self.board.grid;
        let width = torus.grid.width;
        (0..grid.width).for_each(|x| grid.copy_column(x, &torus.grid, (self.left + width + x - MARGIN) % width));
        self.board.stepper.pass((self.board.stepper.is_out_of_phase != torus.stepper.is_out_of_phase).into());
        self.board.run(STRIDE);
    }
}
