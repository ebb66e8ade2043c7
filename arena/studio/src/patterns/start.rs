//! The cells that a run starts from: a soup, or a pattern's on another grid.

use corelife_life::{Cells, LifeError, Space};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub const MAX_SOUP_SIDE: u32 = 8192;

/// Centres cells that would lie across an edge of a grid, so that they are not refused, or shown in pieces.
pub fn moved_onto(cells: &Cells, space: Space) -> Result<Cells, LifeError> {
    match cells.bounds() {
        Some(b) if !space.contains(b.left, b.top) || !space.contains(b.right, b.bottom) => {
            cells.translated(-b.left - (b.width() / 2) as i64, -b.top - (b.height() / 2) as i64)
        }
        _ => Ok(cells.clone()),
    }
}

/// One draw for each cell, in reading order, of a rectangle that is centred as a torus is.
pub fn soup(width: u32, height: u32, density: f64, seed: u64) -> Cells {
    let mut dice = SplitMix64::seed_from_u64(seed);
    let threshold = (density * 2_f64.powi(64)) as u128;
    let (left, top) = Space::torus(width, height).top_left();
    let all = (top..top + i64::from(height)).flat_map(|y| (left..left + i64::from(width)).map(move |x| (x, y)));
    all.filter(|_| u128::from(dice.next_u64()) < threshold).collect()
}
