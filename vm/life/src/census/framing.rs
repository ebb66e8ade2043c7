//! The part of a pattern that is worth looking at.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::orbit::{self, Orbit, Point};
use super::settling::listed;
use crate::rule::Phases;
use crate::{Bounds, Pattern, Space};

/// A pattern of more cells is framed whole, since this must be quick enough for every frame of an animation.
const MOST_CELLS: u128 = 30_000;
/// The most cells, and the longest period, of a spaceship that may be left out.
const LARGEST_SHIP: usize = 40;
const LONGEST_PERIOD: usize = 16;
/// A spaceship has left once it is this far out, and a quarter of the frame's longer side further.
const LEAST_MARGIN: u64 = 16;

/// The rectangle round a pattern's live cells, but for small spaceships that have left the rest behind.
///
/// ```
/// use corelife_life::{Options, Universe, census, format};
///
/// let mut r_pentomino = Universe::new(&format::read(b"b2o$2o$bo!")?, &Options::default())?;
/// r_pentomino.advance(10_000)?;
/// let ash = census::frame(&r_pentomino.pattern()?).unwrap();
/// assert_eq!((ash.width(), ash.height()), (109, 51));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn frame(pattern: &Pattern) -> Option<Bounds> {
    let whole = pattern.cells.bounds()?;
    let is_small = whole.width().max(whole.height()) <= LEAST_MARGIN;
    if is_small || pattern.space != Space::PLANE || pattern.cells.population() > MOST_CELLS {
        return Some(whole);
    }
    let rules = Phases::new(pattern.rule, pattern.generation);
    let mut clusters = orbit::clusters(&listed(&pattern.cells), Space::PLANE);
    // The largest are seldom ships, and whatever lies between them need not be run.
    clusters.sort_by_key(|cells| Reverse(cells.len()));
    let mut headings = FxHashMap::<Vec<Point>, Point>::default();
    let mut rest: Option<Bounds> = None;
    let mut ships = Vec::new();
    for mut cells in clusters {
        let own = orbit::bounds(cells.iter().copied())?;
        let mut heading = (0, 0);
        if cells.len() <= LARGEST_SHIP && rest.is_none_or(|rest| rest.union(own) != rest) {
            orbit::normalise(&mut cells);
            let run = |cells: &Vec<Point>| Orbit::of(cells, rules, LONGEST_PERIOD).map_or((0, 0), |it| it.displacement);
            heading = *headings.entry(cells).or_insert_with_key(run);
        }
        if heading == (0, 0) {
            rest = Some(rest.map_or(own, |rest| rest.union(own)));
        } else {
            ships.push((own, heading));
        }
    }
    let Some(rest) = rest else { return Some(whole) };
    let margin = LEAST_MARGIN + rest.width().max(rest.height()) / 4;
    let is_beyond = |far: i64, near: i64| far > near && far.abs_diff(near) > margin;
    let has_left = |ship: Bounds, (east, south): Point| {
        east > 0 && is_beyond(ship.left, rest.right)
            || east < 0 && is_beyond(rest.left, ship.right)
            || south > 0 && is_beyond(ship.top, rest.bottom)
            || south < 0 && is_beyond(rest.top, ship.bottom)
    };
    Some(
        ships
            .into_iter()
            .filter(|&(ship, heading)| !has_left(ship, heading))
            .fold(rest, |all, (ship, _)| all.union(ship)),
    )
}
