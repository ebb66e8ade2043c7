//! Proof that the fixtures leave nothing out. Only what a fixture really runs counts.

use std::collections::BTreeSet;
use std::path::PathBuf;

use corelife_vm::{Cell, Direction, Event, Flow, Inner, Mnemonic, Operand, Outer, Point, Step, Target, WriteOutcome};
use libtest_mimic::Failed;

use crate::fixture::{Fixture, input_of};

pub fn check(paths: &[PathBuf]) -> Result<(), Failed> {
    let mut missing = required();
    for path in paths {
        let text = std::fs::read_to_string(path)?.replace("\r\n", "\n");
        let mut events = Vec::new();
        Fixture::parse(input_of(&text))?.battle()?.run_observed(&mut |event| events.push(event));
        for instruction in events.chunk_by(|_, next| !matches!(next, Event::Run { .. })) {
            for fact in shown_by(instruction) {
                missing.remove(&fact);
            }
        }
    }
    if missing.is_empty() { Ok(()) } else { Err(format!("no fixture shows {missing:#?}").into()) }
}

fn required() -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    for &mnemonic in Mnemonic::ALL {
        facts.insert(mnemonic.to_string());
        if mnemonic.is_jump() && mnemonic != Mnemonic::Jmp {
            facts.extend([true, false].map(|taken| jump(mnemonic, taken)));
        }
    }
    for (outer, inner) in Outer::ALL.into_iter().flat_map(|outer| Inner::ALL.map(|inner| (outer, inner))) {
        for (index, step) in (0..2).flat_map(|index| Step::ALL.map(|step| (index, step))) {
            let mut operands = [Operand::new(Outer::Relative, Inner::Direct, 0, 0); 2];
            operands[index] = Operand { step_x: step, step_y: step, ..Operand::new(outer, inner, 0, 0) };
            facts.extend(Cell::new(Mnemonic::Move, &operands, Flow::NONE).iter().flat_map(addressing));
        }
    }
    facts.extend(Direction::ALL.map(|direction| format!("flow over the {direction:?} edge")));
    let writes = ["write Written", "write Shield", "write WonDice", "write LostDice", "seed true", "seed false"];
    let threads = ["next Queued", "next Merged", "next OverLimit", "out with threads true", "out with threads false"];
    let births = ["birth OwnSquare", "birth BrokeShield", "birth Cleared"];
    facts.extend(writes.into_iter().chain(threads).chain(births).map(String::from));
    facts
}

fn jump(mnemonic: Mnemonic, taken: bool) -> String {
    format!("{mnemonic} {}", if taken { "taken" } else { "not taken" })
}

fn addressing(cell: &Cell) -> Vec<String> {
    let facts = |(operand, role): (&Operand, &str)| {
        [
            format!("{role} with outer {:?} and inner {:?}", operand.outer, operand.inner),
            format!("{role} with {:?} on X", operand.step_x),
            format!("{role} with {:?} on Y", operand.step_y),
        ]
    };
    cell.operands().iter().zip(["source", "target"]).flat_map(facts).collect()
}

/// What one instruction shows, with the end of the tick if that follows it.
fn shown_by(events: &[Event]) -> Vec<String> {
    let Event::Run { cell, at: from, .. } = events[0] else { unreachable!("a battle begins with an instruction") };
    let mut facts = vec![cell.mnemonic().to_string()];
    if cell.mnemonic() == Mnemonic::Move {
        facts.extend(addressing(&cell));
    }
    let mut first_operand = None;
    for &event in events {
        match event {
            Event::Resolved { operand: 0, target, .. } => first_operand = Some(target),
            Event::Successor { at, .. } if cell.mnemonic().is_jump() => {
                facts.push(jump(cell.mnemonic(), first_operand == Some(Target::Square(at))));
            }
            Event::Successor { at, fate, .. } => {
                facts.push(format!("next {fate:?}"));
                let crossed = cell.flow().directions().filter(|&direction| goes_backwards(from, at, direction));
                facts.extend(crossed.map(|direction| format!("flow over the {direction:?} edge")));
            }
            Event::Write { outcome: WriteOutcome::WonDice(_), .. } => facts.push("write WonDice".into()),
            Event::Write { outcome: WriteOutcome::LostDice(_), .. } => facts.push("write LostDice".into()),
            Event::Write { outcome, .. } => facts.push(format!("write {outcome:?}")),
            Event::Sown { took, .. } => facts.push(format!("seed {took}")),
            Event::Birth { effect, .. } => facts.push(format!("birth {effect:?}")),
            Event::Out { exit, .. } => facts.push(format!("out with threads {}", exit.threads > 0)),
            _ => {}
        }
    }
    facts
}

/// Whether a step in `direction` ended far the other way, as it does over an edge.
fn goes_backwards(from: Point, to: Point, direction: Direction) -> bool {
    let (x, y) = direction.offset();
    (i64::from(to.x) - i64::from(from.x)) * x + (i64::from(to.y) - i64::from(from.y)) * y < -PLOT_REACH
}

/// The least that a step over an edge moves is 15, and no `split` within a plot moves this far.
const PLOT_REACH: i64 = 12;
