//! An assembled warrior and its load form.

use corelife_vm::{Preset, Program};

use crate::{
    document::{Cell, Directive, Document, Form, Item, Row, Statement},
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
    /// Its `.preset`: the game that it is meant for.
    pub preset: Option<&'static Preset>,
    /// Its cells and its start.
    pub program: Program,
}

impl Warrior {
    /// A warrior with nothing to say.
    pub fn new(name: impl Into<String>, program: Program) -> Self {
        Self { name: name.into(), author: None, win: None, lose: None, strategy: Vec::new(), preset: None, program }
    }

    pub(crate) fn described_by(document: &Document, default_name: &str, program: Program) -> Self {
        let mut warrior = Self::new(one_line(default_name), program);
        warrior.preset = document.preset();
        for directive in document.directives() {
            let Statement::Text(keyword, text) = &directive.statement else { continue };
            let text = one_line(text);
            match *keyword {
                "strategy" => warrior.strategy.push(text),
                _ if text.is_empty() => {}
                "name" => warrior.name = text,
                "author" => warrior.author = Some(text),
                "win" => warrior.win = Some(text),
                _ => warrior.lose = Some(text),
            }
        }
        warrior
    }

    /// Source with every name resolved, which assembles to this program. A name or other text is put on one line.
    pub fn load_form(&self, form: Form) -> String {
        let program = &self.program;
        let texts = [("name", Some(&self.name)), ("author", self.author.as_ref())]
            .into_iter()
            .chain(self.strategy.iter().map(|line| ("strategy", Some(line))))
            .chain([("win", self.win.as_ref()), ("lose", self.lose.as_ref())]);
        let mut statements: Vec<_> =
            texts.filter_map(|(keyword, text)| Some(Statement::Text(keyword, one_line(text?)))).collect();
        statements.extend(self.preset.map(|preset| Statement::Preset(Some(Word::new(preset.name)))));

        let mut rows = vec![Row::default(); program.height().into()];
        for (at, cell) in program.cells() {
            let row = &mut rows[usize::from(at.y)].cells;
            row.resize_with(at.x.into(), Cell::default);
            row.push(Cell { instruction: Some(Instruction::from(&cell)), flow: cell.flow(), ..Cell::default() });
        }
        let start = program.start();
        if program.cells().any(|(at, cell)| at < start && cell.is_code()) {
            rows[usize::from(start.y)].cells[usize::from(start.x)].labels.push(Word::new("start"));
            statements.push(Statement::Start(Some(Word::new("start"))));
        }

        let directives = statements.into_iter().map(Directive::new);
        let items = directives.map(Item::Directive).chain(rows.into_iter().map(Item::Row)).collect();
        printer::print(&Document { form, items }, usize::MAX).expect("there is no limit to pass")
    }
}

/// Text that fits in a directive and is safe to show on a terminal.
fn one_line(text: &str) -> String {
    corelife_text::printable(text).trim().into()
}
