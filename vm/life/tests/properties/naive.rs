//! Life as a set of places, straight from the definition.

use std::collections::BTreeSet;

use corelife_life::{Cells, Rule, Space};
use proptest::prelude::*;

pub type Places = BTreeSet<(i64, i64)>;

/// The cells that differ from empty space, one generation after `generation`.
pub fn step(cells: &Places, rule: Rule, space: Space, generation: u128) -> Places {
    let background = rule.next(0) && (rule.next(0o777) || generation % 2 == 1);
    let next_background = rule.next(if background { 0o777 } else { 0 });
    let around = move |(x, y): (i64, i64)| (0..9).map(move |n| space.wrap(x + n % 3 - 1, y + n / 3 - 1));
    let block =
        |place| around(place).fold(0, |block, cell| block << 1 | u16::from(cells.contains(&cell) != background));
    let near: Places = cells.iter().copied().flat_map(around).collect();
    near.into_iter().filter(|&place| rule.next(block(place)) != next_background).collect()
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

/// Conway's, any B/S rule on any of three neighbourhoods, or any table at all. Half of those two kinds have B0.
pub fn rules() -> impl Strategy<Value = Rule> {
    let counting =
        (any::<[u16; 2]>(), prop::sample::select(&[0o757_u16, 0o757, 0o653, 0o252])).prop_map(|(masks, cells)| {
            Rule::from_fn(&|block| masks[usize::from(block >> 4 & 1)] >> (block & cells).count_ones() & 1 != 0)
        });
    let table = any::<[u16; 32]>()
        .prop_map(|bits| Rule::from_fn(&|block| bits[usize::from(block / 16)] >> (block % 16) & 1 != 0));
    prop_oneof![1 => Just(Rule::CONWAY), 2 => counting, 1 => table]
}
