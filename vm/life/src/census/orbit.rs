//! Some cells that repeat when they are left alone. They are few, so they are kept and run as lists.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sets::DisjointSets;
use crate::rule::Phases;
use crate::{Bounds, Rule, Space};

/// An X and a Y.
pub(super) type Point = (i64, i64);

/// Cells that are farther apart than this, in X or in Y, share no neighbour.
pub(super) const REACH: i64 = 2;
const FEW_CELLS: usize = 5000;

/// Every generation of one period.
#[derive(Debug)]
pub(super) struct Orbit {
    /// Each is sorted, and none is empty.
    pub phases: Vec<Vec<Point>>,
    pub displacement: Point,
}

impl Orbit {
    /// The orbit of some sorted cells, if they come back within `longest_period`.
    pub fn of(cells: &[Point], rules: Phases, longest_period: usize) -> Option<Self> {
        let most_cells = 8 * cells.len() + 64;
        let mut phases = vec![cells.to_vec()];
        loop {
            let period = phases.len();
            let next = step(&phases[period - 1], &rules.0[(period - 1) % 2]);
            // Where empty space alternates, only generations of one parity are alike.
            let is_in_phase = period % 2 == 0 || !rules.differ();
            if let Some(displacement) = offset(cells, &next).filter(|_| is_in_phase) {
                return Some(Self { phases, displacement });
            }
            if next.is_empty() || next.len() > most_cells || period >= longest_period {
                return None;
            }
            phases.push(next);
        }
    }

    pub fn period(&self) -> usize {
        self.phases.len()
    }

    /// Cells in each generation, east and south. Equal ratios give equal numbers.
    pub fn velocity(&self) -> [f64; 2] {
        [self.displacement.0, self.displacement.1].map(|cells| cells as f64 / self.period() as f64)
    }

    /// The cells some generations later or earlier, if they lie at `origin` now.
    pub fn after(&self, generations: i128, origin: Point) -> impl Iterator<Item = Point> {
        let period = self.period() as i128;
        let periods = generations.div_euclid(period);
        // A place past the range of coordinates is one that no run reaches.
        let moved = |from: i64, by: i64| {
            let limit = i128::from(crate::MAX_COORDINATE);
            periods.saturating_mul(by.into()).saturating_add(from.into()).clamp(-limit, limit) as i64
        };
        let left = moved(origin.0, self.displacement.0);
        let top = moved(origin.1, self.displacement.1);
        self.phases[generations.rem_euclid(period) as usize].iter().map(move |(x, y)| (left + x, top + y))
    }
}

/// The move that makes one sorted list into another.
fn offset(before: &[Point], after: &[Point]) -> Option<Point> {
    let between = |(from, to): (&Point, &Point)| (to.0 - from.0, to.1 - from.1);
    let mut moves = before.iter().zip(after).map(between);
    moves.next().filter(|&first| before.len() == after.len() && moves.all(|other| other == first))
}

/// The nine cells whose blocks hold this one, each with the bit that it is there.
pub(super) fn blocks_with((x, y): Point) -> impl Iterator<Item = (Point, u16)> {
    (0..9).map(move |bit| ((x + bit % 3 - 1, y + bit / 3 - 1), 1 << bit))
}

fn step(cells: &[Point], rule: &Rule) -> Vec<Point> {
    let mut blocks = FxHashMap::<Point, u16>::with_capacity_and_hasher(5 * cells.len(), Default::default());
    for (middle, bit) in cells.iter().copied().flat_map(blocks_with) {
        *blocks.entry(middle).or_default() |= bit;
    }
    let mut next: Vec<Point> = blocks.into_iter().filter(|&(_, block)| rule.next(block)).map(|(at, _)| at).collect();
    next.sort_unstable();
    next
}

pub(super) fn bounds(cells: impl IntoIterator<Item = Point>) -> Option<Bounds> {
    cells.into_iter().map(|(x, y)| Bounds { left: x, top: y, right: x, bottom: y }).reduce(Bounds::union)
}

/// Sorts cells, moves the first to (0,0), and returns where it was.
pub(super) fn normalise(cells: &mut [Point]) -> Point {
    cells.sort_unstable();
    let origin = cells[0];
    cells.iter_mut().for_each(|cell| *cell = (cell.0 - origin.0, cell.1 - origin.1));
    origin
}

/// Groups cells that are within [`REACH`] of each other. A group that lies across an edge goes on past it, in one piece.
pub(super) fn clusters(cells: &[Point], space: Space) -> Vec<Vec<Point>> {
    if space == Space::PLANE && cells.len() <= FEW_CELLS { swept(cells) } else { flooded(cells, space) }
}

/// Compares each cell with those in the next columns, which for the ash of a soup is quicker than hashing.
fn swept(cells: &[Point]) -> Vec<Vec<Point>> {
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    let mut sets = DisjointSets::new(cells.len());
    for (index, &(x, y)) in cells.iter().enumerate() {
        let beside = cells.iter().enumerate().skip(index + 1).take_while(|(_, other)| other.0 <= x + REACH);
        beside.filter(|(_, other)| other.1.abs_diff(y) <= REACH as u64).for_each(|(other, _)| sets.join(index, other));
    }
    let mut all: Vec<_> = (0..sets.count()).map(|_| Vec::with_capacity(8)).collect();
    sets.labels().into_iter().zip(cells).for_each(|(label, cell)| all[label].push(cell));
    all
}

fn flooded(cells: &[Point], space: Space) -> Vec<Vec<Point>> {
    let mut ungrouped: FxHashSet<Point> = cells.iter().copied().collect();
    let mut all = Vec::new();
    for &first in cells {
        if !ungrouped.remove(&first) {
            continue;
        }
        let mut cluster = vec![first];
        let mut searched = 0;
        while let Some(&(x, y)) = cluster.get(searched) {
            searched += 1;
            for near_y in y - REACH..=y + REACH {
                for near_x in x - REACH..=x + REACH {
                    if space.cell_at(near_x, near_y).is_some_and(|cell| ungrouped.remove(&cell)) {
                        cluster.push((near_x, near_y));
                    }
                }
            }
        }
        all.push(cluster);
    }
    all
}
