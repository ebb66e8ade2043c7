//! Changes cells and directives in source text, and keeps the rest. It serves the editor, and is not a stable API.

mod directives;
mod places;
#[cfg(test)]
mod tests;

use corelife_vm::{Flow, PLOT_SIDE};

use crate::{
    Diagnostic, MAX_SOURCE_BYTES, Severity,
    diagnostic::{Report, Span},
    document::{Cell, Document, Form, Item, Setting},
    format, layout, lexer,
    names::Names,
    parser, printer,
    syntax::{Expression, Instruction, Word},
};

/// The columns and rows of a sheet.
pub const SIDE: usize = PLOT_SIDE as usize;

/// A column and a row, each below [`SIDE`].
pub type At = [usize; 2];

/// One cell as it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// Its labels.
    pub labels: Vec<String>,
    /// Its mnemonic, or all that follows the labels if that does not parse.
    pub mnemonic: String,
    /// Its operands, with names unresolved.
    pub operands: Vec<String>,
    /// Its flow.
    pub flow: Flow,
}

impl Entry {
    /// Reads one cell of a row. Text that does not parse is kept, unless it would spill out of the cell.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.contains(['|', ';']) || text.contains(char::is_control) {
            return Err("a cell cannot hold `|`, `;` or a line break".into());
        }
        if text.starts_with(['+', '.']) && text.split("->").next().map(str::trim) != Some(".") {
            return Err("a cell begins with a label or a mnemonic".into());
        }
        let mut report = Report::default();
        let mut cell = parser::cell(&lexer::tokens(0, text).collect::<Vec<_>>(), &mut report);
        if cell.count.is_some() {
            return Err("a cell cannot be repeated here; copy and paste it".into());
        }
        let kept = keep_broken_text(&mut cell, text);
        first_error_outside(report, kept.as_slice()).map_or_else(|| Ok(Self::of(&cell)), |error| Err(error.message))
    }

    fn of(cell: &Cell) -> Self {
        let code = cell.instruction.as_ref();
        Self {
            labels: cell.labels.iter().map(|label| label.text.clone()).collect(),
            mnemonic: code.map(|code| code.mnemonic.text.clone()).unwrap_or_default(),
            operands: code.iter().flat_map(|code| &code.operands).map(ToString::to_string).collect(),
            flow: cell.flow,
        }
    }

    /// Its labels and instruction, without its flow.
    pub fn text(&self) -> String {
        let labels = self.labels.iter().map(|label| format!("{label}:"));
        let parts: Vec<_> = labels.chain([self.mnemonic.clone()]).chain(self.operands.clone()).collect();
        parts.join(" ").trim_end().into()
    }

    /// The cell as it would stand in a row.
    pub fn in_row(&self) -> String {
        printer::in_row(&self.to_cell())
    }

    fn to_cell(&self) -> Cell {
        let text = self.text();
        let mut cell = parser::cell(&lexer::tokens(0, &text).collect::<Vec<_>>(), &mut Report::default());
        keep_broken_text(&mut cell, &text);
        Cell { flow: self.flow, ..cell }
    }
}

/// A cell in its place.
#[derive(Clone, Debug, Default)]
pub struct Slot {
    /// What is written there.
    pub entry: Entry,
    /// Whether a change here would have to write out a repeat.
    pub repeated: bool,
    spans: Vec<Span>,
}

impl Slot {
    /// Whether a diagnostic of the sheet's text is about this cell.
    pub fn is_blamed_by(&self, diagnostic: &Diagnostic) -> bool {
        self.spans.iter().any(|span| (span.start..=span.end).contains(&diagnostic.span.start))
    }
}

/// Source text seen as a grid. Each change gives new text, laid out as `format` would.
#[derive(Clone, Debug)]
pub struct Sheet {
    document: Document,
    rows: Vec<Vec<Slot>>,
    obstacle: Option<String>,
}

impl Sheet {
    /// Reads any text, as far as it makes sense.
    pub fn read(text: &str) -> Self {
        let (mut report, mut kept) = (Report::default(), Vec::new());
        let mut document = layout::read(text, &mut report).unwrap_or(Document { form: Form::Rows, items: Vec::new() });
        keep_broken_items(&mut document.items, text, &mut kept);
        let obstacle = first_error_outside(report, &kept).map(|error| error.message);
        let rows = places::slots(&document.items, &mut Names::new(&document, &mut Report::default()));
        Self { document, rows, obstacle }
    }

    /// The rows that are written, up to the edges of the plot. They may differ in length.
    pub fn rows(&self) -> &[Vec<Slot>] {
        &self.rows
    }

    /// A mistake in the shape of the text. No change is made while there is one, since it could lose something.
    pub fn obstacle(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    /// The text with these cells replaced. Repeats that hold them are written out.
    pub fn with_cells(&self, cells: &[(At, Entry)]) -> Result<String, String> {
        let mut names = Names::new(&self.document, &mut Report::default());
        self.changed(|items| {
            for (at, entry) in cells {
                let cell = places::isolate(items, *at, &mut names);
                *cell = Cell { comments: std::mem::take(&mut cell.comments), ..entry.to_cell() };
            }
            Ok(())
        })
    }

    fn changed(&self, change: impl FnOnce(&mut Vec<Item>) -> Result<(), String>) -> Result<String, String> {
        if let Some(obstacle) = &self.obstacle {
            return Err(format!("mend the source first: {obstacle}"));
        }
        let mut document = self.document.clone();
        change(&mut document.items)?;
        if document.form == Form::Boxes {
            document = format::to_boxes(&document);
        }
        let text = printer::print(&document, MAX_SOURCE_BYTES).ok_or("the source would be too long")?;
        Self::read(&text).obstacle.map_or(Ok(text), Err)
    }
}

fn first_error_outside(report: Report, kept: &[Span]) -> Option<Diagnostic> {
    let is_kept = |at| kept.iter().any(|span| (span.start..=span.end).contains(&at));
    report.finish().into_iter().find(|found| found.severity == Severity::Error && !is_kept(found.span.start))
}

/// Gives broken cells and constants their text back, so that they print as they were, and notes where they stand.
fn keep_broken_items(items: &mut [Item], text: &str, kept: &mut Vec<Span>) {
    for item in items {
        match item {
            Item::Row(row) => kept.extend(row.cells.iter_mut().filter_map(|cell| keep_broken_text(cell, text))),
            Item::Repeat(repeat) => keep_broken_items(&mut repeat.items, text, kept),
            Item::Directive(directive) => {
                if let Setting::Const(name, value @ None) = &mut directive.setting
                    && text[directive.span.clone()].eq_ignore_ascii_case(".const")
                {
                    let rest = text[name.span.end..].split([';', '\n', '\r']).next().unwrap_or_default();
                    *value = Some(Expression::Name(Word::new(rest.trim())));
                    kept.push(name.span.start..name.span.end + rest.len());
                }
            }
            Item::EmptyLine | Item::Comment(_) => {}
        }
    }
}

fn keep_broken_text(cell: &mut Cell, text: &str) -> Option<Span> {
    if !cell.broken || cell.instruction.is_some() {
        return None;
    }
    let head = 2 * (cell.labels.len() + usize::from(cell.count.is_some()));
    let body: Vec<_> = cell.tokens.iter().skip(head).take_while(|&span| &text[span.clone()] != "->").collect();
    let extent = body.first()?.start..body.last()?.end;
    let (mut written, mut end) = (String::new(), extent.start);
    for span in body {
        if span.start > end {
            written.push(' ');
        }
        written += &text[span.clone()];
        end = span.end;
    }
    cell.instruction = Some(Instruction { mnemonic: Word::new(written), operands: Vec::new() });
    Some(extent)
}
