//! Makes a warrior of a document: names become numbers, and each cell is checked.

use std::collections::BTreeMap;

use corelife_vm::{Cell, CellError, Flow, Inner, Mnemonic, Operand, Outer, PLOT_SIDE, Program, Role};

use crate::{
    SourceMap, Warrior,
    diagnostic::{Diagnostic, Report, closest, error, quote},
    document::{self, Document, Setting},
    expand::Grid,
    layout, lints,
    names::{Meaning, Names, Place, Scope, in_plot},
    redcode,
    syntax::{self, Instruction, Word},
    warrior::one_line,
};

pub(crate) fn resolve(document: &Document, default_name: &str, report: &mut Report) -> (Option<Warrior>, SourceMap) {
    check_directives_stand_once(document, report);
    let mut names = Names::new(document, report);
    let grid = Grid::new(document, &mut names, report);
    names.incomplete = grid.stopped_at.is_some();
    for &(at, cell) in &grid.cells {
        for label in &cell.labels {
            names.define(label, Meaning::Label(Some(at)), report);
        }
    }

    let (mut cells, mut written, mut outside) = (Vec::new(), BTreeMap::new(), [false; 2]);
    for &(at, source) in &grid.cells {
        let cell = resolve_cell(source, at, &mut names, report);
        if let Some(point) = in_plot(at) {
            written.insert(point, source);
            cells.extend(cell.map(|cell| (point, cell)));
        } else if !source.labels.is_empty() || cell.is_some_and(|cell| !cell.is_blank()) {
            let axis = usize::from(at[1] >= PLOT_SIDE.into());
            if !std::mem::replace(&mut outside[axis], true) {
                report.push(outside_plot(source, at, axis));
            }
        }
    }
    if let Some(span) = grid.stopped_at.as_ref().filter(|_| outside == [false; 2]) {
        report.push(layout::too_many_cells(span));
    }

    let start = find_start(document, &grid, &mut names, report).and_then(in_plot);
    let source_map = SourceMap::new(&written);
    let Some(start) = start.filter(|_| !report.has_errors()) else { return (None, source_map) };
    let program = Program::new(cells, start).expect("the plot and the start have been checked");
    lints::check(&program, &written, &names, report);
    (Some(describe(Warrior::new(one_line(default_name), program), document)), source_map)
}

fn outside_plot(cell: &document::Cell, at: Place, axis: usize) -> Diagnostic {
    let (too, line) = [("wide", "column"), ("tall", "row")][axis];
    let label = format!("this cell is in {line} {}", at[axis].saturating_add(1));
    error("outside-plot", format!("the program is too {too}"), &cell.span, &label)
        .with_help(format!("a program has at most {PLOT_SIDE} columns and {PLOT_SIDE} rows"))
}

fn check_directives_stand_once(document: &Document, report: &mut Report) {
    let mut seen = BTreeMap::new();
    for directive in document.directives() {
        let keyword = match directive.setting {
            Setting::Text("strategy", _) | Setting::Const(..) => continue,
            Setting::Text(keyword, _) => keyword,
            Setting::Start(_) => "start",
        };
        let first = *seen.entry(keyword).or_insert(&directive.span);
        if *first != directive.span {
            let mistake = error(
                "duplicate-directive",
                format!("`.{keyword}` is given twice"),
                &directive.span,
                "given again here",
            );
            report.push(mistake.with_related(first, "first given here").with_help("keep one of the two"));
        }
    }
}

fn describe(mut warrior: Warrior, document: &Document) -> Warrior {
    for directive in document.directives() {
        let Setting::Text(keyword, text) = &directive.setting else { continue };
        let text = one_line(text);
        match *keyword {
            "strategy" => warrior.strategy.push(text),
            _ if text.is_empty() => {}
            "name" => warrior.name = text,
            "author" => warrior.author = Some(text),
            "win" => warrior.win = Some(text),
            _ => warrior.lose = Some(text),
        }
    }
    warrior
}

/// `None` only if there is an error.
fn find_start(document: &Document, grid: &Grid, names: &mut Names, report: &mut Report) -> Option<Place> {
    let may_be_code = |cell: &document::Cell| {
        cell.broken || cell.instruction.as_ref().is_some_and(|code| !code.mnemonic.text.eq_ignore_ascii_case("data"))
    };
    let named = document.directives().find_map(|directive| match &directive.setting {
        Setting::Start(label) => Some(label),
        _ => None,
    });
    let Some(label) = named else {
        let first = grid.cells.iter().find(|(_, cell)| may_be_code(cell));
        if first.is_none() && !names.incomplete && report.unread_labels.is_none() {
            let span = grid.cells.first().map_or(0..0, |(_, cell)| cell.span.clone());
            let mistake = error(
                "no-code",
                "the program has no instruction to start on",
                &span,
                "expected a cell that is not `data`",
            );
            report.push(mistake.with_help("the smallest warrior is `move ^(0,0) ^(1,0) -> E`"));
        }
        return first.map(|&(at, _)| at);
    };
    let label = label.as_ref()?;
    let refuse = |why: &str, remark| error("bad-start", format!("{} {why}", quote(&label.text)), &label.span, remark);
    let Meaning::Label(place) = names.look_up(label, report)? else {
        report.push(refuse("is a constant", "expected a label").with_help("label the cell to start on"));
        return None;
    };
    let &(at, cell) = grid.cells.iter().find(|&&(at, _)| Some(at) == place)?;
    if !may_be_code(cell) {
        let mistake =
            refuse("is `data`", "the first thread would end at once").with_related(&cell.span, "this is the cell");
        report.push(mistake.with_help("start on an instruction; `nop` also holds a value"));
    }
    Some(at)
}

fn resolve_cell(source: &document::Cell, at: Place, names: &mut Names, report: &mut Report) -> Option<Cell> {
    let Some(instruction) = &source.instruction else {
        return (!source.broken).then_some(Cell::BLANK.with_flow(source.flow));
    };
    let mut operands: Vec<_> =
        instruction.operands.iter().map(|operand| resolve_operand(operand, at, names, report)).collect();
    let Some(mnemonic) = Mnemonic::from_name(&instruction.mnemonic.text) else {
        if !report.has("unknown-mnemonic", &instruction.mnemonic.span) {
            report.push(unknown_mnemonic(&instruction.mnemonic, operands.is_empty()));
        }
        return None;
    };
    if operands.is_empty() && mnemonic.roles() == [Role::Held] {
        operands.push(Operand::value(0, 0));
    }
    if operands.len() != mnemonic.roles().len() {
        report.push(operand_count(mnemonic, instruction));
        return None;
    }
    // `Cell::new` stops at the first fault, so each operand is tried beside one that is always legal.
    for (index, written) in instruction.operands.iter().enumerate() {
        let mut alone = vec![Operand::new(Outer::Relative, Inner::Direct, 0, 0); operands.len()];
        alone[index] = operands[index];
        if let Err(fault) = Cell::new(mnemonic, &alone, Flow::NONE) {
            report.push(illegal_operand(fault, mnemonic, written));
        }
    }
    Cell::new(mnemonic, &operands, source.flow).ok()
}

/// A number that has an error becomes 0, so that the modes can still be checked.
fn resolve_operand(written: &syntax::Operand, at: Place, names: &mut Names, report: &mut Report) -> Operand {
    let syntax::Operand { outer, inner, .. } = *written;
    let from_origin = inner == Inner::Origin || inner == Inner::Direct && outer == Outer::Origin;
    let coordinates = [&written.x, written.y.as_ref().unwrap_or(&written.x)];
    let [x, y] = [0, 1].map(|axis| {
        let scope = Scope::Cell { at, axis, base: if from_origin { 0 } else { at[axis] } };
        names.evaluate(&coordinates[axis].number, scope, report).unwrap_or(0)
    });
    Operand { outer, inner, x, y, step_x: coordinates[0].step, step_y: coordinates[1].step }
}

fn unknown_mnemonic(word: &Word, stands_alone: bool) -> Diagnostic {
    let help = if let Some(advice) = redcode::advice(&word.text) {
        advice.into()
    } else if let Some(guess) = closest(&word.text, Mnemonic::ALL.iter().map(|known| known.name())) {
        format!("did you mean `{guess}`?")
    } else if stands_alone {
        "if this is a label, put a colon after it".into()
    } else {
        "the common ones are data, nop, move, add, sub, rand, jmp, split, prot and sow".into()
    };
    let message = format!("there is no instruction {}", quote(&word.text));
    error("unknown-mnemonic", message, &word.span, "unknown mnemonic").with_help(help)
}

fn operand_count(mnemonic: Mnemonic, written: &Instruction) -> Diagnostic {
    let roles = mnemonic.roles();
    let wanted = if roles.len() == 1 { "one operand" } else { "two operands" };
    let message = format!("`{mnemonic}` takes {wanted}, but has {}", written.operands.len());
    match written.operands.get(roles.len()) {
        Some(extra) => error("operand-count", message, &extra.span, "one too many"),
        None => error("operand-count", message, &written.mnemonic.span, &format!("needs {wanted}")),
    }
    .with_help(format!("`{}` {}", mnemonic.signature(), mnemonic.summary()))
}

fn illegal_operand(fault: CellError, mnemonic: Mnemonic, written: &syntax::Operand) -> Diagnostic {
    let with_modes = |outer, inner| quote(&syntax::Operand { outer, inner, ..written.clone() }.to_string());
    let span = &written.span;
    match fault {
        CellError::ModeOnHeldValue { .. } => {
            error("mode-on-value", format!("`{mnemonic}` only holds a value"), span, "no mode but `#` is allowed")
                .with_help(format!("write {}", with_modes(Outer::Value, Inner::Direct)))
        }
        CellError::PointerModeWithoutPointer { .. } => {
            error("no-pointer", "`@` counts from a pointer square, and there is none", span, "the inner mode is `#`")
                .with_help(format!("to go through a pointer, write {}", with_modes(Outer::Pointer, Inner::Relative)))
        }
        CellError::StepWithoutPointer { .. } => {
            let mark = written.x.step_span.as_ref().or(written.y.as_ref().and_then(|y| y.step_span.as_ref()));
            error(
                "no-pointer",
                "a step changes a pointer square, and there is none",
                mark.unwrap_or(span),
                "nothing to step",
            )
            .with_help("remove the mark, or name a pointer with the inner mode `^` or `&`, as in `@(^>p)`")
        }
        _ => error("value-for-square", format!("`{mnemonic}` needs a square here"), span, "this is a value")
            .with_help(format!("to count from this cell, write {}", with_modes(Outer::Relative, written.inner))),
    }
}
