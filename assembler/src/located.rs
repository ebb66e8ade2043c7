//! A diagnostic by line and column, for readers that do not have the text's bytes.

use std::ops::Range;

use crate::{Diagnostic, Severity, line_and_column};

/// With the feature `serde` it serializes as one of the `diagnostics` of `corelife asm --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LocatedDiagnostic {
    /// `error` or `warning`.
    pub severity: &'static str,
    /// A stable name for this kind of mistake.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// The characters at fault.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub location: Location,
    /// What to do about it.
    pub help: Option<String>,
    /// Other places that matter.
    pub related: Vec<Location>,
}

/// Lines and columns count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Location {
    /// The line of the first character.
    pub line: usize,
    /// Its column.
    pub column: usize,
    /// The line of the first character after the place.
    pub end_line: usize,
    /// Its column.
    pub end_column: usize,
    /// A few words to stand beside the place.
    pub label: String,
}

impl Diagnostic {
    /// The diagnostic by line and column of `text`, which must be what was assembled.
    pub fn locate(&self, text: &str) -> LocatedDiagnostic {
        let location = |span: &Range<usize>, label: &str| {
            let [(line, column), (end_line, end_column)] = [span.start, span.end].map(|at| line_and_column(text, at));
            Location { line, column, end_line, end_column, label: label.into() }
        };
        LocatedDiagnostic {
            severity: if self.severity == Severity::Error { "error" } else { "warning" },
            code: self.code,
            message: self.message.clone(),
            location: location(&self.span, &self.label),
            help: self.help.clone(),
            related: self.related.iter().map(|(span, label)| location(span, label)).collect(),
        }
    }
}
