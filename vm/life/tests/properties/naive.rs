//! Life as a set of places, straight from the definition.

use std::collections::{BTreeMap, BTreeSet};

use corelife_life::{Cells, Rule, Space};
use proptest::prelude::*;

pub type Places = BTreeSet<(i64, i64)>;

pub fn step(alive: &Places, rule: Rule, space: Space) -> Places {
    let mut counts: BTreeMap<_, u8> = alive.iter().map(|&place| (place, 0)).collect();
    for &(x, y) in alive {
        for (east, south) in (0..9).filter(|&n| n != 4).map(|n| (n % 3 - 1, n / 3 - 1)) {
            *counts.entry(space.wrap(x + east, y + south)).or_default() += 1;
        }
    }
    counts
        .into_iter()
        .filter(|(place, count)| rule.next(alive.contains(place), *count))
        .map(|(place, _)| place)
        .collect()
}

pub fn cells(places: &Places) -> Cells {
    places.iter().copied().collect()
}

pub fn places(cells: &Cells) -> Places {
    cells.iter().collect()
}

/// A few crowded patches, each up to `reach` from the origin.
pub fn patches(reach: i64) -> impl Strategy<Value = Places> {
    let patch = (-reach..=reach, -reach..=reach, prop::collection::vec((0..11_i64, 0..11_i64), 0..70));
    prop::collection::vec(patch, 0..4).prop_map(|patches| {
        patches
            .into_iter()
            .flat_map(|(left, top, cells)| cells.into_iter().map(move |(x, y)| (left + x, top + y)))
            .collect()
    })
}

pub fn rules() -> impl Strategy<Value = Rule> {
    let any = (0..256_u16, 0..512_u16).prop_map(|(birth, survival)| Rule::from_masks(birth << 1, survival).unwrap());
    prop_oneof![Just(Rule::CONWAY), any]
}
