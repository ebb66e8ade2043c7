//! The plane as bit-parallel tiles, of which only the busy ones run.
//!
//! A tile borrows a margin from its neighbours and runs a stride of up to that many generations alone. It keeps its
//! last two states. If it and its margin are as they were two strides ago, its next state is the one it already
//! holds, so it sleeps: still lifes and blinkers cost nothing.

use std::array::from_fn;

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::interface::{Engine, PatchEngine};
use super::kernel::Stepper;
use super::square::{self, AnyRule};
use crate::bits::{Patch, Square, set_bits};
use crate::cells::CellsBuilder;
use crate::rule::Phases;
use crate::{Cells, EngineKind, LifeError, MAX_COORDINATE};

const MARGIN: u32 = 8;
/// A tile's side in blocks of 8 × 8, and in cells.
const BLOCKS: i64 = 6;
const SIDE: i64 = 8 * BLOCKS;
/// The bits of a row that are the tile's own.
const OWN: u64 = ((1 << SIDE) - 1) << MARGIN;
const BYTES_PER_TILE: usize = 2 * size_of::<Square>() + size_of::<Tile>() + 48;

/// The number of a tile that stays empty, and stands for all that do not exist.
const ABSENT: u32 = 0;

/// Some of a 3 × 3 block of tiles, as bits in reading order.
type Sides = u64;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Its column and row.
    place: (i64, i64),
    /// The 3 × 3 block round it, in reading order.
    around: [u32; 9],
    awake: bool,
}

pub(super) struct Tiles {
    stepper: Stepper<AnyRule>,
    memory_limit: usize,
    /// The top left cell of tile (0,0).
    origin: (i64, i64),
    tiles: Vec<Tile>,
    by_place: FxHashMap<(i64, i64), u32>,
    /// Each tile's cells with an empty margin: now, and a stride ago.
    now: Vec<Square>,
    before: Vec<Square>,
    awake: Vec<u32>,
    /// Only kept for its allocation.
    running: Vec<u32>,
    stride: u32,
    /// How many more strides every tile must run before its two states can be trusted.
    forced_strides: u8,
    /// The number of tiles at which the empty ones are next dropped.
    drop_empty_at: usize,
    /// Whether any tile reaches past the range of coordinates.
    at_the_edge: bool,
    work: u64,
}

impl Tiles {
    pub fn new(cells: &Cells, phases: Phases, memory_limit: usize) -> Result<Self, LifeError> {
        // The corner of the cells' frame is kept modulo 64, and with it the alignment of their blocks.
        let near = |corner: i128, first: i64| first - (i128::from(first) - corner).rem_euclid(64) as i64;
        let origin = cells.bounds().map_or((0, 0), |b| (near(cells.frame.left, b.left), near(cells.frame.top, b.top)));
        let mut engine = Self {
            stepper: Stepper::new(phases),
            memory_limit,
            origin,
            tiles: vec![Tile::default()],
            by_place: FxHashMap::default(),
            now: vec![Square::default()],
            before: vec![Square::default()],
            awake: Vec::new(),
            running: Vec::new(),
            stride: MARGIN,
            forced_strides: 0,
            drop_empty_at: 0,
            at_the_edge: false,
            work: 0,
        };
        engine.check_room(usize::try_from(cells.count_blocks() / (BLOCKS * BLOCKS) as u64).unwrap_or(usize::MAX))?;
        cells.for_each_leaf(&mut |x, y, bits| {
            if engine.check_room(engine.tiles.len()).is_ok() {
                let column = (x >> 3) - (origin.0 >> 3);
                let row = (y >> 3) - (origin.1 >> 3);
                let tile = engine.tile_at((column.div_euclid(BLOCKS), row.div_euclid(BLOCKS)));
                let inner = |block: i64| block.rem_euclid(BLOCKS) as usize + 1;
                engine.now[tile as usize].add_block(inner(column), inner(row), bits);
            }
        });
        engine.wake_all()?;
        Ok(engine)
    }

    pub fn len(&self) -> usize {
        self.tiles.len()
    }

    /// The work of each of some generations, if no tile wakes or falls asleep.
    pub fn cost_per_generation(&self, generations: u128) -> f64 {
        (self.awake.len() + 1) as f64 / generations.min(MARGIN.into()) as f64
    }

    /// How many times a tile has run a stride.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Runs until `generations` is counted down to 0 or the work reaches `until`. Running out of memory leaves the
    /// cells and the count right.
    pub fn run(&mut self, generations: &mut u128, until: u64) -> Result<(), LifeError> {
        while *generations > 0 && self.work < until {
            if self.awake.is_empty() && self.forced_strides == 0 {
                *generations %= u128::from(2 * self.stride);
                if *generations == 0 {
                    break;
                }
            }
            let stride = (*generations).min(MARGIN.into()) as u32;
            if stride != self.stride {
                self.stride = stride;
                self.forced_strides = 2;
            }
            if self.forced_strides > 0 {
                self.forced_strides -= 1;
                (1..self.tiles.len() as u32).for_each(|tile| self.wake(tile));
            }
            run_awake_tiles(self);
            self.stepper.pass(stride.into());
            *generations -= u128::from(stride);
            if self.at_the_edge {
                self.cells()?;
            }
            if self.tiles.len() >= self.drop_empty_at {
                self.drop_empty_tiles()?;
            }
        }
        Ok(())
    }

    fn check_room(&self, tiles: usize) -> Result<(), LifeError> {
        let fits = tiles <= self.most_tiles();
        fits.then_some(()).ok_or(LifeError::OutOfMemory { engine: EngineKind::Dense, limit: self.memory_limit })
    }

    fn most_tiles(&self) -> usize {
        (self.memory_limit / BYTES_PER_TILE).min(1 << 28)
    }

    fn tile_at(&mut self, place: (i64, i64)) -> u32 {
        let new = self.tiles.len() as u32;
        let tile = *self.by_place.entry(place).or_insert(new);
        if tile == new {
            let around = from_fn(|side| self.by_place.get(&beside(place, side)).copied().unwrap_or(ABSENT));
            self.tiles.push(Tile { place, around, awake: false });
            for (side, other) in around.into_iter().enumerate().filter(|&(_, other)| other != ABSENT) {
                self.tiles[other as usize].around[8 - side] = new;
            }
            self.now.push(Square::default());
            self.before.push(Square::default());
            let is_far = |origin: i64, tile: i64| {
                (i128::from(origin) + i128::from(tile) * i128::from(SIDE)).abs() > (MAX_COORDINATE - SIDE).into()
            };
            self.at_the_edge |= is_far(self.origin.0, place.0) || is_far(self.origin.1, place.1);
        }
        tile
    }

    #[inline(always)]
    fn wake(&mut self, tile: u32) {
        if !std::mem::replace(&mut self.tiles[tile as usize].awake, true) {
            self.awake.push(tile);
        }
    }

    #[inline(always)]
    fn wake_around(&mut self, tile: usize, sides: Sides) {
        for side in set_bits(sides) {
            let other = match self.tiles[tile].around[side] {
                ABSENT => self.tile_at(beside(self.tiles[tile].place, side)),
                other => other,
            };
            self.wake(other);
        }
    }

    /// Makes every tile that the present cells can reach in a stride, and forgets the past.
    fn wake_all(&mut self) -> Result<(), LifeError> {
        for tile in 1..self.tiles.len() {
            self.check_room(self.tiles.len())?;
            self.wake_around(tile, tiles_touched(&self.now[tile]));
        }
        self.before.clone_from(&self.now);
        self.forced_strides = 2;
        self.drop_empty_at = (2 * self.tiles.len()).max(256).min(self.most_tiles() + 1);
        self.check_room(self.tiles.len())
    }

    /// Drops the empty tiles that spaceships leave behind.
    fn drop_empty_tiles(&mut self) -> Result<(), LifeError> {
        let tiles = std::mem::replace(&mut self.tiles, vec![Tile::default()]);
        let squares = std::mem::take(&mut self.now);
        self.now = std::mem::take(&mut self.before);
        self.now.truncate(1);
        self.before.push(Square::default());
        self.by_place.clear();
        self.awake.clear();
        for (tile, square) in tiles.iter().zip(squares).filter(|(_, square)| *square != Square::default()) {
            let tile = self.tile_at(tile.place);
            self.now[tile as usize] = square;
        }
        self.wake_all()
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn run_awake_tiles(engine: &mut Tiles) {
    let mut running = std::mem::replace(&mut engine.awake, std::mem::take(&mut engine.running));
    engine.work += running.len() as u64 + 1;
    for &tile in &running {
        engine.tiles[tile as usize].awake = false;
    }
    for tile in running.drain(..).map(|tile| tile as usize) {
        let mut square = with_margin(&engine.now, &engine.tiles[tile].around);
        square::run(&mut square, engine.stride, &engine.stepper);
        let changes = replace_own(&mut engine.before[tile], &square);
        engine.wake_around(tile, tiles_touched(&changes));
    }
    engine.running = running;
    std::mem::swap(&mut engine.now, &mut engine.before);
}

/// A square that has `bits` in every row of some bands, as one list. Loops over such lists become plain vector code,
/// where nested ones become gathers.
const fn in_bands(first: usize, last: usize, bits: u64) -> [u64; 64] {
    let mut rows = [0; 64];
    let mut index = 0;
    while index < 64 {
        rows[index] = if first <= index % 8 && index % 8 <= last { bits } else { 0 };
        index += 1;
    }
    rows
}

#[inline(always)]
fn with_margin(squares: &[Square], around: &[u32; 9]) -> Square {
    let mut across = [Square::default(); 3];
    for (square, tiles) in across.iter_mut().zip(around.as_chunks::<3>().0) {
        let [west, own, east] = tiles.map(|tile| squares[tile as usize].0.as_flattened());
        for (index, row) in square.0.as_flattened_mut().iter_mut().enumerate() {
            *row = west[index] >> SIDE | own[index] | east[index] << SIDE;
        }
    }
    let [north, mut joined, south] = across;
    for (row, lanes) in joined.0.iter_mut().enumerate() {
        let above = north.0[row][6];
        let below = south.0[row][1];
        let [_, a, b, c, d, e, f, _] = *lanes;
        *lanes = [above, a, b, c, d, e, f, below];
    }
    joined
}

/// Copies all but the margin, and returns the cells that this changed.
#[inline(always)]
fn replace_own(old: &mut Square, new: &Square) -> Square {
    static INSIDE: [u64; 64] = in_bands(1, 6, OWN);
    let old = old.0.as_flattened_mut();
    let mut changes = *new;
    for (index, row) in changes.0.as_flattened_mut().iter_mut().enumerate() {
        let own = *row & INSIDE[index];
        *row = own ^ std::mem::replace(&mut old[index], own);
    }
    changes
}

/// The tiles that have any of these cells, as their own or in their margin.
#[inline(always)]
fn tiles_touched(cells: &Square) -> Sides {
    static FIRST: [u64; 64] = in_bands(1, 1, OWN);
    static LAST: [u64; 64] = in_bands(6, 6, OWN);
    let mut north = 0;
    let mut any = 0;
    let mut south = 0;
    for (index, row) in cells.0.as_flattened().iter().enumerate() {
        north |= row & FIRST[index];
        any |= row;
        south |= row & LAST[index];
    }
    let across = |row: u64| u64::from(row as u16 != 0) | u64::from(row != 0) << 1 | u64::from(row >> SIDE != 0) << 2;
    across(north) | across(any) << 3 | across(south) << 6
}

fn beside((column, row): (i64, i64), side: usize) -> (i64, i64) {
    (column + side as i64 % 3 - 1, row + side as i64 / 3 - 1)
}

impl Engine for Tiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn advance(&mut self, mut generations: u128) -> Result<(), LifeError> {
        self.run(&mut generations, u64::MAX)
    }

    fn population(&self) -> u128 {
        self.now.iter().map(|square| u128::from(square.population())).sum()
    }

    fn cells(&self) -> Result<Cells, LifeError> {
        // Counted from near (0,0), so that no distance from the origin can overflow.
        let left = self.origin.0 >> 6 << 3;
        let top = self.origin.1 >> 6 << 3;
        let mut builder = CellsBuilder::default();
        for (Tile { place: (x, y), .. }, square) in self.tiles.iter().zip(&self.now) {
            for band in 0..BLOCKS {
                let any = square.0.iter().fold(0, |any, lanes| any | lanes[band as usize + 1]);
                for column in (0..BLOCKS).filter(|column| (any >> (8 * column + 8)) as u8 != 0) {
                    let bits = square.block(column as usize + 1, band as usize + 1);
                    builder.add_block(left + x * BLOCKS + column, top + y * BLOCKS + band, bits);
                }
            }
        }
        builder.finish_at(self.origin.0 & 63, self.origin.1 & 63)
    }
}

impl PatchEngine for Tiles {
    fn for_each_patch(&self, visit: &mut dyn FnMut(i64, i64, &Patch)) {
        let mut patch = [0; 64];
        for (Tile { place: (x, y), .. }, square) in self.tiles.iter().zip(&self.now).skip(1) {
            for (y, row) in patch[..SIDE as usize].iter_mut().enumerate() {
                *row = square.row(y + MARGIN as usize) >> MARGIN;
            }
            // The distance from the origin may overflow, though the sum does not.
            let corner = |origin: i64, tile: i64| origin.wrapping_add(tile.wrapping_mul(SIDE));
            visit(corner(self.origin.0, *x), corner(self.origin.1, *y), &patch);
        }
    }
}
