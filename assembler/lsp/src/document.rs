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
    utf16: Utf16Offsets,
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

/// Turns an offset in bytes into one in UTF-16 units without reading the text again, which on a long line would make
/// an answer with many positions quadratic. For each character that is not ASCII, it has both offsets of its end.
struct Utf16Offsets(Vec<(usize, usize)>);

impl Utf16Offsets {
    fn new(text: &str) -> Self {
        let mut units = 0;
        let ends = text.char_indices().filter_map(|(at, c)| {
            units += c.len_utf16();
            (!c.is_ascii()).then_some((at + c.len_utf8(), units))
        });
        Self(ends.collect())
    }

    fn of(&self, offset: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|&(end, _)| end <= offset)];
        before.last().map_or(offset, |&(end, units)| units + offset - end)
    }
}

impl Document {
    pub fn new(uri: String, text: &str, options: &Options) -> Self {
        Self {
            uri,
            analysis: Analysis::new(text, options),
            line_starts: line_starts(text),
            utf16: Utf16Offsets::new(text),
        }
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

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        Position { line, character: self.utf16_length(&(self.line_starts[line]..offset)) }
    }

    pub fn utf16_length(&self, span: &Span<usize>) -> usize {
        self.utf16.of(span.end) - self.utf16.of(span.start)
    }

    pub fn range(&self, span: &Span<usize>) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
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

#[test]
fn a_position_counts_utf16_units_from_the_start_of_its_line() {
    let text = "a é ; 𝄞 b\r\n\n€€ c\r𝄞";
    let document = Document::new(String::new(), text, &Options::default());
    for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset) && !text[..offset].ends_with("b\r")) {
        let position = document.position(offset);
        let before = text[..offset].rsplit(['\n', '\r']).next().unwrap();
        assert_eq!((position.character, document.offset(position)), (before.encode_utf16().count(), offset));
    }
}
