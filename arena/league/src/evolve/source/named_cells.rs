//! Families of cells, each as one `.cell`.

use std::collections::BTreeMap;

use corelife_vm::{Mnemonic, Operand, Outer};

use super::formula::formula;
use super::{Labels, instruction_with};
use crate::evolve::genome::{Action, Genome, Link, Place};

pub(super) const SMALLEST_FAMILY: usize = 3;

/// The instruction with its anchors, but no numbers.
fn without_numbers(mut action: Action) -> Action {
    action.links = action.links.map(|link| Link { operand: Operand { x: 0, y: 0, ..link.operand }, ..link });
    action
}

#[derive(Default)]
pub(super) struct NamedCells {
    /// A line for each.
    pub definitions: String,
    /// What stands in each member's place.
    pub uses: BTreeMap<Place, String>,
}

impl NamedCells {
    pub fn of(genome: &Genome, labels: &Labels) -> Self {
        let families = families(genome);
        let words = Vec::from_iter(families.iter().map(|family| word_for(family.members[0].1)));
        let mut named = Self::default();
        for (place, (family, &word)) in families.iter().zip(&words).enumerate() {
            let count = |words: &[&str]| words.iter().filter(|&&other| other == word).count();
            let needs_number = count(&words) > 1 || word == family.members[0].1.mnemonic.name();
            let name = if needs_number { format!("{word}{}", count(&words[..=place])) } else { word.into() };
            named.add(&name, family, labels);
        }
        named
    }

    fn add(&mut self, name: &str, family: &Family, labels: &Labels) {
        let parameters = family.parameters();
        let parameter = |slot: usize| ["x", "y", "x2", "y2"][if parameters[0] >= 2 { slot - 2 } else { slot }].into();
        let call = |argument: &dyn Fn(usize) -> String| match parameters[..] {
            [] => name.to_owned(),
            _ => format!("{name}({})", Vec::from_iter(parameters.iter().map(|&slot| argument(slot))).join(",")),
        };
        let expression = |slot: usize| family.formulas[slot].clone().unwrap_or_else(|| parameter(slot));
        let body = instruction_with(family.members[0].1, &[[0, 1], [2, 3]].map(|slots| slots.map(expression)), labels);
        self.definitions += &format!(".cell {} {body}\n", call(&parameter));
        for &(at, action) in &family.members {
            self.uses.insert(at, call(&|slot| numbers(action)[slot].to_string()));
        }
    }
}

/// What such a cell does, or else its mnemonic.
fn word_for(action: Action) -> &'static str {
    match action.mnemonic {
        Mnemonic::Move if action.own_aim().is_some_and(|aim| aim.has_step()) => "sweep",
        Mnemonic::Move if action.links[0].operand.outer == Outer::Value => "bomb",
        Mnemonic::Move => "copy",
        Mnemonic::Sow => "seed",
        Mnemonic::Prot => "shield",
        Mnemonic::Rand => "roll",
        Mnemonic::Nop => "wait",
        other => other.name(),
    }
}

/// X and Y of the first operand, and then of the second.
fn numbers(Action { links: [first, second], .. }: Action) -> [i64; 4] {
    [first.operand.x, first.operand.y, second.operand.x, second.operand.y]
}

/// Cells that differ only in their numbers.
struct Family {
    members: Vec<(Place, Action)>,
    /// For each of the [`numbers`], one expression that gives it in every member, if there is one.
    formulas: [Option<String>; 4],
}

impl Family {
    fn new(members: Vec<(Place, Action)>) -> Self {
        let values = |slot: usize| Vec::from_iter(members.iter().map(|&(at, action)| (at, numbers(action)[slot])));
        Self { formulas: [0, 1, 2, 3].map(|slot| formula(&values(slot))), members }
    }

    /// Those of the [`numbers`] that each member must give.
    fn parameters(&self) -> Vec<usize> {
        (0..4).filter(|&slot| self.formulas[slot].is_none()).collect()
    }
}

/// In reading order. Those with no parameters are found first, since their cells are the shortest to write.
fn families(genome: &Genome) -> Vec<Family> {
    type Likeness = fn(Action) -> Action;
    let passes: [(Likeness, usize); 4] =
        [(without_numbers, 0), (|same| same, 0), (Action::kind, 2), (without_numbers, 2)];
    let mut families: Vec<Family> = Vec::new();
    for (likeness, most_parameters) in passes {
        let is_taken = |at: Place| families.iter().flat_map(|family| &family.members).any(|member| member.0 == at);
        let free = genome.code().into_iter().filter(|&at| !is_taken(at));
        let mut rest = Vec::from_iter(free.map(|at| (at, genome.action(at))));
        while let Some(&(_, first)) = rest.first() {
            let family = Family::new(rest.extract_if(.., |member| likeness(member.1) == likeness(first)).collect());
            // With all its numbers as parameters, a name would only hide the mnemonic.
            let most_parameters = most_parameters.min(2 * first.used_links().len() - 1);
            if family.members.len() >= SMALLEST_FAMILY && family.parameters().len() <= most_parameters {
                families.push(family);
            }
        }
    }
    families.sort_by_key(|family| family.members[0].0);
    families
}
