//! Whether the cells of one generation are those of another, in a new place.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::index::hash;
use crate::space::{Edges, Topology};
use crate::{Bounds, Cells, LifeError, Space};

/// The cells moved east and south, and round the edges if they pass one.
pub(super) fn moved(cells: &Cells, (east, south): (i64, i64), space: Space) -> Result<Cells, LifeError> {
    let moved = cells.translated(east, south)?;
    if moved.bounds().is_none_or(|all| space.contains(all.left, all.top) && space.contains(all.right, all.bottom)) {
        return Ok(moved);
    }
    Ok(moved.iter().filter_map(|(x, y)| space.cell_at(x, y)).collect())
}

/// The cells of a generation, ready to be compared with many others.
pub(super) struct Snapshot {
    pub cells: Cells,
    space: Space,
    profile: OnceLock<u64>,
}

impl Snapshot {
    pub fn new(cells: Cells, space: Space) -> Self {
        Self { cells, space, profile: OnceLock::new() }
    }

    /// The shortest move that makes this into `after`. It counts only if the space looks the same after that move: a
    /// glider on a bounded plane is no spaceship, since it will meet the edge.
    pub fn displacement_to(&self, after: &Self) -> Option<(i64, i64)> {
        let space = self.space;
        let (Some(from), Some(to)) = (self.cells.bounds(), after.cells.bounds()) else {
            return (self.cells == after.cells).then_some((0, 0));
        };
        let is_torus = matches!(space.topology(), Topology::Torus | Topology::ShiftedTorus(..));
        if self.cells.same_shape(&after.cells) {
            let east = to.left - from.left;
            let south = to.top - from.top;
            let is_along_edges = (east == 0 || space.width == 0) && (south == 0 || space.height == 0);
            return space.cell_at(east, south).filter(|_| is_torus || is_along_edges);
        }
        // A spaceship that lies across an edge has another shape in each place.
        let may_cross_an_edge = is_torus && space != Space::PLANE;
        if may_cross_an_edge && self.cells.population() == after.cells.population() && self.profile() == after.profile()
        {
            return self.move_across_edges(&after.cells);
        }
        None
    }

    /// A hash that no move on the torus changes: of the populations of each three rows in a row, and of columns.
    fn profile(&self) -> u64 {
        *self.profile.get_or_init(|| {
            let mut columns = FxHashMap::<i64, u32>::default();
            let mut rows = FxHashMap::<i64, u32>::default();
            self.cells.for_each_occupied(Bounds::EVERYWHERE, 0, |x, y| {
                *columns.entry(x).or_default() += 1;
                *rows.entry(y).or_default() += 1;
            });
            let across = lines_hash(&columns, |x| self.space.wrap(x, 0).0);
            let down = lines_hash(&rows, |y| self.space.wrap(0, y).1);
            // A shift breaks the lines that cross its edges.
            match self.space.topology() {
                Topology::ShiftedTorus(Edges::TopAndBottom, _) => down,
                Topology::ShiftedTorus(Edges::LeftAndRight, _) => across,
                _ => across ^ down.rotate_left(1),
            }
        })
    }

    /// Tries each move that takes our first cell to a live one.
    fn move_across_edges(&self, after: &Cells) -> Option<(i64, i64)> {
        let space = self.space;
        let before: Vec<_> = self.cells.iter().collect();
        let shifted = |(x, y): (i64, i64), (east, south): (i64, i64)| space.cell_at(x + east, y + south);
        let mut moves: Vec<_> =
            after.iter().filter_map(|(x, y)| space.cell_at(x - before[0].0, y - before[0].1)).collect();
        moves.sort_unstable_by_key(|&(east, south)| (east.abs().max(south.abs()), east, south));
        let is_alive = |cells: &Cells, at: Option<(i64, i64)>| at.is_some_and(|(x, y)| cells.contains(x, y));
        // In a regular pattern most moves fail at one flaw, so the last cell that found no match is tried first.
        let mut unmatched = before[0];
        let mut hole = None;
        moves.into_iter().find(|&(east, south)| {
            if hole.is_some_and(|hole| is_alive(&self.cells, shifted(hole, (-east, -south)))) {
                return false;
            }
            let mut cells = std::iter::once(unmatched).chain(before.iter().copied());
            let Some(cell) = cells.find(|&cell| !is_alive(after, shifted(cell, (east, south)))) else { return true };
            unmatched = cell;
            hole = shifted(cell, (east, south));
            false
        })
    }
}

fn lines_hash(populations: &FxHashMap<i64, u32>, wrap: impl Fn(i64) -> i64) -> u64 {
    let population = |line: i64| populations.get(&wrap(line)).copied().unwrap_or(0);
    let hashes =
        populations.keys().map(|&line| hash([population(line), population(line + 1), population(line + 2), 0]));
    hashes.fold(0, u64::wrapping_add)
}
