//! A source file as its author sees it: cells, directives, repeats and comments, in either form.
//!
//! `layout` reads a document and `printer` writes one, so a change to a document keeps all that it does not touch.

use corelife_vm::Flow;

use crate::{
    diagnostic::Span,
    syntax::{Expression, Instruction, Word},
};

/// The two ways to draw a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// One line a row, with `|` between cells and `->` for flow.
    Rows,
    /// A grid of boxes, with arrows in the borders for flow.
    Boxes,
}

#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub form: Form,
    pub items: Vec<Item>,
}

/// Comments are kept with their `;`.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    EmptyLine,
    Comment(String),
    Directive(Directive),
    Row(Row),
    Repeat(Repeat),
}

#[derive(Clone, Debug)]
pub(crate) struct Directive {
    pub setting: Setting,
    /// The dot and the keyword.
    pub span: Span,
    pub comment: Option<String>,
}

/// What a directive says. `None` stands for a part that had an error.
#[derive(Clone, Debug)]
pub(crate) enum Setting {
    Text(&'static str, String),
    Const(Word, Option<Expression>),
    Start(Option<Word>),
}

#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    /// `None` after an error.
    pub count: Option<Expression>,
    pub span: Span,
    pub items: Vec<Item>,
    pub comment: Option<String>,
    pub end_comment: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub cells: Vec<Cell>,
    /// What stands to the right of the row.
    pub comments: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    /// The N of `N * cell`.
    pub count: Option<Expression>,
    pub labels: Vec<Word>,
    pub instruction: Option<Instruction>,
    pub flow: Flow,
    /// The comments inside its box.
    pub comments: Vec<String>,
    pub span: Span,
    /// Each of its tokens. In a box, `span` takes in parts of the neighbours too.
    pub tokens: Vec<Span>,
    /// The `->` and its letters.
    pub flow_span: Option<Span>,
    pub line: usize,
    /// The bytes in its tokens: a measure of the work that each copy of it takes.
    pub length: usize,
    /// It had a syntax error, and only its labels are known.
    pub broken: bool,
}

impl Cell {
    /// Whether it does nothing but take up a place.
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.instruction.is_none() && self.flow.is_empty() && !self.broken
    }
}

impl Document {
    /// Every item once, those inside repeats too, in source order.
    pub fn walk(&self) -> impl Iterator<Item = &Item> {
        let mut open = vec![self.items.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(item) = open.last_mut()?.next() else {
                    open.pop();
                    continue;
                };
                if let Item::Repeat(repeat) = item {
                    open.push(repeat.items.iter());
                }
                return Some(item);
            }
        })
    }

    pub fn directives(&self) -> impl Iterator<Item = &Directive> {
        self.walk().filter_map(|item| if let Item::Directive(directive) = item { Some(directive) } else { None })
    }

    /// Every cell as written, with repeats not expanded.
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.walk().flat_map(|item| if let Item::Row(row) = item { &row.cells[..] } else { &[] })
    }
}
