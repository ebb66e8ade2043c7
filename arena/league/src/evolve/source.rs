//! A bred program as source that a person can follow, with a label on each cell that an operand names.

use std::collections::BTreeMap;

use corelife_assembler::{Form, Warrior};
use corelife_vm::{Operand, Program, Step};

use super::genome::{Gene, Genome, Link, Place};

type Labels = BTreeMap<Place, String>;

pub fn labelled_source(name: &str, strategy: &str, program: &Program) -> String {
    let genome = Genome::of(program);
    let labels = labels(&genome);
    let mut text = format!(".name {name}\n.author corelife evolve\n.strategy {strategy}\n.start start\n\n");
    for y in 0..=genome.genes.keys().map(|at| at.y).max().unwrap_or(0) {
        let last = genome.genes.keys().filter(|at| at.y == y).map(|at| at.x).max().unwrap_or(0);
        let cells = (0..=last).map(|x| Place::new(x, y)).map(|at| match genome.genes.get(&at) {
            Some(gene) => labels.get(&at).map(|label| format!("{label}: ")).unwrap_or_default() + &cell(gene, &labels),
            None => ".".into(),
        });
        text += &(cells.collect::<Vec<_>>().join(" | ") + "\n");
    }
    corelife_assembler::format(&text, Some(Form::Rows))
        .unwrap_or_else(|_| Warrior::new(name, program.clone()).load_form(Form::Rows))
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

fn cell(Gene { action, flow }: &Gene, labels: &Labels) -> String {
    let operands: Vec<_> = action.used_links().iter().map(|link| operand(link, labels)).collect();
    let arrow = if flow.is_empty() { String::new() } else { format!(" -> {flow}") };
    format!("{} {}{arrow}", action.mnemonic, operands.join(" "))
}

fn operand(link: &Link, labels: &Labels) -> String {
    let Some(label) = link.anchor.and_then(|anchor| labels.get(&anchor)) else { return link.operand.to_string() };
    let Operand { outer, inner, step_x, step_y, .. } = link.operand;
    let marked = |step: Step| format!("{}{label}{}", step.marks().0, step.marks().1);
    let pair = if step_x == step_y { marked(step_x) } else { format!("{},{}", marked(step_x), marked(step_y)) };
    format!("{}({}{pair})", outer.symbol(), inner.symbol())
}
