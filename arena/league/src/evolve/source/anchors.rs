//! Which operands are written as labels, and which as numbers.

use std::collections::BTreeMap;

use corelife_vm::{Mnemonic, Operand};

use super::named_cells::SMALLEST_FAMILY;
use crate::evolve::genome::{Action, Genome, Link, Place};

/// Leaves an anchor on just those operands that read better with a label.
pub(super) fn choose(genome: &mut Genome) {
    anchor_shared_blanks(genome);
    loosen(genome);
}

/// A blank square of the plot that a whole family names deserves a label too.
fn anchor_shared_blanks(genome: &mut Genome) {
    let mut namers = BTreeMap::<Place, Vec<(Place, usize)>>::new();
    for (&at, gene) in &genome.genes {
        for (slot, link) in gene.action.used_links().iter().enumerate() {
            if let Some(blank) = link.named(at).filter(|named| named.is_in_plot() && !genome.genes.contains_key(named))
            {
                namers.entry(blank).or_default().push((at, slot));
            }
        }
    }
    for (blank, namers) in namers.into_iter().filter(|(_, namers)| namers.len() >= SMALLEST_FAMILY) {
        genome.genes.entry(blank).or_default();
        for (at, slot) in namers {
            let link = &mut genome.genes.entry(at).or_default().action.links[slot];
            *link = Link { operand: Operand { x: 0, y: 0, ..link.operand }, anchor: Some(blank) };
        }
    }
}

/// Gives an operand back its numbers, where those and not the cell that it names are what its kin have in common.
/// A row of cells that each copy the one above is one family, and a sweeper's lane names a cell only by chance.
fn loosen(genome: &mut Genome) {
    let before = genome.genes.clone();
    for (&at, gene) in &mut genome.genes {
        let own_shape = shape(gene.action);
        let kin = Vec::from_iter(before.iter().filter(|(_, other)| shape(other.action) == own_shape));
        let sends_a_thread = own_shape.mnemonic.is_jump() || own_shape.mnemonic == Mnemonic::Split;
        for (slot, link) in gene.action.links.iter_mut().enumerate().filter(|(_, link)| link.anchor.is_some()) {
            let count = |has: &dyn Fn(Place, Link) -> bool| {
                kin.iter().filter(|(at, other)| has(**at, other.action.links[slot])).count()
            };
            let numbers = link.written(at);
            let same_anchor = count(&|_, other| other.anchor == link.anchor);
            let same_numbers = count(&|at, other| other.written(at) == numbers);
            let is_rare = same_anchor < SMALLEST_FAMILY && 2 * count(&|_, other| other.anchor.is_some()) < kin.len();
            if same_numbers > same_anchor || is_rare && !sends_a_thread {
                *link = Link::loose(numbers);
            }
        }
    }
}

/// The instruction with no numbers and no anchors.
fn shape(mut action: Action) -> Action {
    action.links = action.links.map(|link| Link::loose(Operand { x: 0, y: 0, ..link.operand }));
    action
}
