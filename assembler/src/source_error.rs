//! Assembling as a `Result`, for callers who only want the warrior.

use std::fmt;

use crate::{Diagnostic, Severity, line_and_column};

/// Why source was refused. It prints as its first error, with the line and column.
///
/// ```
/// let error = "nop -> E | jmp ^(nowhere)".parse::<corelife_assembler::Warrior>().unwrap_err();
/// assert!(error.to_string().starts_with("line 1, column 18: "));
/// assert_eq!(error.diagnostics()[0].code, "undefined-name");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceError {
    errors: Vec<Diagnostic>,
    first_place: (usize, usize),
}

impl SourceError {
    /// One of the diagnostics must be an error.
    pub(crate) fn new(text: &str, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
        Self { first_place: line_and_column(text, diagnostics[0].span.start), errors: diagnostics }
    }

    /// Every error, in source order. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.errors
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.first_place;
        write!(f, "line {line}, column {column}: {}", self.errors[0].message)?;
        match self.errors.len() - 1 {
            0 => Ok(()),
            others => write!(f, " (and {others} more)"),
        }
    }
}

impl std::error::Error for SourceError {}
