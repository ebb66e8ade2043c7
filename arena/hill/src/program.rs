//! From the source that a hill stores to the program that fought.

use corelife_assembler::{LocatedDiagnostic, Options, assemble_with};
use corelife_league::fingerprint;
use corelife_vm::{Cell, Operand, Program, Size};
use corelife_warriors::{Entrant, Origin, Rejected, Source};

use crate::error::{Error, Result};
use crate::history::Warrior;
use crate::terms::HillTerms;

const MOST_WARNINGS: usize = 10;

/// Assembles with the hill's own settings, since a source may use them.
pub(crate) fn assemble(name: &str, source: &str, terms: &HillTerms) -> Result<Entrant, Rejected> {
    Source { origin: Origin::Draft(name.into()), text: source.into() }.into_entrant_for(&terms.settings.0, &[])
}

/// What the assembler doubts in a source, as far as that bears on how it fights.
pub(crate) fn warnings(source: &str, terms: &HillTerms) -> Vec<LocatedDiagnostic> {
    let assembly = assemble_with(source, "", &Options::new(&terms.settings.0));
    let warnings = assembly.diagnostics.iter().filter(|diagnostic| diagnostic.code != "unused-label");
    warnings.take(MOST_WARNINGS).map(|warning| warning.locate(source)).collect()
}

/// A stored warrior under its name on the hill, checked to be the program that fought.
pub(crate) fn restore(warrior: &Warrior, terms: &HillTerms) -> Result<Entrant> {
    let is_same = |entrant: &Entrant| {
        warrior.fingerprint.as_ref().is_none_or(|known| *known == identity(&entrant.warrior.program, terms))
    };
    let entrant = assemble(&warrior.entry.name, &warrior.named_source(), terms).ok().filter(is_same);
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
