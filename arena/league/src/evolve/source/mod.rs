//! A bred program as source that a person can follow.

mod anchors;
mod formula;
mod named_cells;
mod repeats;
mod stars;

use std::collections::BTreeMap;

use corelife_assembler::{Form, Warrior};
use corelife_vm::{Flow, Operand, Program, Step};

use self::named_cells::NamedCells;
use super::genome::{Action, Gene, Genome, Link, Place};

type Labels = BTreeMap<Place, String>;

/// Every cell written out, with a label on each that an operand names.
pub fn labelled_source(name: &str, strategy: &str, program: &Program) -> String {
    let genome = Genome::of(program);
    let labels = labels(&genome);
    let cell = |_, gene: &Gene| instruction(gene.action, &labels) + &arrow(false, gene.flow);
    let rows = String::from_iter(rows(&genome, &labels, cell).iter().map(|row| row.join(" | ") + "\n"));
    formatted(&format!("{}.start start\n\n{rows}", header(name, strategy)), name, program)
}

/// The same with families as named cells, runs as repeats and meshes as `-> *`. The `notes` are comments above it.
pub fn folded_source(name: &str, strategy: &str, notes: &[String], program: &Program) -> String {
    let mut genome = Genome::of(program);
    anchors::choose(&mut genome);
    let labels = labels(&genome);
    genome.genes.retain(|at, gene| *gene != Gene::default() || labels.contains_key(at));
    let named = NamedCells::of(&genome, &labels);
    let stars = stars::choose(&genome);
    let cell = |at, gene: &Gene| {
        let instruction = named.uses.get(&at).cloned().unwrap_or_else(|| instruction(gene.action, &labels));
        instruction + &arrow(stars.contains(&at), stars::other_flow(at, gene.flow, &stars))
    };
    let mut text = header(name, strategy) + "\n";
    if !notes.is_empty() {
        text.extend(notes.iter().map(|note| format!("; {note}\n")).chain(["\n".into()]));
    }
    text += &format!("{}.start start\n\n{}", named.definitions, repeats::fold(&rows(&genome, &labels, cell)));
    formatted(&text, name, program)
}

fn header(name: &str, strategy: &str) -> String {
    format!(".name {name}\n.author corelife evolve\n.strategy {strategy}\n")
}

/// A file must hold the very program that was scored, so text that gives any other yields to the load form.
fn formatted(text: &str, name: &str, program: &Program) -> String {
    let is_exact = |source: &String| {
        corelife_assembler::assemble(source, name).warrior.is_some_and(|warrior| warrior.program == *program)
    };
    let source = corelife_assembler::format(text, Some(Form::Rows)).ok().filter(is_exact);
    source.unwrap_or_else(|| Warrior::new(name, program.clone()).load_form(Form::Rows))
}

/// The text of each cell, with its label, up to the last of each row.
fn rows(genome: &Genome, labels: &Labels, cell: impl Fn(Place, &Gene) -> String) -> Vec<Vec<String>> {
    let text = |at: Place| match genome.genes.get(&at) {
        Some(gene) => labels.get(&at).map(|label| format!("{label}: ")).unwrap_or_default() + &cell(at, gene),
        None => ".".into(),
    };
    let row = |y| {
        let last = genome.genes.keys().filter(|at| at.y == y).map(|at| at.x).max().unwrap_or(0);
        (0..=last).map(|x| text(Place::new(x, y))).collect()
    };
    (0..=genome.genes.keys().map(|at| at.y).max().unwrap_or(0)).map(row).collect()
}

/// `p1`, `p2`… for data and `c1`, `c2`… for code, in reading order.
fn labels(genome: &Genome) -> Labels {
    let is_named = |at: &Place| genome.genes.values().any(|gene| gene.action.anchors().any(|anchor| anchor == *at));
    let mut labels = Labels::from([(genome.start, "start".into())]);
    for (letter, places) in [('p', genome.data()), ('c', genome.code())] {
        let named = places.into_iter().filter(|at| *at != genome.start && is_named(at));
        labels.extend(named.zip(1..).map(|(at, number)| (at, format!("{letter}{number}"))));
    }
    labels
}

fn arrow(has_star: bool, flow: Flow) -> String {
    let star = if has_star { "*" } else { "" };
    if has_star || !flow.is_empty() { format!(" -> {star}{flow}") } else { String::new() }
}

fn instruction(action: Action, labels: &Labels) -> String {
    let numbers = action.links.map(|link| [link.operand.x, link.operand.y].map(|number| number.to_string()));
    instruction_with(action, &numbers, labels)
}

/// With these expressions for X and Y of each operand that has no label.
fn instruction_with(action: Action, numbers: &[[String; 2]; 2], labels: &Labels) -> String {
    let operands = action.used_links().iter().zip(numbers).map(|(link, numbers)| operand(link, numbers, labels));
    format!("{} {}", action.mnemonic, Vec::from_iter(operands).join(" "))
}

fn operand(link: &Link, [x, y]: &[String; 2], labels: &Labels) -> String {
    let Operand { outer, inner, step_x, step_y, .. } = link.operand;
    let marked = |text: &str, step: Step| format!("{}{text}{}", step.marks().0, step.marks().1);
    let pair = match link.anchor.and_then(|anchor| labels.get(&anchor)) {
        Some(label) if step_x == step_y => marked(label, step_x),
        Some(label) => format!("{},{}", marked(label, step_x), marked(label, step_y)),
        None => format!("{},{}", marked(x, step_x), marked(y, step_y)),
    };
    format!("{}({}{pair})", outer.symbol(), inner.symbol())
}
