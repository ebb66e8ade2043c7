//! Warnings. A program can rewrite itself, so each one stays silent wherever a write might put things right.

mod control_flow;
mod reach;

use std::collections::{BTreeMap, BTreeSet};

use corelife_vm::{Direction, Effect, Flow, Inner, Mnemonic, Outer, Point, Program};

use self::control_flow::{ControlFlow, branches, direct, follows_flow, place, pointer};
use crate::{
    diagnostic::{Diagnostic, Diagnostics, quote, warning},
    expand::neighbour,
    names::{Names, Place, in_plot},
    resolve::PlacedCell,
    syntax::Expression,
};

type Written<'a> = BTreeMap<Point, PlacedCell<'a>>;

pub(crate) fn check(program: &Program, written: &Written, names: &Names, report: &mut Diagnostics) {
    let control = ControlFlow::new(program);
    let start = program.start();
    let first = program.cell(program.start());
    if first.flow().is_empty() && !branches(first) {
        let lint = warning(
            "dead-start",
            "the first thread ends after one instruction",
            &written[&start].source.span,
            "the start cell has no flow",
        );
        report.push(lint.with_help("give it a way on: `-> E` in rows, or an arrow in its border"));
    } else {
        let running = control.reachable_from([place(start)]);
        let dead_ends = flow_into_blanks(&control, &running, written, report);
        let dead_jumps = jumps_into_blanks(&control, &running, written, report);
        if !dead_ends && !dead_jumps && !no_loop(&control, &running, written, report) {
            unreachable_code(&control, &running, written, report);
        }
    }
    labels_as_conditions(program, written, names, report);
    reach::check(&control, written, &names.settings, report);
    lone_stars(written, report);
    // A label on the start cell tells the reader something even if nothing uses it.
    for label in written.iter().filter(|(at, _)| **at != start).flat_map(|(_, cell)| &cell.source.labels) {
        if !names.is_used(label) && !label.text.starts_with('_') {
            let lint =
                warning("unused-label", format!("nothing uses {}", quote(&label.text)), &label.span, "unused label");
            report.push(lint.with_help("remove it, or begin it with `_` to keep it as a remark"));
        }
    }
}

/// For a warning about an operand, which may stand in a `.cell`.
fn with_use(lint: Diagnostic, placed: &PlacedCell) -> Diagnostic {
    let used = placed.instruction.iter().filter_map(|code| code.uses.first());
    used.fold(lint, Diagnostic::with_use)
}

fn lone_stars(written: &Written, report: &mut Diagnostics) {
    for placed in written.values().filter(|placed| placed.source.star && placed.star_flow.is_empty()) {
        let span = placed.source.flow_span.as_ref().unwrap_or(&placed.source.span);
        let lint = warning("lone-star", "`*` leads nowhere", span, "no neighbour has `*`");
        report.push(lint.with_help("`*` joins only cells that both have it; for flow one way, write N, E, S or W"));
    }
}

/// Whether there is any. Code that is cut off by such a slip is not a second mistake.
fn flow_into_blanks(
    control: &ControlFlow,
    running: &BTreeSet<Place>,
    written: &Written,
    report: &mut Diagnostics,
) -> bool {
    let mut found = false;
    for (&point, PlacedCell { source, .. }) in written {
        let at = place(point);
        let cell = control.program.cell(point);
        if !running.contains(&at) || !follows_flow(cell) || control.rerouted.contains(&at) {
            continue;
        }
        let is_dead_end = |&direction: &Direction| {
            let next = neighbour(at, direction);
            control.cell(next).is_blank() && !control.overwritten.contains(&next)
        };
        let dead_ends: Flow = cell.flow().directions().filter(is_dead_end).collect();
        if !dead_ends.is_empty() {
            let span = source.flow_span.as_ref().unwrap_or(&source.span);
            let label = format!("a thread that goes {dead_ends} from here ends");
            let lint = warning("flow-into-blank", "flow leads into a blank cell", span, &label);
            report.push(lint.with_help("turn the flow towards code, or remove it if the thread is meant to end"));
            found = true;
        }
    }
    found
}

/// Whether there is any. Beyond the plot a jump may be after a copy, or another warrior's code.
fn jumps_into_blanks(
    control: &ControlFlow,
    running: &BTreeSet<Place>,
    written: &Written,
    report: &mut Diagnostics,
) -> bool {
    let mut found = false;
    for (&point, placed) in written {
        let at = place(point);
        let cell = control.program.cell(point);
        if !running.contains(&at) || !branches(cell) || control.may_change(at) || control.copied.contains(&at) {
            continue;
        }
        let Some(target) = direct(at, &cell.operands()[0]) else { continue };
        if in_plot(target).is_none() || !control.cell(target).is_blank() || control.overwritten.contains(&target) {
            continue;
        }
        let in_row: Vec<_> = written.iter().filter(|(at, _)| place(**at)[1] == target[1]).collect();
        let is_label_line = matches!(in_row[..], [(only, _)] if place(*only) == target)
            && control.cell(neighbour(target, Direction::South)).is_code();
        // A conditional jump to a blank is how a loop ends its thread.
        if is_label_line || cell.mnemonic().effect() != Effect::JumpsIf {
            let span = placed.instruction.as_ref().map_or(&placed.source.span, |code| &code.written.operands[0].span);
            let lint = warning("jump-into-blank", "this leads to a blank cell", span, "a thread that goes there ends");
            report.push(with_use(lint, placed).with_help(if is_label_line {
                "a label alone names a blank cell; write it in the same cell as its instruction"
            } else {
                "aim it at code; `^` counts from this cell, and `&` from the origin"
            }));
            found = true;
        }
    }
    found
}

/// Whether every thread must end, which loses any battle against a warrior that lasts.
fn no_loop(control: &ControlFlow, running: &BTreeSet<Place>, written: &Written, report: &mut Diagnostics) -> bool {
    let may_lead_on = |&at: &Place| {
        let cell = control.cell(at);
        let first = direct(at, &cell.operands()[0]);
        let is_fixed = !control.may_change(at);
        match cell.mnemonic().effect() {
            Effect::AddsFlow(_) => true,
            Effect::Copies if cell.operands()[0].outer != Outer::Value => {
                !is_fixed || first.is_none_or(|source| in_plot(source).is_none() || control.cell(source).is_code())
            }
            _ => branches(cell) && !(is_fixed && first.and_then(in_plot).is_some()),
        }
    };
    let loops = |&at: &Place| control.reachable_from(control.successors(at)).contains(&at);
    if running.iter().any(|at| may_lead_on(at) || loops(at)) {
        return false;
    }
    let is_last = |at: Place| {
        control.cell(at).is_code() && !control.successors(at).iter().any(|&next| control.cell(next).is_code())
    };
    let Some((&point, placed)) = written.iter().find(|&(&at, _)| running.contains(&place(at)) && is_last(place(at)))
    else {
        return false;
    };
    let label =
        if control.successors(place(point)).is_empty() { "no flow leads on from here" } else { "this leads to `data`" };
    let lint = warning("no-loop", "every thread comes to an end", &placed.source.span, label);
    report.push(lint.with_help("lead a flow or a jump back to an earlier cell; nothing falls through to the next one"));
    true
}

/// `jmpxn ^(again) (count)` tests how far away `count` is, and not what it holds.
fn labels_as_conditions(program: &Program, written: &Written, names: &Names, report: &mut Diagnostics) {
    for (&point, placed) in written {
        let mnemonic = program.cell(point).mnemonic();
        if mnemonic.effect() == Effect::JumpsIf
            && !matches!(mnemonic, Mnemonic::JmpRz | Mnemonic::JmpRn)
            && let Some(tested) = placed.instruction.as_ref().map(|code| &code.filled.operands[1])
            && (tested.outer, tested.inner) == (Outer::Value, Inner::Direct)
            && let Expression::Name(name) = &tested.x.number
            && names.is_label(name)
        {
            let message = format!("this tests the distance to {}, which never changes", quote(&name.text));
            let lint = warning("fixed-condition", message, &tested.span, "a plain value");
            report
                .push(with_use(lint, placed).with_help("to test what the cell holds, put `^` before the parenthesis"));
        }
    }
}

fn unreachable_code(control: &ControlFlow, running: &BTreeSet<Place>, written: &Written, report: &mut Diagnostics) {
    // Cells that are read may be templates or tables, and so may all that they lead to.
    let mut needed = running.clone();
    loop {
        let mut named = needed.clone();
        for &at in &needed {
            let cell = control.cell(at);
            let runs_code_there = branches(cell) || cell.mnemonic().effect() == Effect::Copies;
            let first = cell.operands()[0];
            let may_move = |pointer| control.may_change(pointer) || control.copied.contains(&at);
            let is_computed = pointer(at, &first).is_some_and(may_move) || control.changed.contains(&at);
            let is_copied_jump = branches(cell) && control.copied.contains(&at) && first.outer == Outer::Relative;
            if runs_code_there && first.outer != Outer::Value && is_computed || is_copied_jump {
                return;
            }
            for operand in cell.operands() {
                named.extend(pointer(at, operand).into_iter().chain(control.squares(at, operand)));
            }
        }
        let reached = control.reachable_from(named);
        if reached == needed {
            break;
        }
        needed = reached;
    }
    // A stretch of code is reported once, at its head if it has one.
    let lost: Vec<_> =
        control.program.cells().filter(|(at, cell)| cell.is_code() && !needed.contains(&place(*at))).collect();
    let led_to: BTreeSet<_> = lost.iter().flat_map(|&(at, _)| control.successors(place(at))).collect();
    let (heads, others): (Vec<_>, Vec<_>) =
        lost.iter().map(|&(at, _)| at).partition(|&at| !led_to.contains(&place(at)));
    for at in heads.into_iter().chain(others) {
        if !needed.contains(&place(at)) {
            needed.extend(control.reachable_from([place(at)]));
            let lint = warning(
                "unreachable-code",
                "nothing runs or reads this code",
                &written[&at].source.span,
                "never reached",
            );
            report.push(lint.with_help("lead a flow or a jump to it, or remove it"));
        }
    }
}
