//! Which cells can have `-> *`, which flows to each neighbour that has it too.

use std::collections::BTreeSet;

use corelife_vm::{Direction, Flow};

use crate::evolve::genome::{Genome, Place};

/// The cells of meshes. Any two of them that touch flow into each other.
pub(super) fn choose(genome: &Genome) -> BTreeSet<Place> {
    let flows = |at: Place, way| genome.genes.get(&at).is_some_and(|gene| gene.flow.contains(way));
    let is_two_way = |at: Place, way: Direction| flows(at, way) && flows(at.towards(way), way.opposite());
    let two_ways = |at: Place| Direction::ALL.into_iter().filter(|&way| is_two_way(at, way)).count();
    let mut candidates = Vec::from_iter(genome.genes.keys().copied().filter(|&at| two_ways(at) >= 2));
    candidates.sort_by_key(|&at| std::cmp::Reverse(two_ways(at)));
    let mut stars = BTreeSet::new();
    for at in candidates {
        if Direction::ALL.into_iter().all(|way| is_two_way(at, way) || !stars.contains(&at.towards(way))) {
            stars.insert(at);
        }
    }
    let has_company = |at: &Place| Direction::ALL.into_iter().any(|way| stars.contains(&at.towards(way)));
    stars.iter().copied().filter(has_company).collect()
}

/// The part of a cell's flow that the stars do not give.
pub(super) fn other_flow(at: Place, flow: Flow, stars: &BTreeSet<Place>) -> Flow {
    flow.directions().filter(|&way| !(stars.contains(&at) && stars.contains(&at.towards(way)))).collect()
}
