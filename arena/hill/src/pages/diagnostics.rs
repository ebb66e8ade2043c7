//! What the assembler says of a source, with each place marked.

use corelife_assembler::LocatedDiagnostic;
use corelife_text::printable;
use maud::{Markup, html};

/// Characters shown on each side of a mistake, and of the mistake itself.
const CONTEXT: usize = 60;

/// Nothing, if there are none.
pub(super) fn warnings(warnings: &[LocatedDiagnostic], source: &str) -> Markup {
    html! {
        @if !warnings.is_empty() {
            .warning {
                p { strong { "The assembler warns:" } }
                @for warning in warnings { (located(warning, source)) }
            }
        }
    }
}

/// The message, and the line with the place marked.
pub(super) fn located(diagnostic: &LocatedDiagnostic, source: &str) -> Markup {
    let at = &diagnostic.location;
    let line: Vec<char> = printable(source.lines().nth(at.line - 1).unwrap_or_default()).chars().collect();
    let start = (at.column - 1).min(line.len());
    let end = if at.end_line == at.line { at.end_column - 1 } else { line.len() };
    let end = end.clamp(start, line.len()).min(start + CONTEXT);
    let part = |from: usize, to: usize| String::from_iter(&line[from..to.min(line.len())]);
    html! {
        p { "Line " (at.line) ", column " (at.column) ": " (printable(&diagnostic.message)) }
        @if !line.is_empty() {
            pre { (part(start.saturating_sub(CONTEXT), start)) mark { (part(start, end)) } (part(end, end + CONTEXT)) }
        }
        @if let Some(help) = &diagnostic.help { p.note { (printable(help)) } }
    }
}
