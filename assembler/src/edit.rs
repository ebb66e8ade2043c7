//! Changes cells and directives in source text, and keeps the rest. It serves the editor, and is not a stable API.

mod directives;
mod places;
#[cfg(test)]
mod tests;

use corelife_vm::{Direction, Flow, Mnemonic, PLOT_SIDE, Point};

use crate::{
    Diagnostic, MAX_SOURCE_BYTES, Options, Severity,
    diagnostic::{Diagnostics, IS_USED_HERE},
    document::{Cell, Document, Form, Item, Statement},
    format, layout,
    lexer::{self, Token},
    names::Names,
    parser::{self, Grammar},
    printer,
    resolve::resolve,
    syntax::{Instruction, Span, Word, list},
};

/// The columns and rows of a sheet.
pub const SIDE: usize = PLOT_SIDE as usize;

/// A column and a row, each below [`SIDE`].
pub type At = [usize; 2];

/// One cell as it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenCell {
    /// Its labels.
    pub labels: Vec<String>,
    /// Its mnemonic or the name of a `.cell`, or all that follows the labels if that does not parse.
    pub mnemonic: String,
    /// Its operands, with names unresolved. The arguments of a named cell are one operand.
    pub operands: Vec<String>,
    /// The directions that it spells out. [`Slot::flow`] has those from `*` too.
    pub flow: Flow,
    /// Whether it has `-> *`.
    pub star: bool,
}

impl WrittenCell {
    /// Reads one cell of a row. Text that does not parse is kept, unless it would spill out of the cell.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.contains(['|', ';']) || text.contains(char::is_control) {
            return Err("a cell cannot hold `|`, `;` or a line break".into());
        }
        if text.starts_with(['+', '.']) && text.split("->").next().map(str::trim) != Some(".") {
            return Err("a cell begins with a label or a mnemonic".into());
        }
        let mut report = Diagnostics::default();
        let tokens: Vec<_> = lexer::tokens(0, text).collect();
        if parser::count_length(&tokens) > 0 {
            return Err("a cell cannot be repeated here; copy and paste it".into());
        }
        let mut cell = parser::cell(&tokens, &Grammar::new(), &mut report);
        let kept = keep_broken_text(&mut cell, text);
        first_error_outside(report, kept.as_slice()).map_or_else(|| Ok(Self::of(&cell)), |error| Err(error.message))
    }

    fn of(cell: &Cell) -> Self {
        let code = cell.instruction.as_ref();
        let operands = code.iter().flat_map(|code| &code.operands).map(ToString::to_string);
        let arguments = code.filter(|code| !code.arguments.is_empty()).map(|code| list(&code.arguments));
        Self {
            labels: cell.labels.iter().map(|label| label.text.clone()).collect(),
            mnemonic: code.map(|code| code.mnemonic.text.clone()).unwrap_or_default(),
            operands: operands.chain(arguments).collect(),
            flow: cell.flow,
            star: cell.star,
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
        let mut cell =
            parser::cell(&lexer::tokens(0, &text).collect::<Vec<_>>(), &Grammar::new(), &mut Diagnostics::default());
        keep_broken_text(&mut cell, &text);
        Cell { flow: self.flow, star: self.star, ..cell }
    }
}

/// A cell in its place.
#[derive(Clone, Debug, Default)]
pub struct Slot {
    /// What is written there.
    pub entry: WrittenCell,
    /// Whether a change here would have to write out a repeat.
    pub repeated: bool,
    /// Its mnemonic, also where a named cell stands for it. `None` if it has no instruction, or an unknown one.
    pub mnemonic: Option<Mnemonic>,
    /// All its flow, with what `*` gives it.
    pub flow: Flow,
    star_flow: Flow,
    spans: Vec<Span>,
}

impl Slot {
    /// Whether a diagnostic of the sheet's text is about this cell.
    pub fn is_blamed_by(&self, diagnostic: &Diagnostic) -> bool {
        let has = |place: &Span| self.spans.iter().any(|span| (span.start..=span.end).contains(&place.start));
        // A mistake in a named cell or a constant stands in its definition, and points to where it is used.
        has(&diagnostic.span)
            || diagnostic.related.iter().any(|(span, label)| has(span) && label.ends_with(IS_USED_HERE))
    }
}

/// Source text seen as a grid. Each change gives new text, laid out as `format` would.
#[derive(Clone, Debug)]
pub struct Sheet {
    document: Document,
    rows: Vec<Vec<Slot>>,
    obstacle: Option<String>,
    options: Options,
}

impl Sheet {
    /// Reads any text, as far as it makes sense.
    pub fn read(text: &str) -> Self {
        Self::read_with(text, &Options::default())
    }

    /// The same, with the settings and constants that counts may depend on.
    pub fn read_with(text: &str, options: &Options) -> Self {
        let mut report = Diagnostics::default();
        let mut kept = Vec::new();
        let mut document = layout::read(text, &mut report).unwrap_or(Document { form: Form::Rows, items: Vec::new() });
        keep_broken_items(&mut document.items, text, &mut kept);
        let obstacle = first_error_outside(report.clone(), &kept).map(|error| error.message);
        let cells = resolve(&document, options, &mut report).cells;
        let mut rows = places::slots(&document.items, &mut Names::new(&document, options, &mut Diagnostics::default()));
        for (Point { x, y }, placed) in cells {
            let Some(slot) = rows.get_mut(usize::from(y)).and_then(|row| row.get_mut(usize::from(x))) else { continue };
            slot.mnemonic = placed.instruction.and_then(|code| Mnemonic::from_name(&code.written.mnemonic.text));
            slot.flow = placed.star_flow.directions().fold(slot.flow, Flow::with);
            slot.star_flow = placed.star_flow;
        }
        Self { document, rows, obstacle, options: options.clone() }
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
    pub fn with_cells(&self, cells: &[(At, WrittenCell)]) -> Result<String, String> {
        let mut names = Names::new(&self.document, &self.options, &mut Diagnostics::default());
        self.changed(|items| {
            for (at, entry) in cells {
                let cell = places::isolate(items, *at, &mut names);
                *cell = Cell { comments: std::mem::take(&mut cell.comments), ..entry.to_cell() };
            }
            Ok(())
        })
    }

    /// The text with exactly this flow in each of these cells, and every other cell's flow as it was.
    /// A cell keeps its `*` unless it loses one of the directions that the `*` gave it.
    pub fn with_flows(&self, flows: &[(At, Flow)]) -> Result<String, String> {
        let slot = |[x, y]: At| self.rows.get(y).and_then(|row| row.get(x)).cloned().unwrap_or_default();
        let given = |at: At| flows.iter().rfind(|change| change.0 == at).map(|change| change.1);
        let keeps_star = |at: At| {
            let slot = slot(at);
            slot.entry.star && slot.star_flow.directions().all(|way| given(at).is_none_or(|flow| flow.contains(way)))
        };
        let changed = |at: At| {
            let slot = slot(at);
            let star = keeps_star(at);
            let is_joined = |way: Direction| {
                let (east, south) = way.offset();
                star && keeps_star([
                    at[0].wrapping_add_signed(east as isize),
                    at[1].wrapping_add_signed(south as isize),
                ])
            };
            let is_spelled = |&way: &Direction| slot.entry.flow.contains(way) || !is_joined(way);
            let flow = given(at).unwrap_or(slot.flow).directions().filter(is_spelled).collect();
            Some((at, WrittenCell { flow, star, ..slot.entry.clone() })).filter(|(_, entry)| *entry != slot.entry)
        };
        let places = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| [x, y]));
        self.with_cells(&places.filter_map(changed).collect::<Vec<_>>())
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
        Self::read_with(&text, &self.options).obstacle.map_or(Ok(text), Err)
    }
}

fn first_error_outside(report: Diagnostics, kept: &[Span]) -> Option<Diagnostic> {
    let is_kept = |at| kept.iter().any(|span| (span.start..=span.end).contains(&at));
    report.finish().into_iter().find(|found| found.severity == Severity::Error && !is_kept(found.span.start))
}

/// Gives broken cells and definitions their text back, so that they print as they were, and notes where they stand.
fn keep_broken_items(items: &mut [Item], text: &str, kept: &mut Vec<Span>) {
    for item in items {
        match item {
            Item::Row(row) => keep_broken_cells(&mut row.cells, text, kept),
            Item::Repeat(repeat) => keep_broken_items(&mut repeat.items, text, kept),
            Item::Directive(directive) => {
                let keyword = directive.statement.keyword();
                let is_broken = match &directive.statement {
                    Statement::Const(constant) => constant.value.is_none(),
                    Statement::Cell(cell) => cell.instruction.is_none(),
                    Statement::Assert(condition) => condition.is_none(),
                    Statement::Preset(name) => name.is_none(),
                    Statement::Text(..) | Statement::Start(_) => false,
                };
                if is_broken && text[directive.span.clone()][1..].eq_ignore_ascii_case(keyword) {
                    directive.statement = Statement::Text(keyword, text[directive.rest.clone()].into());
                    kept.push(directive.span.start..directive.rest.end);
                }
            }
            Item::EmptyLine | Item::Comment(_) => {}
        }
    }
}

fn keep_broken_cells(cells: &mut [Cell], text: &str, kept: &mut Vec<Span>) {
    for cell in cells {
        keep_broken_cells(&mut cell.group, text, kept);
        kept.extend(keep_broken_text(cell, text));
    }
}

fn keep_broken_text(cell: &mut Cell, text: &str) -> Option<Span> {
    if !cell.broken || cell.instruction.is_some() {
        return None;
    }
    let tokens: Vec<_> = cell.tokens.iter().flat_map(|span| lexer::tokens(span.start, &text[span.clone()])).collect();
    let mut body = &tokens[parser::count_length(&tokens)..];
    let mut labels = 0;
    while let [(Token::Name(_), _), (Token::Sign(':'), _), rest @ ..] = body {
        body = rest;
        labels += 1;
    }
    // Any others were only guessed at, and are still part of the text.
    cell.labels.truncate(labels);
    let body: Vec<_> = body.iter().take_while(|token| token.0 != Token::Arrow).map(|token| &token.1).collect();
    let extent = body.first()?.start..body.last()?.end;
    let mut written = String::new();
    let mut end = extent.start;
    for span in body {
        if span.start > end {
            written.push(' ');
        }
        written += &text[span.clone()];
        end = span.end;
    }
    cell.instruction = Some(Instruction { mnemonic: Word::new(written), ..Instruction::default() });
    Some(extent)
}
