//! Writes a document as tidy text.

use corelife_vm::{Direction, Flow};

use crate::{
    document::{Cell, Directive, Document, Form, Item, Row, or_nothing},
    syntax::Instruction,
};

/// A cell wider than this does not widen its column in rows.
const WIDEST_COLUMN: usize = 60;

/// The text, unless it would pass `limit` bytes. In boxes, the rows must stand together and have no repeats.
pub(crate) fn print(document: &Document, limit: usize) -> Option<String> {
    let rows: Vec<&Row> =
        document.walk().filter_map(|item| if let Item::Row(row) = item { Some(row) } else { None }).collect();
    let mut printer = Printer { text: String::new(), limit, widths: Vec::new(), gap: false };
    match document.form {
        Form::Rows => {
            for (x, cell) in rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
                printer.widen(x, Some(in_row(cell).len()).filter(|&width| width <= WIDEST_COLUMN).unwrap_or(0));
            }
            printer.items(&document.items)?;
        }
        Form::Boxes => {
            let first = document.items.iter().take_while(|item| !matches!(item, Item::Row(_))).count();
            printer.items(&document.items[..first])?;
            printer.drawing(&rows)?;
            printer.items(&document.items[first + rows.len()..])?;
        }
    }
    Some(printer.text)
}

struct Printer {
    text: String,
    limit: usize,
    widths: Vec<usize>,
    /// An empty line is owed before the next one.
    gap: bool,
}

impl Printer {
    fn widen(&mut self, column: usize, width: usize) {
        self.widths.resize(self.widths.len().max(column + 1), 0);
        self.widths[column] = self.widths[column].max(width);
    }

    fn line(&mut self, code: &str, comment: Option<&String>) -> Option<()> {
        if std::mem::take(&mut self.gap) && !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text += code;
        if let Some(comment) = comment {
            self.text += "  ";
            self.text += comment;
        }
        self.text.push('\n');
        (self.text.len() <= self.limit).then_some(())
    }

    fn items(&mut self, items: &[Item]) -> Option<()> {
        for item in items {
            match item {
                Item::EmptyLine => self.gap = true,
                Item::Comment(comment) => self.line(comment, None)?,
                Item::Directive(directive) => self.line(&directive_text(directive), directive.comment.as_ref())?,
                Item::Row(row) => self.row(row)?,
                Item::Repeat(repeat) => {
                    self.line(&format!(".repeat {}", or_nothing(&repeat.count)), repeat.comment.as_ref())?;
                    self.items(&repeat.items)?;
                    self.line(".end", repeat.end_comment.as_ref())?;
                }
            }
        }
        Some(())
    }

    /// A row has room for one comment. If boxes have brought it more, they stand above it.
    fn row(&mut self, row: &Row) -> Option<()> {
        let comments: Vec<_> = row.cells.iter().flat_map(|cell| &cell.comments).chain(&row.comments).collect();
        if comments.len() > 1 {
            comments.iter().try_for_each(|comment| self.line(comment, None))?;
        }
        let cells: Vec<_> =
            row.cells.iter().zip(&self.widths).map(|(cell, &width)| pad(&in_row(cell), width)).collect();
        let text = if cells.is_empty() { ".".into() } else { cells.join(" | ") };
        self.line(text.trim_end(), comments.first().copied().filter(|_| comments.len() == 1))
    }

    fn drawing(&mut self, rows: &[&Row]) -> Option<()> {
        let texts: Vec<Vec<_>> = rows.iter().map(|row| row.cells.iter().map(in_box).collect()).collect();
        for (x, lines) in texts.iter().flat_map(|row| row.iter().enumerate()) {
            self.widen(x, lines.iter().map(|line| line.chars().count()).max().unwrap_or(0).max(1) + 2);
        }
        // Past the edges, and so also at index -1 wrapped round, nothing flows.
        let flows = |x: usize, y: usize, direction| {
            rows.get(y).and_then(|row| row.cells.get(x)).map_or(Flow::NONE, |cell| cell.flow).contains(direction)
        };
        for y in 0..=rows.len() {
            let mut border = String::from("+");
            for (x, &width) in self.widths.iter().enumerate() {
                let mark = mark(flows(x, y.wrapping_sub(1), Direction::South), flows(x, y, Direction::North), "-v^*");
                border += &format!("{}{mark}{}+", "-".repeat((width - 1) / 2), "-".repeat(width / 2));
            }
            self.line(&border, None)?;
            let Some((row, boxes)) = rows.get(y).zip(texts.get(y)) else { break };
            let height = boxes.iter().map(Vec::len).max().unwrap_or(0).max(row.comments.len()).max(1);
            for line in 0..height {
                let mut text = String::new();
                for x in 0..=self.widths.len() {
                    let here = line == (height - 1) / 2;
                    let east = flows(x.wrapping_sub(1), y, Direction::East);
                    let west = flows(x, y, Direction::West);
                    text.push(mark(here && east, here && west, "|><*"));
                    if let Some(&width) = self.widths.get(x) {
                        text.push(' ');
                        text +=
                            &pad(boxes.get(x).and_then(|lines| lines.get(line)).map_or("", String::as_str), width - 1);
                    }
                }
                self.line(&text, row.comments.get(line))?;
            }
        }
        Some(())
    }
}

/// `marks` are those for no flow, flow forwards, flow back, and both.
fn mark(forwards: bool, back: bool, marks: &str) -> char {
    marks.as_bytes()[usize::from(forwards) + 2 * usize::from(back)].into()
}

/// `format!` cannot pad to more than 65,535 characters.
fn pad(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.chars().count()))
}

fn directive_text(directive: &Directive) -> String {
    format!(".{} {}", directive.statement.keyword(), directive.statement.text()).trim_end().into()
}

/// The labels and the mnemonic, then each operand.
fn parts(cell: &Cell) -> Vec<String> {
    let mut code = cell.instruction.iter().flat_map(Instruction::parts);
    let head: Vec<_> = cell.labels.iter().map(|label| format!("{label}:")).chain(code.next()).collect();
    (!head.is_empty()).then(|| head.join(" ")).into_iter().chain(code).collect()
}

pub(crate) fn in_row(cell: &Cell) -> String {
    let mut parts = parts(cell);
    if !cell.group.is_empty() {
        parts.push(format!("({})", cell.group.iter().map(in_row).collect::<Vec<_>>().join(" | ")));
    } else if parts.is_empty() {
        parts.push(".".into());
    }
    if let Some(count) = &cell.count {
        parts.insert(0, format!("{count} *"));
    }
    if cell.star || !cell.flow.is_empty() {
        parts.push(format!("-> {}{}", if cell.star { "*" } else { "" }, cell.flow));
    }
    parts.join(" ")
}

fn in_box(cell: &Cell) -> Vec<String> {
    [parts(cell), cell.comments.clone()].concat()
}
