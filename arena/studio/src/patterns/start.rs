//! The cells that a run starts from: how large a soup may be, and a pattern's cells on another grid.

use corelife_life::{Cells, LifeError, Space};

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
