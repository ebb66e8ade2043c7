//! Splits an orbit into as many objects as would each run the same alone.
//!
//! An *island* is cells that touch, in one generation or from one to the next. Islands can affect each other only by
//! overcrowding a dead cell between them. So a set of islands stands alone if it causes no birth at any such cell. Two
//! blocks side by side stand alone, and the two halves of an aircraft carrier do not.

use super::orbit::{Orbit, Point, blocks_with};
use super::sets::DisjointSets;
use crate::Rule;
use crate::rule::Phases;

/// The most choices to try among neighbours that could each keep an island stable. After that, the first is taken.
const MOST_CHOICES: usize = 500;

/// A dead cell between islands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    /// Which of the two rules runs in its generation.
    parity: usize,
    /// The island of each live neighbour, and its bit in the block.
    neighbours: Vec<(usize, u16)>,
}

/// The sorted cells of each object, in the orbit's first generation.
pub(super) fn objects(orbit: &Orbit, rules: Phases) -> Vec<Vec<Point>> {
    let mut touching = touching(orbit);
    if touching.count() == 1 {
        return vec![orbit.phases[0].clone()];
    }
    let islands = touching.labels();
    let mut choices = MOST_CHOICES;
    let mut joined = finest(DisjointSets::new(touching.count()), &gaps(orbit, &islands), &rules.0, &mut choices);
    let labels = joined.labels();
    let mut objects = vec![Vec::new(); joined.count()];
    for (&cell, &island) in orbit.phases[0].iter().zip(&islands) {
        objects[labels[island]].push(cell);
    }
    objects
}

/// Joins cells into islands. They are numbered through all the phases in turn.
fn touching(orbit: &Orbit) -> DisjointSets {
    let mut sets = DisjointSets::new(orbit.phases.iter().map(Vec::len).sum());
    let mut first = 0;
    for (phase, cells) in orbit.phases.iter().enumerate() {
        let is_last = phase + 1 == orbit.period();
        let next = &orbit.phases[(phase + 1) % orbit.period()];
        let first_of_next = if is_last { 0 } else { first + cells.len() };
        let (east, south) = if is_last { orbit.displacement } else { (0, 0) };
        for (number, &cell) in (first..).zip(cells) {
            for ((x, y), _) in blocks_with(cell) {
                if let Ok(index) = cells.binary_search(&(x, y)) {
                    sets.join(number, first + index);
                }
                if let Ok(index) = next.binary_search(&(x - east, y - south)) {
                    sets.join(number, first_of_next + index);
                }
            }
        }
        first += cells.len();
    }
    sets
}

fn gaps(orbit: &Orbit, islands: &[usize]) -> Vec<Gap> {
    let mut islands = islands.iter();
    let mut gaps = Vec::new();
    for (phase, cells) in orbit.phases.iter().enumerate() {
        let seen_from = |(&cell, &island)| blocks_with(cell).map(move |(middle, bit)| (middle, (island, bit)));
        let mut seen: Vec<(Point, (usize, u16))> = cells.iter().zip(islands.by_ref()).flat_map(seen_from).collect();
        seen.sort_unstable();
        for block in seen.chunk_by(|one, other| one.0 == other.0) {
            let neighbours = || block.iter().map(|&(_, neighbour)| neighbour);
            if neighbours().map(|(island, _)| island).min() != neighbours().map(|(island, _)| island).max() {
                gaps.push(Gap { parity: phase % 2, neighbours: neighbours().collect() });
            }
        }
    }
    gaps.sort_unstable();
    gaps.dedup();
    gaps
}

impl Gap {
    /// A set that alone would cause a birth here, and the others that are beside the gap. It needs one of them.
    fn need(&self, sets: &mut DisjointSets, rules: &[Rule; 2]) -> Option<(usize, Vec<usize>)> {
        let mut blocks: Vec<(usize, u16)> = Vec::new();
        for &(island, bit) in &self.neighbours {
            let set = sets.find(island);
            match blocks.iter_mut().find(|(other, _)| *other == set) {
                Some((_, block)) => *block |= bit,
                None => blocks.push((set, bit)),
            }
        }
        let needy = blocks.iter().position(|&(_, block)| rules[self.parity].next(block))?;
        Some((blocks.remove(needy).0, blocks.into_iter().map(|(set, _)| set).collect()))
    }
}

/// Joins sets until each stands alone, leaving as many as it can.
fn finest(mut sets: DisjointSets, gaps: &[Gap], rules: &[Rule; 2], choices: &mut usize) -> DisjointSets {
    loop {
        let count = sets.count();
        let mut open_choice = None;
        for gap in gaps {
            match gap.need(&mut sets, rules) {
                Some((needy, helpers)) if helpers.len() == 1 || *choices == 0 => sets.join(needy, helpers[0]),
                need => open_choice = open_choice.or(need),
            }
        }
        if sets.count() < count {
            continue;
        }
        let Some((needy, helpers)) = open_choice else { return sets };
        *choices -= 1;
        let outcomes = helpers.into_iter().map(|helper| {
            let mut chosen = sets.clone();
            chosen.join(needy, helper);
            finest(chosen, gaps, rules, choices)
        });
        return outcomes.max_by_key(DisjointSets::count).expect("all sets together cause no birth");
    }
}
