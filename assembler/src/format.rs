//! Lays source out afresh, in its own form or the other.

use corelife_vm::PLOT_SIDE;

use crate::{
    MAX_SOURCE_BYTES, SourceError, assemble,
    diagnostic::{Report, error},
    document::{Cell, Document, Form, Item, Row},
    layout,
    names::Names,
    printer,
};

/// The same warrior with its columns aligned, and its labels and comments kept. `None` keeps the file's form.
///
/// Source that does not assemble is refused with its errors.
///
/// ```
/// let tidy = corelife_assembler::format("MOVE^(0,0)^(1,0)->e ; an imp", None)?;
/// assert_eq!(tidy, "move ^(0,0) ^(1,0) -> E  ; an imp\n");
/// # Ok::<(), corelife_assembler::SourceError>(())
/// ```
pub fn format(text: &str, form: Option<Form>) -> Result<String, SourceError> {
    let before = assemble(text, "");
    let document = before.warrior.as_ref().and_then(|_| layout::read(text, &mut Report::default()));
    let Some(document) = document else { return Err(SourceError::new(text, before.diagnostics)) };
    let document = match form.unwrap_or(document.form) {
        Form::Boxes => to_boxes(&document),
        Form::Rows if document.form == Form::Boxes => to_rows(document),
        Form::Rows => document,
    };
    // The result will replace someone's file, so it is checked: padding can carry it past a limit.
    let tidy = printer::print(&document, MAX_SOURCE_BYTES).filter(|tidy| assemble(tidy, "").warrior == before.warrior);
    tidy.ok_or_else(|| {
        let mistake =
            error("cannot-format", "laid out, this source would pass the assembler's limits", &(0..0), "left as it is");
        SourceError::new(text, vec![mistake.with_help("shorten its longest cells and comments")])
    })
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
    let names = Names::new(document, &mut Report::default());
    let mut flat = Flattener { names, above: document.items[..start].to_vec(), rows: Vec::new(), comments: Vec::new() };
    flat.items(&document.items[start..end], true);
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
                    let count = self.names.count(repeat.count.as_ref(), &mut Report::default());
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
        let mut cells = Vec::new();
        let room = if self.rows.len() < SIDE { SIDE } else { 0 };
        for cell in &row.cells {
            let count = self.names.count(cell.count.as_ref(), &mut Report::default());
            if (!live || count == 0) && !cell.is_empty() {
                self.comments.push(format!("; {}", printer::in_row(cell)));
            }
            if cells.len() == room {
                self.comments.extend(cell.comments.iter().cloned());
            }
            let copies = (0..count).take(room - cells.len());
            cells.extend(copies.map(|_| Cell { count: None, ..cell.clone() }));
        }
        self.comments.extend(row.comments.iter().cloned());
        if live && room > 0 {
            self.rows.push(Row { cells, comments: std::mem::take(&mut self.comments) });
        }
    }
}
