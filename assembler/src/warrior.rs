//! An assembled warrior, its load form, and the way back to its source.

use std::collections::BTreeMap;

use corelife_vm::{Point, Program};

use crate::{
    diagnostic::printable,
    document::{Cell, Directive, Document, Form, Item, Row, Setting},
    printer,
    syntax::{Instruction, Word},
};

/// A program and what its source says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warrior {
    /// Its `.name`, or else the default that was given.
    pub name: String,
    /// Its `.author`.
    pub author: Option<String>,
    /// What it says after a win.
    pub win: Option<String>,
    /// What it says after a loss.
    pub lose: Option<String>,
    /// Its `.strategy` lines.
    pub strategy: Vec<String>,
    /// Its cells and its start.
    pub program: Program,
}

impl Warrior {
    /// A warrior with nothing to say.
    pub fn new(name: impl Into<String>, program: Program) -> Self {
        Self { name: name.into(), author: None, win: None, lose: None, strategy: Vec::new(), program }
    }

    /// Source with every name resolved, which assembles to this program. A name or other text is put on one line.
    pub fn load_form(&self, form: Form) -> String {
        let program = &self.program;
        let texts = [("name", Some(&self.name)), ("author", self.author.as_ref())]
            .into_iter()
            .chain(self.strategy.iter().map(|line| ("strategy", Some(line))))
            .chain([("win", self.win.as_ref()), ("lose", self.lose.as_ref())]);
        let mut settings: Vec<_> =
            texts.filter_map(|(keyword, text)| Some(Setting::Text(keyword, one_line(text?)))).collect();

        let mut rows = vec![Row::default(); program.height().into()];
        for (at, cell) in program.cells() {
            let row = &mut rows[usize::from(at.y)].cells;
            row.resize_with(at.x.into(), Cell::default);
            row.push(Cell { instruction: Some(Instruction::from(&cell)), flow: cell.flow(), ..Cell::default() });
        }
        let start = program.start();
        if program.cells().any(|(at, cell)| at < start && cell.is_code()) {
            rows[usize::from(start.y)].cells[usize::from(start.x)].labels.push(Word::new("start"));
            settings.push(Setting::Start(Some(Word::new("start"))));
        }

        let directives = settings.into_iter().map(|setting| Directive { setting, span: 0..0, comment: None });
        let items = directives.map(Item::Directive).chain(rows.into_iter().map(Item::Row)).collect();
        printer::print(&Document { form, items }, usize::MAX).expect("there is no limit to pass")
    }
}

/// Text that fits in a directive and is safe to show on a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.chars().map(printable).collect::<String>().trim().into()
}

/// Where each cell of a program was written, and what it was called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceMap {
    cells: BTreeMap<Point, (usize, Vec<String>)>,
}

impl SourceMap {
    pub(crate) fn new(written: &BTreeMap<Point, &Cell>) -> Self {
        let labels = |cell: &Cell| cell.labels.iter().map(|label| label.text.clone()).collect();
        Self { cells: written.iter().map(|(&at, cell)| (at, (cell.line, labels(cell)))).collect() }
    }

    /// The line, from 1, on which the cell begins; `None` where nothing is written.
    pub fn line(&self, at: Point) -> Option<usize> {
        self.cells.get(&at).map(|cell| cell.0)
    }

    /// The cell's labels, as they were spelled.
    pub fn labels(&self, at: Point) -> &[String] {
        self.cells.get(&at).map_or(&[], |cell| &cell.1)
    }
}
