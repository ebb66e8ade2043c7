//! Squares, rectangles and lines, and how cells are put into a space that wraps.

use corelife_life::{Bounds, Cells, LifeError, Pattern, Space};

pub type Square = (i64, i64);

/// The rectangle with these opposite corners.
pub fn between((x0, y0): Square, (x1, y1): Square) -> Bounds {
    Bounds { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
}

pub fn middle(bounds: Bounds) -> Square {
    (bounds.left + (bounds.width() / 2) as i64, bounds.top + (bounds.height() / 2) as i64)
}

/// The squares that a space has.
pub fn extent(space: Space) -> Bounds {
    let mut extent = Bounds::EVERYWHERE;
    let (left, top) = space.top_left();
    if space.width != 0 {
        extent.left = left;
        extent.right = left + i64::from(space.width) - 1;
    }
    if space.height != 0 {
        extent.top = top;
        extent.bottom = top + i64::from(space.height) - 1;
    }
    extent
}

pub fn nearest_in(bounds: Bounds, (x, y): Square) -> Square {
    (x.clamp(bounds.left, bounds.right), y.clamp(bounds.top, bounds.bottom))
}

/// The squares from one to another, with no gaps.
pub fn line(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
    let along = move |from: i64, to: i64, step| from + ((to - from) as f64 * step as f64 / steps as f64).round() as i64;
    (0..=steps).map(move |step| (along(from.0, to.0, step), along(from.1, to.1, step)))
}

/// The same cells, with their middle at `at`.
pub fn centred(cells: &Cells, at: Square) -> Result<Cells, LifeError> {
    let (x, y) = cells.bounds().map_or(at, middle);
    cells.translated(at.0 - x, at.1 - y)
}

/// The same cells, with those past an edge wrapped round. Refused if they would overlap themselves, or the edge is
/// not that of a plain torus.
pub fn wrapped(cells: &Cells, space: Space) -> Result<Cells, LifeError> {
    let extent = extent(space);
    let Some(bounds) = cells.bounds().filter(|bounds| bounds.union(extent) != extent) else { return Ok(cells.clone()) };
    let mut placed = Pattern::new(cells.clone());
    placed.space = space;
    placed.check_fit()?;
    let (left, top) = space.wrap(bounds.left, bounds.top);
    let width = i64::from(space.width);
    let height = i64::from(space.height);
    [(0, 0), (width, 0), (0, height), (width, height)].into_iter().try_fold(Cells::default(), |all, (west, north)| {
        Ok(all.union(&cells.translated(left - bounds.left - west, top - bounds.top - north)?.cropped(extent)))
    })
}
