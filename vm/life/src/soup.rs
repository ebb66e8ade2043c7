//! Random cells.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{Cells, Space};

/// A rectangle, centred as a torus is, in which each cell is alive with the probability `density`. The same arguments
/// give the same cells, on any machine and in any version.
pub fn soup(width: u32, height: u32, density: f64, seed: u64) -> Cells {
    let mut dice = SplitMix64::seed_from_u64(seed);
    let threshold = (density * 2_f64.powi(64)) as u128;
    let (left, top) = Space::torus(width, height).top_left();
    let all = (top..top + i64::from(height)).flat_map(|y| (left..left + i64::from(width)).map(move |x| (x, y)));
    all.filter(|_| u128::from(dice.next_u64()) < threshold).collect()
}
