//! From the source that a hill stores to the program that fought.

use corelife_league::fingerprint;
use corelife_vm::{Cell, Operand, Program, Size};
use corelife_warriors::{Entrant, Origin, Rejected, Source};

use crate::error::{Error, Result};
use crate::history::Warrior;
use crate::terms::HillTerms;

/// Assembles with the hill's own settings, since a source may use them.
pub(crate) fn assemble(name: &str, source: &str, terms: &HillTerms) -> Result<Entrant, Rejected> {
    Source { origin: Origin::Draft(name.into()), text: source.into() }.into_entrant_for(&terms.settings.0, &[])
}

/// A stored warrior, checked to be the program that fought.
pub(crate) fn restore(warrior: &Warrior, terms: &HillTerms) -> Result<Entrant> {
    let is_same = |entrant: &Entrant| {
        warrior.fingerprint.as_ref().is_none_or(|known| *known == identity(&entrant.warrior.program, terms))
    };
    let entrant = assemble(&warrior.given_name, &warrior.source, terms).ok().filter(is_same);
    entrant.ok_or_else(|| Error::WrongProgram(warrior.entry.name.clone()))
}

/// The fingerprint of a program as it is loaded, so that adding the field's width to a number makes no new one.
pub(crate) fn identity(program: &Program, terms: &HillTerms) -> String {
    let Size { width, height } = terms.settings.0.size;
    let fold = |operand: &Operand| {
        let mut folded = *operand;
        folded.x = operand.x.rem_euclid(width.into());
        folded.y = operand.y.rem_euclid(height.into());
        folded
    };
    let cells = program.cells().map(|(at, cell)| {
        let operands: Vec<_> = cell.operands().iter().map(fold).collect();
        (at, Cell::new(cell.mnemonic(), &operands, cell.flow()).expect("only numbers have changed"))
    });
    fingerprint(&Program::new(cells, program.start()).expect("only numbers have changed"))
}

/// The source with a `.name` put first if it has none, so that it keeps its name in a file of any name.
pub(crate) fn with_name(name: &str, source: &str) -> String {
    let is_name = |line: &str| line.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case(".name"));
    if source.lines().any(is_name) { source.into() } else { format!(".name {name}\n{source}") }
}
