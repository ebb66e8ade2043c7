//! Warnings. A program can rewrite itself, so each one stays silent wherever a write might put things right.

use std::collections::{BTreeMap, BTreeSet};

use corelife_vm::{Cell, Direction, Effect, Flow, Inner, Operand, Outer, PLOT_SIDE, Point, Program, Step};

use crate::{
    diagnostic::{Report, quote, warning},
    document,
    names::{Names, Place},
};

type Written<'a> = BTreeMap<Point, &'a document::Cell>;

pub(crate) fn check(program: &Program, written: &Written, names: &Names, report: &mut Report) {
    let survey = Survey::new(program);
    let (start, first) = (program.start(), program.cell(program.start()));
    if first.flow().is_empty() && !branches(first) {
        let lint = warning(
            "dead-start",
            "the first thread ends after one instruction",
            &written[&start].span,
            "the start cell has no flow",
        );
        report.push(lint.with_help("give it a way on: `-> E` in rows, or an arrow in its border"));
    } else {
        let running = survey.reach([place(start)]);
        let dead_ends = flow_into_blanks(&survey, &running, written, report);
        let dead_jumps = jumps_into_blanks(&survey, &running, written, report);
        if !dead_ends && !dead_jumps {
            unreachable_code(&survey, &running, written, report);
        }
    }
    // A label on the start cell tells the reader something even if nothing uses it.
    for label in written.iter().filter(|(at, _)| **at != start).flat_map(|(_, cell)| &cell.labels) {
        if !names.is_used(label) && !label.text.starts_with('_') {
            let lint =
                warning("unused-label", format!("nothing uses {}", quote(&label.text)), &label.span, "unused label");
            report.push(lint.with_help("remove it, or begin it with `_` to keep it as a remark"));
        }
    }
}

/// Whether there is any. Code that is cut off by such a slip is not a second mistake.
fn flow_into_blanks(survey: &Survey, running: &BTreeSet<Place>, written: &Written, report: &mut Report) -> bool {
    let mut found = false;
    for (&point, source) in written {
        let (at, cell) = (place(point), survey.program.cell(point));
        if !running.contains(&at) || !follows_flow(cell) || survey.rerouted.contains(&at) {
            continue;
        }
        let is_dead_end = |&direction: &Direction| {
            let next = neighbour(at, direction);
            survey.cell(next).is_blank() && !survey.overwritten.contains(&next)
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
fn jumps_into_blanks(survey: &Survey, running: &BTreeSet<Place>, written: &Written, report: &mut Report) -> bool {
    let mut found = false;
    for (&point, source) in written {
        let (at, cell) = (place(point), survey.program.cell(point));
        if !running.contains(&at) || !branches(cell) || survey.may_change(at) || survey.copied.contains(&at) {
            continue;
        }
        let Some(target) = direct(at, &cell.operands()[0]) else { continue };
        let in_plot = target.iter().all(|n| (0..PLOT_SIDE.into()).contains(n));
        if !in_plot || !survey.cell(target).is_blank() || survey.overwritten.contains(&target) {
            continue;
        }
        let in_row: Vec<_> = written.iter().filter(|(at, _)| place(**at)[1] == target[1]).collect();
        let is_label_line = matches!(in_row[..], [(only, _)] if place(*only) == target)
            && survey.cell(neighbour(target, Direction::South)).is_code();
        // A conditional jump to a blank is how a loop ends its thread.
        if is_label_line || cell.mnemonic().effect() != Effect::JumpsIf {
            let span = source.instruction.as_ref().map_or(&source.span, |code| &code.operands[0].span);
            let lint = warning("jump-into-blank", "this leads to a blank cell", span, "a thread that goes there ends");
            report.push(lint.with_help(if is_label_line {
                "a label alone names a blank cell; write it in the same cell as its instruction"
            } else {
                "aim it at code; `^` counts from this cell, and `&` from the origin"
            }));
            found = true;
        }
    }
    found
}

fn unreachable_code(survey: &Survey, running: &BTreeSet<Place>, written: &Written, report: &mut Report) {
    // Cells that are read may be templates or tables, and so may all that they lead to.
    let mut needed = running.clone();
    loop {
        let mut named = needed.clone();
        for &at in &needed {
            let cell = survey.cell(at);
            let runs_code_there = branches(cell) || cell.mnemonic().effect() == Effect::Copies;
            let first = cell.operands()[0];
            let may_move = |pointer| survey.may_change(pointer) || survey.copied.contains(&at);
            let is_computed = pointer(at, &first).is_some_and(may_move) || survey.changed.contains(&at);
            let is_copied_jump = branches(cell) && survey.copied.contains(&at) && first.outer == Outer::Relative;
            if runs_code_there && first.outer != Outer::Value && is_computed || is_copied_jump {
                return;
            }
            for operand in cell.operands() {
                named.extend(pointer(at, operand).into_iter().chain(survey.squares(at, operand)));
            }
        }
        let reached = survey.reach(named);
        if reached == needed {
            break;
        }
        needed = reached;
    }
    // A stretch of code is reported once, at its head if it has one.
    let lost: Vec<_> =
        survey.program.cells().filter(|(at, cell)| cell.is_code() && !needed.contains(&place(*at))).collect();
    let led_to: BTreeSet<_> = lost.iter().flat_map(|&(at, _)| survey.successors(place(at))).collect();
    let (heads, others): (Vec<_>, Vec<_>) =
        lost.iter().map(|&(at, _)| at).partition(|&at| !led_to.contains(&place(at)));
    for at in heads.into_iter().chain(others) {
        if !needed.contains(&place(at)) {
            needed.extend(survey.reach([place(at)]));
            let lint =
                warning("unreachable-code", "nothing runs or reads this code", &written[&at].span, "never reached");
            report.push(lint.with_help("lead a flow or a jump to it, or remove it"));
        }
    }
}

/// What the program's own writes might do to it.
struct Survey<'a> {
    program: &'a Program,
    /// Squares that may be given a copy of a cell.
    overwritten: BTreeSet<Place>,
    /// Squares whose cell may be copied.
    copied: BTreeSet<Place>,
    /// Squares whose value may change.
    changed: BTreeSet<Place>,
    /// Squares that may lose some of their flow.
    rerouted: BTreeSet<Place>,
    gained: BTreeMap<Place, Flow>,
    /// The values that are moved into each square, as a pointer is set up.
    loaded: BTreeMap<Place, Vec<Place>>,
}

impl<'a> Survey<'a> {
    fn new(program: &'a Program) -> Self {
        let [overwritten, copied, changed, rerouted] = Default::default();
        let (gained, loaded) = Default::default();
        let mut survey = Self { program, overwritten, copied, changed, rerouted, gained, loaded };
        for (at, cell) in program.cells() {
            if let (Effect::Copies, [from, to]) = (cell.mnemonic().effect(), cell.operands())
                && let Some(to) = direct(place(at), to)
            {
                let value = direct(place(at), from).map_or(*from, |from| survey.cell(from).operands()[0]);
                survey.loaded.entry(to).or_default().push([value.x, value.y]);
            }
        }
        program.cells().for_each(|(at, cell)| survey.note_writes(place(at), cell));
        survey
    }

    fn note_writes(&mut self, at: Place, cell: Cell) {
        let operands = cell.operands();
        self.changed
            .extend(operands.iter().filter(|operand| operand.has_step()).filter_map(|operand| pointer(at, operand)));
        let targets = self.squares(at, &operands[operands.len() - 1]);
        let mut gained = Flow::NONE;
        match cell.mnemonic().effect() {
            Effect::Copies if operands[0].outer != Outer::Value => {
                let sources = self.squares(at, &operands[0]);
                gained = sources.iter().flat_map(|&source| self.cell(source).flow().directions()).collect();
                self.copied.extend(sources);
                self.overwritten.extend(&targets);
            }
            Effect::Calculates => self.changed.extend(&targets),
            Effect::RemovesFlow => self.rerouted.extend(&targets),
            Effect::AddsFlow(direction) => gained = gained.with(direction),
            Effect::Copies | Effect::Nothing | Effect::Jumps | Effect::JumpsIf | Effect::Splits => {}
        }
        for target in targets {
            let flow = self.gained.entry(target).or_default();
            *flow = gained.directions().fold(*flow, Flow::with);
        }
    }

    fn may_change(&self, at: Place) -> bool {
        self.changed.contains(&at) || self.overwritten.contains(&at) || self.loaded.contains_key(&at)
    }

    fn cell(&self, [x, y]: Place) -> Cell {
        x.try_into().ok().zip(y.try_into().ok()).map_or(Cell::BLANK, |(x, y)| self.program.cell(Point::new(x, y)))
    }

    /// The squares that an operand is likely to name: through a pointer, where it aims at first and as it steps.
    fn squares(&self, at: Place, operand: &Operand) -> Vec<Place> {
        let Some(pointer) = pointer(at, operand) else { return direct(at, operand).into_iter().collect() };
        let base = match operand.outer {
            Outer::Value => return Vec::new(),
            Outer::Relative => at,
            Outer::Origin => [0, 0],
            Outer::Pointer => pointer,
        };
        let step = [operand.step_x, operand.step_y].map(|step| match step {
            Step::None => 0,
            Step::PreIncrement | Step::PostIncrement => 1,
            Step::PreDecrement | Step::PostDecrement => -1,
        });
        let held = self.cell(pointer).operands()[0];
        let values = self.loaded.get(&pointer).into_iter().flatten().copied().chain([[held.x, held.y]]);
        let steps = if operand.has_step() { i64::from(PLOT_SIDE) } else { 0 };
        values.flat_map(|value| (0..=steps).map(move |n| sum(sum(base, value), step.map(|step| step * n)))).collect()
    }

    fn successors(&self, at: Place) -> Vec<Place> {
        let cell = self.cell(at);
        let gained = self.gained.get(&at).copied().unwrap_or_default();
        let own = if follows_flow(cell) { cell.flow() } else { Flow::NONE };
        let mut next: Vec<_> = own.directions().chain(gained.directions()).map(|way| neighbour(at, way)).collect();
        if branches(cell) {
            next.extend(direct(at, &cell.operands()[0]));
        }
        next
    }

    fn reach(&self, roots: impl IntoIterator<Item = Place>) -> BTreeSet<Place> {
        let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(roots));
        while let Some(at) = waiting.pop() {
            if reached.insert(at) {
                waiting.extend(self.successors(at));
            }
        }
        reached
    }
}

fn branches(cell: Cell) -> bool {
    matches!(cell.mnemonic().effect(), Effect::Jumps | Effect::JumpsIf | Effect::Splits)
}

fn follows_flow(cell: Cell) -> bool {
    cell.is_code() && cell.mnemonic().effect() != Effect::Jumps
}

fn place(at: Point) -> Place {
    [at.x.into(), at.y.into()]
}

fn sum(a: Place, b: Place) -> Place {
    [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
}

fn neighbour(at: Place, direction: Direction) -> Place {
    sum(at, direction.offset().into())
}

/// The square that an operand names without a pointer.
fn direct(at: Place, operand: &Operand) -> Option<Place> {
    match (operand.outer, operand.inner) {
        (Outer::Relative, Inner::Direct) => Some(sum(at, [operand.x, operand.y])),
        (Outer::Origin, Inner::Direct) => Some([operand.x, operand.y]),
        _ => None,
    }
}

fn pointer(at: Place, operand: &Operand) -> Option<Place> {
    match operand.inner {
        Inner::Direct => None,
        Inner::Relative => Some(sum(at, [operand.x, operand.y])),
        Inner::Origin => Some([operand.x, operand.y]),
    }
}
