//! Adam P. Goucher's names for objects: a kind, a number, and the shortest spelling of the cells in any phase and
//! orientation. The spelling is Allan Wechsler's, extended: strips five cells high, with a character for each column.

use super::orbit::{Orbit, Point, bounds};
use crate::Rule;
use crate::rule::Phases;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_HEIGHT: i64 = 5;
/// The most empty columns that `y` and a digit stand for.
const LONGEST_GAP: i64 = 39;

/// One of the eight turns and reflections of the square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry(u8);

impl Symmetry {
    /// Those under which a pattern runs the same. Any other would spell cells that are not the object.
    pub fn all_of(rule: &Rule) -> Vec<Self> {
        let keeps_rule =
            |symmetry: &Self| (0..512).all(|block| rule.next(block) == rule.next(symmetry.of_block(block)));
        (0..8).map(Self).filter(keeps_rule).collect()
    }

    fn of(self, (x, y): Point) -> Point {
        let x = if self.0 & 1 == 0 { x } else { -x };
        let y = if self.0 & 2 == 0 { y } else { -y };
        if self.0 & 4 == 0 { (x, y) } else { (y, x) }
    }

    fn of_block(self, block: u16) -> u16 {
        let images = (0..9).filter(|bit| block >> bit & 1 != 0).map(|bit| self.of((bit % 3 - 1, bit / 3 - 1)));
        images.fold(0, |image, (x, y)| image | 1 << (4 + 3 * y + x))
    }
}

pub(super) fn of(orbit: &Orbit, rules: Phases, symmetries: &[Symmetry]) -> String {
    // Where empty space alternates, an odd generation would not run the same as a start.
    let phases = orbit.phases.iter().step_by(1 + usize::from(rules.differ()));
    let spellings = phases.flat_map(|cells| symmetries.iter().map(|&symmetry| spelling(cells, symmetry)));
    let shortest = spellings.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other))).unwrap_or_default();
    match (orbit.period(), orbit.displacement) {
        (1, (0, 0)) => format!("xs{}_{shortest}", orbit.phases[0].len()),
        (period, (0, 0)) => format!("xp{period}_{shortest}"),
        (period, _) => format!("xq{period}_{shortest}"),
    }
}

fn spelling(cells: &[Point], symmetry: Symmetry) -> String {
    let images = || cells.iter().map(|&cell| symmetry.of(cell));
    let Some(all) = bounds(images()) else { return String::new() };
    let place = |(x, y): Point| ((y - all.top) / STRIP_HEIGHT, x - all.left, 1 << ((y - all.top) % STRIP_HEIGHT));
    let mut places: Vec<(i64, i64, usize)> = images().map(place).collect();
    places.sort_unstable();
    let mut text = String::new();
    let mut last_strip = 0;
    let mut next_x = 0;
    for column in places.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
        let (strip, x, _) = column[0];
        for _ in last_strip..strip {
            text.push('z');
            next_x = 0;
        }
        spell_gap(x - next_x, &mut text);
        text.push(DIGITS[column.iter().map(|&(.., bit)| bit).sum::<usize>()].into());
        last_strip = strip;
        next_x = x + 1;
    }
    text
}

fn spell_gap(mut columns: i64, text: &mut String) {
    while columns > 0 {
        let part = columns.min(LONGEST_GAP);
        match part {
            1 => text.push('0'),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => text.extend(['y', DIGITS[part as usize - 4].into()]),
        }
        columns -= part;
    }
}
