//! Lays source out afresh, in its own form or the other.

use corelife_vm::{PLOT_SIDE, Program};

use crate::{
    MAX_SOURCE_BYTES, Options, SourceError,
    diagnostic::{Diagnostics, error},
    document::{Cell, Document, Form, Item, Row},
    expand::Grid,
    layout,
    names::Names,
    printer,
    resolve::resolve,
    syntax::{Expression, Span},
};

/// The same warrior with its columns aligned, and its labels and comments kept. `None` keeps the file's form.
///
/// Source that does not assemble for the default settings is refused with its errors, but an `.assert` may be false.
///
/// ```
/// let tidy = corelife_assembler::format("MOVE^(0,0)^(1,0)->e ; an imp", None)?;
/// assert_eq!(tidy, "move ^(0,0) ^(1,0) -> E  ; an imp\n");
/// # Ok::<(), corelife_assembler::SourceError>(())
/// ```
pub fn format(text: &str, form: Option<Form>) -> Result<String, SourceError> {
    let refuse = |message, span, label, help| {
        SourceError::new(text, vec![error("cannot-format", message, &span, label).with_help(help)])
    };
    let (document, program) = read(text)?;
    let document = match form.unwrap_or(document.form) {
        Form::Boxes if let Some(count) = variable_count(&document) => {
            let help = "keep the file in rows, or make the count a fixed number";
            return Err(refuse(
                "boxes cannot draw a count that varies",
                count,
                "this follows a setting or a range",
                help,
            ));
        }
        Form::Boxes => to_boxes(&document),
        Form::Rows if document.form == Form::Boxes => to_rows(document),
        Form::Rows => document,
    };
    // The result will replace someone's file, so it is checked: padding can carry it past a limit.
    let is_same = |tidy: &String| read(tidy).is_ok_and(|(_, after)| after == program);
    printer::print(&document, MAX_SOURCE_BYTES).filter(is_same).ok_or_else(|| {
        let message = "laid out, this source would pass the assembler's limits";
        refuse(message, 0..0, "left as it is", "shorten its longest cells and comments")
    })
}

fn read(text: &str) -> Result<(Document, Program), SourceError> {
    let mut report = Diagnostics::default();
    let options = Options::default();
    let read = layout::read(text, &mut report).and_then(|document| {
        let program = resolve(&document, &options, &mut report).program?;
        Some((document, program))
    });
    read.ok_or_else(|| SourceError::new(text, report.finish()))
}

/// The first count that a setting or tuning could change. Writing it out would change the warrior.
fn variable_count(document: &Document) -> Option<Span> {
    let mut report = Diagnostics::default();
    let options = Options::default();
    let mut names = Names::new(document, &options, &mut report);
    let of_rows =
        document.walk().filter_map(|item| if let Item::Repeat(repeat) = item { repeat.count.as_ref() } else { None });
    let varies = |count: &&Expression| {
        names.read_variable = false;
        names.count(Some(count), &mut report);
        names.read_variable
    };
    of_rows.chain(document.cells().filter_map(|cell| cell.count.as_ref())).find(varies).map(Expression::span)
}

fn to_rows(mut document: Document) -> Document {
    for item in &mut document.items {
        if let Item::Row(row) = item {
            let needed = row.cells.iter().rposition(|cell| !cell.is_empty() || !cell.comments.is_empty());
            row.cells.truncate(needed.map_or(1, |last| last + 1));
        }
    }
    Document { form: Form::Rows, ..document }
}

/// One unbroken drawing: repeats are written out, directives from among the rows go above, and comments to the margin.
pub(crate) fn to_boxes(document: &Document) -> Document {
    let is_grid = |item: &Item| matches!(item, Item::Row(_) | Item::Repeat(_));
    let start = document.items.iter().position(is_grid).unwrap_or(0);
    let end = document.items.iter().rposition(is_grid).map_or(0, |last| last + 1);
    let options = Options::default();
    let mut names = Names::new(document, &options, &mut Diagnostics::default());
    let grid = Grid::new(document, &mut names, &mut Diagnostics::default());
    let mut flat = Flattener { names, above: document.items[..start].to_vec(), rows: Vec::new(), comments: Vec::new() };
    flat.items(&document.items[start..end], true);
    for (y, row) in (0..).zip(&mut flat.rows) {
        for (x, cell) in (0..).zip(&mut row.cells) {
            cell.flow = grid.flow([x, y], cell);
            cell.star = false;
        }
    }
    let rows = flat.rows.into_iter().map(Item::Row);
    let below = flat.comments.into_iter().map(Item::Comment).chain(document.items[end..].iter().cloned());
    Document { form: Form::Boxes, items: flat.above.into_iter().chain(rows).chain(below).collect() }
}

const SIDE: usize = PLOT_SIDE as usize;

/// What lies outside the plot is blank, since the source assembles, and only its comments are kept.
struct Flattener<'d> {
    names: Names<'d>,
    above: Vec<Item>,
    rows: Vec<Row>,
    /// Comments that wait for the next row.
    comments: Vec<String>,
}

impl Flattener<'_> {
    /// Rows that are not `live` are repeated 0 times. They become comments, so that nothing is lost.
    fn items(&mut self, items: &[Item], live: bool) {
        for item in items {
            match item {
                Item::EmptyLine => {}
                Item::Comment(comment) => self.comments.push(comment.clone()),
                Item::Directive(_) => self.above.push(item.clone()),
                Item::Row(row) => self.row(row, live),
                Item::Repeat(repeat) => {
                    let count = self.names.count(repeat.count.as_ref(), &mut Diagnostics::default());
                    let first = self.rows.len();
                    self.comments.extend(repeat.comment.clone());
                    self.items(&repeat.items, live && count > 0);
                    let once: Vec<_> = self.rows[first..].iter().map(|row| row.cells.clone()).collect();
                    let again = (1..count.min(PLOT_SIDE.into())).flat_map(|_| once.clone());
                    let room = SIDE - self.rows.len();
                    self.rows.extend(again.take(room).map(|cells| Row { cells, comments: Vec::new() }));
                    self.comments.extend(repeat.end_comment.clone());
                }
            }
        }
    }

    fn row(&mut self, row: &Row, live: bool) {
        let room = if self.rows.len() < SIDE { SIDE } else { 0 };
        let cells = self.cells(&row.cells, room, live);
        self.comments.extend(row.comments.iter().cloned());
        if live && room > 0 {
            self.rows.push(Row { cells, comments: std::mem::take(&mut self.comments) });
        }
    }

    /// The first `room` cells of a row or a group, written out.
    fn cells(&mut self, written: &[Cell], room: usize, live: bool) -> Vec<Cell> {
        let mut cells = Vec::new();
        for cell in written {
            let count = self.names.count(cell.count.as_ref(), &mut Diagnostics::default());
            let room = room - cells.len();
            if room == 0 {
                self.comments.extend(cell.comments.iter().cloned());
            }
            let once = if !live || count == 0 {
                self.comments.extend((!cell.is_empty()).then(|| format!("; {}", printer::in_row(cell))));
                continue;
            } else if cell.group.is_empty() {
                vec![Cell { count: None, ..cell.clone() }]
            } else {
                self.cells(&cell.group, room, live)
            };
            cells.extend((0..count.min(PLOT_SIDE.into())).flat_map(|_| once.iter().cloned()).take(room));
        }
        cells
    }
}
