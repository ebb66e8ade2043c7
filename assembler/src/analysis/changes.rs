//! Fixes and renaming, as edits that keep a drawing whole.

use corelife_vm::Mnemonic;

use super::{Analysis, Edit, Kind, Symbol, symbols::Namespace};
use crate::{Diagnostic, diagnostic::quote, lexer, syntax::Span};

/// Edits to offer in a menu.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// What they do, in a few words.
    pub title: String,
    /// In order, and none overlaps another.
    pub edits: Vec<Edit>,
}

/// Why a name cannot be changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenameError {
    /// The offset is not on a name that the file defines.
    #[error("only a label, a constant, a named cell or a parameter can be renamed")]
    NoSymbol,
    /// The new name.
    #[error("{} is not a name: use letters, digits and `_`, and no digit first", quote(.0))]
    BadName(String),
    /// The new name, which would change what some use of it means.
    #[error("{} already has a meaning here", quote(.0))]
    Taken(String),
}

impl Analysis {
    /// These edits, which must be in order, with the padding that keeps the borders of a drawing in line.
    /// It also lines up the borders that typing has moved, so it does that alone if it is given no edits.
    pub fn keeping_drawing_whole(&self, edits: Vec<Edit>) -> Vec<Edit> {
        match &self.fragments.drawing {
            Some(drawing) => drawing.keep_whole(&self.text, &edits),
            None => edits,
        }
    }

    /// What would mend one of [`diagnostics`](Self::diagnostics), if that is known.
    pub fn fix(&self, diagnostic: &Diagnostic) -> Option<Change> {
        let (title, edits) = match &diagnostic.fix {
            Some(fix) => (fix.title.as_str(), vec![Edit { span: fix.span.clone(), text: fix.replacement.clone() }]),
            None if diagnostic.code == "misaligned-border" => ("Line up the borders", Vec::new()),
            None => return None,
        };
        let edits = self.keeping_drawing_whole(edits);
        (!edits.is_empty()).then(|| Change { title: title.into(), edits })
    }

    /// Gives the symbol at this offset a new name, where it is defined and wherever it is used.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<Edit>, RenameError> {
        let (symbol, _) = self.symbol_at(offset).ok_or(RenameError::NoSymbol)?;
        if !lexer::is_name(name) {
            return Err(RenameError::BadName(name.into()));
        }
        if !symbol.name.eq_ignore_ascii_case(name) && self.is_taken(symbol, name) {
            return Err(RenameError::Taken(name.into()));
        }
        let mut edits: Vec<_> = symbol.spans().map(|span| Edit { span, text: name.into() }).collect();
        edits.sort_by_key(|edit| edit.span.start);
        Ok(self.keeping_drawing_whole(edits))
    }

    fn is_taken(&self, symbol: &Symbol, name: &str) -> bool {
        if symbol.kind == Kind::NamedCell {
            return Mnemonic::from_name(name).is_some() || self.symbols.find(Namespace::NamedCells, name).is_some();
        }
        // A parameter has a meaning only in the line of its `.cell`.
        let is_in = |cell: &Symbol, span: Span| cell.kind != Kind::Parameter || cell.extent.contains(&span.start);
        let others = self.symbols.all.iter().filter(|other| other.kind != Kind::NamedCell);
        let clashes = |other: &Symbol| {
            other.spans().any(|span| is_in(symbol, span)) && symbol.spans().any(|span| is_in(other, span))
        };
        let mut built_in = self.symbols.undefined.iter().filter(|&span| is_in(symbol, span.clone()));
        others.filter(|other| other.name.eq_ignore_ascii_case(name)).any(clashes)
            || built_in.any(|span| self.text[span.clone()].eq_ignore_ascii_case(name))
    }
}
