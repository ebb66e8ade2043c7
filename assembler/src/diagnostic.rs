//! Errors and warnings, and the report that gathers them.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use crate::{
    decode,
    limits::MAX_DIAGNOSTICS,
    syntax::{Span, Word},
};

/// Whether a diagnostic stops the warrior from assembling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// There is no warrior.
    Error,
    /// Legal, but probably not what was meant.
    Warning,
}

/// One mistake, and where it is. Spans count bytes of the text that was assembled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// A stable name for this kind of mistake, such as `unknown-mnemonic`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// The characters at fault.
    pub span: Range<usize>,
    /// A few words to stand beside them.
    pub label: String,
    /// Other places that matter, each with its few words.
    pub related: Vec<(Range<usize>, String)>,
    /// What to do about it.
    pub help: Option<String>,
    /// The change that the help suggests, where it names one.
    pub fix: Option<Fix>,
}

/// A change to the source that would mend a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The change in a few words, for a menu.
    pub title: String,
    /// The text to replace.
    pub span: Range<usize>,
    /// What to put there. It may be longer or shorter, which in a box would move the border.
    pub replacement: String,
}

pub(crate) fn error(code: &'static str, message: impl Into<String>, span: &Span, label: &str) -> Diagnostic {
    let message = message.into();
    let span = span.clone();
    let label = label.into();
    Diagnostic { severity: Severity::Error, code, message, span, label, related: Vec::new(), help: None, fix: None }
}

pub(crate) fn warning(code: &'static str, message: impl Into<String>, span: &Span, label: &str) -> Diagnostic {
    Diagnostic { severity: Severity::Warning, ..error(code, message, span, label) }
}

impl Diagnostic {
    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Keeps any help that it has.
    pub(crate) fn or_help(self, help: &str) -> Self {
        if self.help.is_some() { self } else { self.with_help(help) }
    }

    /// Offers to put `replacement` in the place of the text at fault.
    pub(crate) fn with_replacement(self, replacement: &str) -> Self {
        let span = self.span.clone();
        self.with_fix(format!("Change to {}", quote(replacement)), span, replacement)
    }

    pub(crate) fn with_fix(self, title: impl Into<String>, span: Span, replacement: &str) -> Self {
        Self { fix: Some(Fix { title: title.into(), span, replacement: replacement.into() }), ..self }
    }

    pub(crate) fn with_guess(self, guess: &str) -> Self {
        self.with_help(format!("did you mean {}?", quote(guess))).with_replacement(guess)
    }

    /// Shows where a named cell or a constant that holds the mistake is used.
    pub(crate) fn with_use(self, name: &Word) -> Self {
        self.with_related(&name.span, &(quote(&name.text) + IS_USED_HERE))
    }

    pub(crate) fn with_related(mut self, span: &Span, label: &str) -> Self {
        self.related.push((span.clone(), label.into()));
        self
    }
}

/// The line and column of a byte offset. Both count from 1, and the column counts characters.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let line = decode::lines(text).enumerate().take_while(|(_, (start, _))| *start <= offset).last();
    line.map_or((1, 1), |(index, (start, line))| {
        (index + 1, line.char_indices().take_while(|(at, _)| start + at < offset).count() + 1)
    })
}

pub(crate) const IS_USED_HERE: &str = " is used here";
const LONGEST_QUOTE: usize = 40;

/// Source text in backticks, short and safe enough for a message.
pub(crate) fn quote(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTE).map(corelife_text::printable_char).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" })
}

/// Gathers diagnostics, each once however often its cell is repeated.
#[derive(Clone, Default)]
pub(crate) struct Diagnostics {
    diagnostics: Vec<Diagnostic>,
    first_left_out: Option<Diagnostic>,
    /// Where the text on each line of each box starts and ends.
    fences: BTreeMap<usize, usize>,
    /// After a misdrawn border, all that looks like a label in the drawing: some boxes could not be read.
    pub unread_labels: Option<BTreeSet<String>>,
    /// The uses of named cells and constants that led to what is being checked, outermost first.
    pub uses: Vec<Word>,
}

impl Diagnostics {
    pub(crate) fn push(&mut self, mut diagnostic: Diagnostic) {
        diagnostic.span = self.fenced(&diagnostic.span);
        if self.has(diagnostic.code, &diagnostic.span) {
            return;
        }
        // Text that runs on to another line of its box is not one piece that could be replaced.
        diagnostic.fix.take_if(|fix| self.fenced(&fix.span) != fix.span);
        // The use in the grid matters most, and then the one that is nearest to the mistake.
        let uses = self.uses.first().into_iter().chain(self.uses.iter().skip(1).next_back());
        let mut diagnostic = uses.fold(diagnostic, Diagnostic::with_use);
        for (span, _) in &mut diagnostic.related {
            *span = self.fenced(span);
        }
        if self.diagnostics.len() < MAX_DIAGNOSTICS {
            self.diagnostics.push(diagnostic);
        } else {
            self.first_left_out = Some(diagnostic);
        }
    }

    /// Whether pushing this would change nothing, so that costly advice need not be worked out.
    pub(crate) fn has(&self, code: &str, span: &Span) -> bool {
        self.is_full() || self.diagnostics.iter().any(|seen| seen.code == code && seen.span == *span)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.first_left_out.is_some()
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub(crate) fn has_error_in(&self, span: Span) -> bool {
        self.diagnostics.iter().any(|seen| seen.severity == Severity::Error && span.contains(&seen.span.start))
    }

    /// Keeps spans that start in `text` within it. One that ran on to a box's next line would cover its neighbours.
    pub(crate) fn fence(&mut self, text: Span) {
        self.fences.insert(text.start, text.end);
    }

    fn fenced(&self, span: &Span) -> Span {
        match self.fences.range(..=span.start).next_back() {
            Some((_, &end)) if span.start < end => span.start..span.end.min(end),
            _ => span.clone(),
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        if let (Some(left_out), Some(last)) = (self.first_left_out, self.diagnostics.last()) {
            let message = format!("only {MAX_DIAGNOSTICS} diagnostics are shown");
            let more = error("too-many-diagnostics", message, &last.span, "the last one shown");
            self.diagnostics.push(Diagnostic { severity: left_out.severity, ..more });
        }
        self.diagnostics
    }
}
