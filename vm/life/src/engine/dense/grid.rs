//! A rectangle of cells, laid out so that a step needs no shifts and reads memory in order.
//!
//! The grid is cut into up to 4 × 64 parts of equal size, and a vector holds the same cell of every part: a lane for
//! each part across, and a bit for each part down. A cell's neighbours are then the same lane and bit of the vectors
//! beside it. The vectors are stored column by column, with a border of one all round for the cells next to each part.

use crate::bits::{Patch, transpose};

pub(super) const LANES: usize = 4;
pub(super) type Vector = [u64; LANES];

/// Bits past the south edge, and lanes past the east edge, mean nothing.
pub(super) struct Grid {
    pub width: usize,
    pub height: usize,
    /// The size of a part. Its columns and its lines are numbered from 1, since 0 and the last + 1 are the border.
    pub columns: usize,
    pub lines: usize,
    storage: Vec<u64>,
    /// Where a cache line begins in the storage, since a vector that lies across two costs twice as much to move.
    start: usize,
}

/// Words for alignment, and for a vector after the last column, which a step may read and write but never uses.
const SPARE: usize = 8 + LANES;

impl Grid {
    /// The most bytes that it takes, or that its builder does.
    pub fn bytes(width: u64, height: u64) -> u128 {
        u128::from(height.div_ceil(64) + 2) * u128::from(width.next_multiple_of(64) + 2 * LANES as u64) * 8
    }

    pub fn new(width: usize, height: usize) -> Self {
        let columns = width.div_ceil(LANES);
        let lines = height.div_ceil(64);
        let storage = vec![0; (columns + 2) * (lines + 2) * LANES + SPARE];
        Self { width, height, columns, lines, start: storage.as_ptr().align_offset(64).min(8), storage }
    }

    #[inline(always)]
    pub fn vectors(&self) -> &[Vector] {
        self.storage[self.start..].as_chunks().0
    }

    #[inline(always)]
    pub fn vectors_mut(&mut self) -> &mut [Vector] {
        self.storage[self.start..].as_chunks_mut().0
    }

    /// The vectors from one column to the next.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        self.lines + 2
    }

    /// The column and the lane of an X.
    #[inline(always)]
    pub fn column_of(&self, x: usize) -> (usize, usize) {
        (x % self.columns + 1, x / self.columns)
    }

    /// The line and the bit of a Y.
    #[inline(always)]
    pub fn line_of(&self, y: usize) -> (usize, usize) {
        (y % self.lines + 1, y / self.lines)
    }

    /// The vectors that hold the cells at an X, and their lane.
    fn cells_at(&self, x: usize) -> (std::ops::Range<usize>, usize) {
        let (column, lane) = self.column_of(x);
        let first = column * self.pitch() + 1;
        (first..first + self.lines, lane)
    }

    /// Copies all cells at one X from another grid of the same height.
    pub fn copy_column(&mut self, x: usize, other: &Self, other_x: usize) {
        let (own, lane) = self.cells_at(x);
        let (others, other_lane) = other.cells_at(other_x);
        for (to, from) in self.vectors_mut()[own].iter_mut().zip(&other.vectors()[others]) {
            to[lane % LANES] = from[other_lane % LANES];
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        let count = (self.columns + 2) * self.pitch();
        self.vectors_mut()[..count].copy_from_slice(&other.vectors()[..count]);
    }

    /// Calls `visit` with the index of each vector that holds cells, and the bits of it that do, until it gives false.
    #[inline(always)]
    fn all_vectors(&self, mut visit: impl FnMut(usize, Vector) -> bool) -> bool {
        let (last_column, last_lane) = self.column_of(self.width - 1);
        let (last_line, last_bit) = self.line_of(self.height - 1);
        (1..=self.columns).all(|column| {
            let lanes = last_lane + usize::from(column <= last_column);
            let mask = |bits: u64| -> Vector { std::array::from_fn(|lane| if lane < lanes { bits } else { 0 }) };
            let long = mask(u64::MAX >> (63 - last_bit));
            let short = mask((1 << last_bit) - 1);
            (1..self.lines + 1)
                .all(|line| visit(column * self.pitch() + line, if line <= last_line { long } else { short }))
        })
    }

    pub fn population(&self) -> u64 {
        let vectors = self.vectors();
        let mut population = 0;
        self.all_vectors(|index, mask| {
            population +=
                (0..LANES).map(|lane| u64::from((vectors[index][lane] & mask[lane]).count_ones())).sum::<u64>();
            true
        });
        population
    }

    pub fn same_cells(&self, other: &Self) -> bool {
        let own = self.vectors();
        let others = other.vectors();
        self.all_vectors(|index, mask| {
            (0..LANES).all(|lane| (own[index][lane] ^ others[index][lane]) & mask[lane] == 0)
        })
    }

    /// Visits all of the grid in squares, each with the X and Y of its top left.
    pub fn for_each_patch(&self, visit: &mut dyn FnMut(usize, usize, &Patch)) {
        let mut by_line = vec![[0; 64]; self.lines];
        let mut rows = vec![0; 64 * self.lines];
        for left in (0..self.width).step_by(64) {
            by_line.fill([0; 64]);
            for x in left..self.width.min(left + 64) {
                let (cells, lane) = self.cells_at(x);
                by_line
                    .iter_mut()
                    .zip(&self.vectors()[cells])
                    .for_each(|(patch, from)| patch[x % 64] = from[lane % LANES]);
            }
            for (line, patch) in by_line.iter_mut().enumerate() {
                transpose(patch);
                (0..64).for_each(|bit| rows[bit * self.lines + line] = patch[bit]);
            }
            rows[self.height..].fill(0);
            rows.as_chunks().0.iter().enumerate().for_each(|(band, patch)| visit(left, 64 * band, patch));
        }
    }
}

/// Gathers a grid's cells as rows of 64, in strips from the west, each from the top.
pub(super) struct GridBuilder {
    grid: Grid,
    rows: Vec<u64>,
}

impl GridBuilder {
    pub fn new(width: usize, height: usize) -> Self {
        let grid = Grid::new(width, height);
        Self { rows: vec![0; width.div_ceil(64) * 64 * grid.lines], grid }
    }

    /// Adds 8 × 8 cells, of which the live ones lie on the grid. The one at (x,y) among them is bit 8y + x.
    pub fn add_block(&mut self, x: usize, y: usize, mut bits: u64) {
        let strip = 64 * self.grid.lines;
        let mut index = x / 64 * strip + y;
        while bits != 0 {
            self.rows[index] |= (bits & 0xff) << (x % 64);
            if x % 64 > 56 && (bits & 0xff) >> (64 - x % 64) != 0 {
                self.rows[index + strip] |= (bits & 0xff) >> (64 - x % 64);
            }
            index += 1;
            bits >>= 8;
        }
    }

    pub fn finish(self) -> Grid {
        let Self { mut grid, rows } = self;
        let mut by_line = vec![[0; 64]; grid.lines];
        for (strip, rows) in rows.chunks(64 * grid.lines).enumerate() {
            for (line, patch) in by_line.iter_mut().enumerate() {
                (0..64).for_each(|bit| patch[bit] = rows[bit * grid.lines + line]);
                transpose(patch);
            }
            for x in 64 * strip..grid.width.min(64 * strip + 64) {
                let (cells, lane) = grid.cells_at(x);
                grid.vectors_mut()[cells]
                    .iter_mut()
                    .zip(&by_line)
                    .for_each(|(to, patch)| to[lane % LANES] = patch[x % 64]);
            }
        }
        grid
    }
}
