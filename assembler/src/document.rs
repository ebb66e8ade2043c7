//! A source file as its author sees it: cells, directives, repeats and comments, in either form.
//!
//! `layout` reads a document and `printer` writes one, so a change to a document keeps all that it does not touch.

use corelife_vm::{Flow, Preset};

use crate::syntax::{Expression, Instruction, Span, Word, list};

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
    pub statement: Statement,
    /// The dot and the keyword.
    pub span: Span,
    /// What follows the keyword, up to any comment.
    pub rest: Span,
    pub comment: Option<String>,
}

impl Directive {
    /// One that stands in no file.
    pub fn new(statement: Statement) -> Self {
        Self { statement, span: 0..0, rest: 0..0, comment: None }
    }
}

/// What a directive says. `None` stands for a part that had an error.
#[derive(Clone, Debug)]
pub(crate) enum Statement {
    /// A keyword, and the rest of its line as it was written.
    Text(&'static str, String),
    Const(ConstantDefinition),
    Cell(NamedCell),
    Assert(Option<Expression>),
    Start(Option<Word>),
    Preset(Option<Word>),
}

#[derive(Clone, Debug)]
pub(crate) struct ConstantDefinition {
    pub name: Word,
    pub value: Option<Expression>,
    /// The `LOW..HIGH` after `in`.
    pub range: Option<[Expression; 2]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct NamedCell {
    pub name: Word,
    pub parameters: Vec<Word>,
    pub instruction: Option<Instruction>,
    /// The first word of an instruction that does not parse, if it stands where a mnemonic would.
    pub unparsed_mnemonic: Option<Word>,
}

impl Statement {
    pub fn keyword(&self) -> &'static str {
        match self {
            Self::Text(keyword, _) => keyword,
            Self::Const(_) => "const",
            Self::Cell(_) => "cell",
            Self::Assert(_) => "assert",
            Self::Start(_) => "start",
            Self::Preset(_) => "preset",
        }
    }

    /// What follows the keyword, as tidy source.
    pub fn text(&self) -> String {
        match self {
            Self::Text(_, text) => text.clone(),
            Self::Const(ConstantDefinition { name, value, range }) => {
                let range = range.as_ref().map(|[low, high]| format!(" in {low}..{high}"));
                format!("{name} {}{}", or_nothing(value), range.unwrap_or_default())
            }
            Self::Cell(NamedCell { name, parameters, instruction, .. }) => {
                let parts = instruction.as_ref().map(Instruction::parts).unwrap_or_default();
                format!("{name}{} {}", list(parameters), parts.join(" "))
            }
            Self::Assert(condition) => or_nothing(condition),
            Self::Start(word) | Self::Preset(word) => or_nothing(word),
        }
    }
}

pub(crate) fn or_nothing(part: &Option<impl ToString>) -> String {
    part.as_ref().map(ToString::to_string).unwrap_or_default()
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
    /// The cells of `N * (cell | cell)`. Such a group has nothing else but its count.
    pub group: Vec<Cell>,
    pub labels: Vec<Word>,
    pub instruction: Option<Instruction>,
    /// The directions that are spelled out or drawn.
    pub flow: Flow,
    /// It has `-> *`, and so also flows to each neighbour that has.
    pub star: bool,
    /// The comments inside its box.
    pub comments: Vec<String>,
    pub span: Span,
    /// Each of its tokens. In a box, `span` takes in parts of the neighbours too.
    pub tokens: Vec<Span>,
    /// Its text: one span in a row, and one for each line in a box.
    pub lines: Vec<Span>,
    /// The `->` and its letters.
    pub flow_span: Option<Span>,
    pub line: usize,
    /// The bytes in its tokens: a measure of the work that each copy of it takes.
    pub length: usize,
    /// It had a syntax error, and only its labels are known.
    pub broken: bool,
    /// The first word of an instruction that does not parse, if it stands where a mnemonic would.
    pub unparsed_mnemonic: Option<Word>,
}

impl Cell {
    /// Whether it does nothing but take up a place.
    pub fn is_empty(&self) -> bool {
        let has_flow = self.star || !self.flow.is_empty();
        self.labels.is_empty() && self.instruction.is_none() && self.group.is_empty() && !has_flow && !self.broken
    }

    /// The cell, and then those of its group, however deep.
    fn with_members(&self) -> impl Iterator<Item = &Self> {
        let mut first = Some(self);
        let mut waiting = Vec::new();
        std::iter::from_fn(move || {
            let cell = first.take().or_else(|| waiting.pop())?;
            waiting.extend(cell.group.iter().rev());
            Some(cell)
        })
    }
}

impl Document {
    /// The preset that it names, if there is such a preset.
    pub fn preset(&self) -> Option<&'static Preset> {
        self.directives().find_map(|directive| match &directive.statement {
            Statement::Preset(name) => Preset::named(&name.as_ref()?.text),
            _ => None,
        })
    }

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
        let cells = self.walk().flat_map(|item| if let Item::Row(row) = item { &row.cells[..] } else { &[] });
        cells.flat_map(Cell::with_members)
    }

    pub fn constants(&self) -> impl Iterator<Item = &ConstantDefinition> {
        self.directives().filter_map(|directive| match &directive.statement {
            Statement::Const(constant) => Some(constant),
            _ => None,
        })
    }

    pub fn named_cells(&self) -> impl Iterator<Item = &NamedCell> {
        self.directives().filter_map(|directive| match &directive.statement {
            Statement::Cell(cell) => Some(cell),
            _ => None,
        })
    }
}
