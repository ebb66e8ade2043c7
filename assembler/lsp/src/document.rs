//! An open file, and the way between its bytes and the protocol's positions.

use std::ops::Range as Span;

use corelife_assembler::{
    Options,
    analysis::{Analysis, Edit},
};
use serde_json::{Value, json};

use crate::protocol::{ContentChange, Position, Range};

pub(crate) struct Document {
    pub uri: String,
    pub analysis: Analysis,
    line_starts: Vec<usize>,
}

/// A line ends with LF, CRLF or CR.
fn line_starts(text: &str) -> Vec<usize> {
    let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect()
}

/// A position past the end of a line or of the text means that end, and one inside a character means its start.
fn offset(text: &str, line_starts: &[usize], position: Position) -> usize {
    let Some(&start) = line_starts.get(position.line) else { return text.len() };
    let mut units = 0;
    let is_reached = |c: char| {
        units += c.len_utf16();
        units > position.character || matches!(c, '\n' | '\r')
    };
    text[start..].find(is_reached).map_or(text.len(), |at| start + at)
}

fn span(text: &str, line_starts: &[usize], range: Range) -> Span<usize> {
    let [start, end] = [range.start, range.end].map(|position| offset(text, line_starts, position));
    start.min(end)..start.max(end)
}

pub(crate) fn utf16_length(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

impl Document {
    pub fn new(uri: String, text: &str, options: &Options) -> Self {
        Self { uri, analysis: Analysis::new(text, options), line_starts: line_starts(text) }
    }

    pub fn text(&self) -> &str {
        self.analysis.text()
    }

    /// Each change's range is in the text as the changes before it have left it.
    pub fn text_after(&self, changes: Vec<ContentChange>) -> String {
        changes.into_iter().fold(self.text().to_owned(), |mut text, change| {
            let Some(range) = change.range else { return change.text };
            text.replace_range(span(&text, &line_starts(&text), range), &change.text);
            text
        })
    }

    pub fn offset(&self, position: Position) -> usize {
        offset(self.text(), &self.line_starts, position)
    }

    pub fn span(&self, range: Range) -> Span<usize> {
        span(self.text(), &self.line_starts, range)
    }

    /// The line that holds this offset, and the offset at which it starts.
    pub fn line_at(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        (line, self.line_starts[line])
    }

    pub fn range(&self, span: &Span<usize>) -> Range {
        let [start, end] = [span.start, span.end].map(|offset| {
            let (line, start) = self.line_at(offset);
            Position { line, character: utf16_length(&self.text()[start..offset]) }
        });
        Range { start, end }
    }

    pub fn location(&self, span: &Span<usize>) -> Value {
        json!({ "uri": self.uri, "range": self.range(span) })
    }

    pub fn text_edits(&self, edits: &[Edit]) -> Value {
        edits.iter().map(|edit| json!({ "range": self.range(&edit.span), "newText": edit.text })).collect()
    }

    pub fn workspace_edit(&self, edits: &[Edit]) -> Value {
        json!({ "changes": { &self.uri: self.text_edits(edits) } })
    }
}
