//! From an instruction as it is written to a cell of the machine, with advice where it is not legal.

use corelife_vm::{Cell, CellError, Flow, Inner, Mnemonic, Operand, Outer, Role};

use corelife_text::closest;

use crate::{
    diagnostic::{Diagnostic, Diagnostics, error, quote},
    named_cells::{Expansion, NamedCells},
    names::{Names, Place, Scope},
    redcode,
    syntax::{self, Instruction, Word},
};

/// The cell at this place, with no flow. `None` once a mistake is reported.
pub(crate) fn resolve(
    expansion: &Expansion,
    at: Place,
    names: &mut Names,
    named_cells: &NamedCells,
    report: &mut Diagnostics,
) -> Option<Cell> {
    report.uses.clone_from(&expansion.uses);
    let operands =
        expansion.filled.operands.iter().map(|operand| resolve_operand(operand, at, names, report)).collect();
    let cell = build(expansion.written, operands, named_cells, report);
    report.uses.clear();
    cell
}

/// Checks all that does not depend on the numbers.
pub(crate) fn check(written: &Instruction, named_cells: &NamedCells, report: &mut Diagnostics) {
    build(written, written.operands.iter().map(|operand| with_numbers(operand, [0, 0])).collect(), named_cells, report);
}

/// A number that has an error becomes 0, so that the modes can still be checked.
fn resolve_operand(written: &syntax::Operand, at: Place, names: &mut Names, report: &mut Diagnostics) -> Operand {
    with_numbers(written, numbers(written, at, names, report).map(|number| number.unwrap_or(0)))
}

/// X and Y, for the cell at this place.
pub(crate) fn numbers(
    written: &syntax::Operand,
    at: Place,
    names: &mut Names,
    report: &mut Diagnostics,
) -> [Option<i64>; 2] {
    let from_origin =
        written.inner == Inner::Origin || written.inner == Inner::Direct && written.outer == Outer::Origin;
    [0, 1].map(|axis| {
        let scope = Scope::Cell { at, axis, base: if from_origin { 0 } else { at[axis] } };
        names.evaluate(&written.coordinates()[axis].number, scope, report)
    })
}

fn with_numbers(written: &syntax::Operand, [x, y]: [i64; 2]) -> Operand {
    let [step_x, step_y] = written.coordinates().map(|coordinate| coordinate.step);
    Operand { outer: written.outer, inner: written.inner, x, y, step_x, step_y }
}

fn build(
    written: &Instruction,
    mut operands: Vec<Operand>,
    named_cells: &NamedCells,
    report: &mut Diagnostics,
) -> Option<Cell> {
    let word = &written.mnemonic;
    let Some(mnemonic) = Mnemonic::from_name(&word.text) else {
        if !report.has("unknown-mnemonic", &word.span) {
            let help = if written.expressions().next().is_none() {
                "if this is a label, put a colon after it"
            } else {
                "the common ones are data, nop, move, add, sub, rand, jmp, split, prot and sow"
            };
            report.push(unknown_mnemonic(word, named_cells).or_help(help));
        }
        return None;
    };
    if operands.is_empty() && mnemonic.roles() == [Role::Held] {
        operands.push(Operand::value(0, 0));
    }
    if operands.len() != mnemonic.roles().len() {
        report.push(operand_count(mnemonic, written));
        return None;
    }
    let cell = Cell::new(mnemonic, &operands, Flow::NONE).ok();
    // `Cell::new` stops at the first fault, so each operand is tried beside one that is always legal.
    for (index, written) in written.operands.iter().enumerate().filter(|_| cell.is_none()) {
        let mut alone = vec![Operand::new(Outer::Relative, Inner::Direct, 0, 0); operands.len()];
        alone[index] = operands[index];
        if let Err(fault) = Cell::new(mnemonic, &alone, Flow::NONE) {
            report.push(illegal_operand(fault, mnemonic, written));
        }
    }
    cell
}

/// Reports the first word of an instruction that does not parse, if it is clearly a slip for a known one.
pub(crate) fn check_unparsed(word: &Word, named_cells: &NamedCells, report: &mut Diagnostics) {
    if named_cells.get(word).is_none() && !report.has("unknown-mnemonic", &word.span) {
        let mistake = unknown_mnemonic(word, named_cells);
        if mistake.help.is_some() {
            report.push(mistake);
        }
    }
}

/// It has help only if there is a guess at what was meant.
fn unknown_mnemonic(word: &Word, named_cells: &NamedCells) -> Diagnostic {
    let message = format!("there is no instruction {}", quote(&word.text));
    let mistake = error("unknown-mnemonic", message, &word.span, "unknown mnemonic");
    let known = Mnemonic::ALL.iter().map(|known| known.name()).chain(named_cells.names());
    if let Some(advice) = redcode::opcode(&word.text) {
        advice.add_to(mistake)
    } else if let Some(guess) = closest(&word.text, known) {
        mistake.with_guess(guess)
    } else {
        mistake
    }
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
    let suggest = |mistake: Diagnostic, help: &str, outer, inner| {
        let mended = syntax::Operand { outer, inner, ..written.clone() }.to_string();
        mistake.with_help(format!("{help} {}", quote(&mended))).with_replacement(&mended)
    };
    let span = &written.span;
    match fault {
        CellError::ModeOnHeldValue { .. } => {
            let message = format!("`{mnemonic}` only holds a value");
            suggest(
                error("mode-on-value", message, span, "no mode but `#` is allowed"),
                "write",
                Outer::Value,
                Inner::Direct,
            )
        }
        CellError::PointerModeWithoutPointer { .. } => {
            let message = "`@` counts from a pointer square, and there is none";
            let mistake = error("no-pointer", message, span, "the inner mode is `#`");
            suggest(mistake, "to go through a pointer, write", Outer::Pointer, Inner::Relative)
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
        _ => {
            let mistake =
                error("value-for-square", format!("`{mnemonic}` needs a square here"), span, "this is a value");
            suggest(mistake, "to count from this cell, write", Outer::Relative, written.inner)
        }
    }
}
