//! `.cell`: from a name and its arguments to the instruction that they stand for.

use std::{borrow::Cow, collections::BTreeMap};

use corelife_vm::Mnemonic;

use crate::{
    diagnostic::{Diagnostic, Diagnostics, error, quote},
    document::{Document, NamedCell},
    limits::{MAX_DEPTH, MAX_EXPRESSION_TOKENS},
    names::{Names, duplicate_name, too_large_written_out},
    syntax::{Expression, Instruction, Word, list},
};

/// They have names of their own, apart from labels and constants, since a name's position tells which is meant.
pub(crate) struct NamedCells<'d>(BTreeMap<String, &'d NamedCell>);

/// An instruction that is no longer the name of a cell.
pub(crate) struct Expansion<'d> {
    /// As it stands in the source, perhaps in a `.cell`.
    pub written: &'d Instruction,
    /// The same with arguments in the place of parameters.
    pub filled: Cow<'d, Instruction>,
    /// The names that led to it, from the one in the grid.
    pub uses: Vec<Word>,
}

impl<'d> NamedCells<'d> {
    pub fn new(document: &'d Document, report: &mut Diagnostics) -> Self {
        let mut defined = BTreeMap::new();
        for cell in document.named_cells() {
            let name = &cell.name;
            if Mnemonic::from_name(&name.text).is_some() {
                let message = format!("{} is already an instruction", quote(&name.text));
                let mistake = error("duplicate-name", message, &name.span, "a mnemonic");
                report.push(mistake.with_help("give the cell a name of its own, before its instruction"));
                continue;
            }
            let first: &NamedCell = defined.entry(name.key()).or_insert(cell);
            if first.name.span != name.span {
                report.push(duplicate_name(&first.name, name).with_help("rename one; letter case does not count"));
            }
            for (index, parameter) in cell.parameters.iter().enumerate() {
                if let Some(first) = cell.parameters[..index].iter().find(|other| other.is_same(parameter)) {
                    report.push(duplicate_name(first, parameter).with_help("rename one; letter case does not count"));
                }
            }
        }
        Self(defined)
    }

    pub fn get(&self, name: &Word) -> Option<&'d NamedCell> {
        if self.0.is_empty() { None } else { self.0.get(&name.key()).copied() }
    }

    pub fn names(&self) -> impl Iterator<Item = &'d str> {
        self.0.values().map(|cell| cell.name.text.as_str())
    }

    /// Follows names until one is not a named cell. `None` once a mistake is reported.
    pub fn expand(
        &self,
        written: &'d Instruction,
        names: &mut Names,
        report: &mut Diagnostics,
    ) -> Option<Expansion<'d>> {
        let mut expansion = Expansion { written, filled: Cow::Borrowed(written), uses: Vec::new() };
        while let Some(cell) = self.get(&expansion.written.mnemonic) {
            report.uses.clone_from(&expansion.uses);
            let next = follow(&expansion, cell, names, report);
            report.uses.clear();
            expansion.uses.push(expansion.written.mnemonic.clone());
            (expansion.written, expansion.filled) = next?;
        }
        Some(expansion)
    }
}

/// The instruction of `cell`, as written and with the arguments of this use.
fn follow<'d>(
    used: &Expansion,
    cell: &'d NamedCell,
    names: &mut Names,
    report: &mut Diagnostics,
) -> Option<(&'d Instruction, Cow<'d, Instruction>)> {
    let name = &used.written.mnemonic;
    let arguments = &used.filled.arguments;
    let instruction = cell.instruction.as_ref()?;
    if let Some(mistake) = misuse(used.written, cell) {
        report.push(mistake);
        return None;
    }
    if let Some(first) = used.uses.iter().position(|outer| outer.is_same(name)) {
        // However the circle is entered, the same name is blamed, so it is reported once.
        let blamed = used.uses[first + 1..].iter().chain([name]).min_by_key(|link| link.span.start).unwrap_or(name);
        let message = format!("{} stands for itself", quote(&blamed.text));
        let mistake = error("recursive-cell", message, &blamed.span, "this leads back here");
        report.uses.truncate(1);
        report.push(mistake.with_help("a named cell must come down to one instruction"));
        return None;
    }
    if used.uses.len() == MAX_DEPTH || arguments.iter().any(|argument| argument.parts().count() > MAX_EXPRESSION_TOKENS)
    {
        report.push(too_large_written_out(&name.span));
        return None;
    }
    let argument =
        |name: &Word| Some(&arguments[cell.parameters.iter().position(|parameter| parameter.is_same(name))?]);
    let copied = instruction.expressions().flat_map(Expression::names).filter_map(argument);
    names.charge(name.text.len() + instruction.mnemonic.text.len(), &name.span, report)?;
    for expression in instruction.expressions().chain(copied) {
        names.charge(expression.length(), &name.span, report)?;
    }
    let mut filled = Cow::Borrowed(instruction);
    if !arguments.is_empty() {
        filled.to_mut().expressions_mut().for_each(|expression| fill(expression, &argument));
    }
    Some((instruction, filled))
}

/// An argument is put in whole and not searched again, so a parameter never captures one of its names.
fn fill<'a>(expression: &mut Expression, argument: &impl Fn(&Word) -> Option<&'a Expression>) {
    match expression {
        Expression::Name(name) if let Some(argument) = argument(name) => *expression = argument.clone(),
        Expression::Name(_) | Expression::Number(_) => {}
        Expression::Group(_, inside) | Expression::Negate(_, inside) => fill(inside, argument),
        Expression::Pair(_, pair) => pair.iter_mut().for_each(|part| fill(part, argument)),
        Expression::Binary(left, _, _, right) => [left, right].into_iter().for_each(|part| fill(part, argument)),
    }
}

fn misuse(used: &Instruction, cell: &NamedCell) -> Option<Diagnostic> {
    let name = &used.mnemonic;
    let wanted = cell.parameters.len();
    let given = used.arguments.len();
    if wanted == given && used.operands.is_empty() {
        return None;
    }
    let takes = match wanted {
        0 => "no arguments".into(),
        1 => "one argument".into(),
        _ => format!("{wanted} arguments"),
    };
    let mistake = match used.operands.first() {
        Some(operand) => {
            let message = format!("{} takes {takes}, and no operands", quote(&name.text));
            error(
                "argument-count",
                message,
                &operand.span,
                "arguments share one pair of parentheses, and have no modes",
            )
        }
        None => {
            let message = format!("{} takes {takes}, but has {given}", quote(&name.text));
            error("argument-count", message, &name.span, &format!("needs {takes}"))
        }
    };
    let form = quote(&format!("{}{}", cell.name, list(&cell.parameters)));
    Some(mistake.with_related(&cell.name.span, "defined here").with_help(format!("write {form}")))
}
