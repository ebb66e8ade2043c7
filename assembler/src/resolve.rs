//! Makes a program of a document: names become numbers, and each cell is checked.

use std::collections::BTreeMap;

use corelife_vm::{Cell, Flow, Mnemonic, PLOT_SIDE, Point, Program};

use crate::{
    Options,
    diagnostic::{Diagnostic, Diagnostics, error, quote},
    document::{self, Document, Statement},
    expand::Grid,
    instruction, layout,
    named_cells::{Expansion, NamedCells},
    names::{Meaning, Names, Place, in_plot},
};

/// All that is known of a document, with or without errors.
pub(crate) struct Resolved<'d> {
    /// `None` if there is an error.
    pub program: Option<Program>,
    /// The cells within the plot that have anything written in them.
    pub cells: BTreeMap<Point, PlacedCell<'d>>,
    pub names: Names<'d>,
}

/// One copy of a written cell.
pub(crate) struct PlacedCell<'d> {
    pub source: &'d document::Cell,
    /// `None` if it has no instruction, or after an error.
    pub instruction: Option<Expansion<'d>>,
    /// `None` after an error.
    pub cell: Option<Cell>,
    /// The flow that it has from `-> *`.
    pub star_flow: Flow,
}

impl PlacedCell<'_> {
    fn may_be_code(&self) -> bool {
        let is_data = |code: &Expansion| Mnemonic::from_name(&code.written.mnemonic.text) == Some(Mnemonic::Data);
        self.source.broken || self.source.instruction.is_some() && !self.instruction.as_ref().is_some_and(is_data)
    }
}

/// `report` must hold the mistakes from reading the document.
/// Assertions and the cell limit are left to [`Resolved::check_against_settings`], since
/// source can be laid out whatever settings it is meant for.
pub(crate) fn resolve<'d>(document: &'d Document, options: &'d Options, report: &mut Diagnostics) -> Resolved<'d> {
    check_directives_stand_once(document, report);
    let mut names = Names::new(document, options, report);
    let named_cells = NamedCells::new(document, report);
    let grid = Grid::new(document, &mut names, report);
    names.incomplete = grid.stopped_at.is_some();
    for &(at, cell) in &grid.cells {
        for label in &cell.labels {
            names.define(label, Meaning::Label(Some(at)), report);
        }
    }

    let mut placed = Vec::new();
    let mut outside = [false; 2];
    for &(at, source) in &grid.cells {
        let copy = place_cell(source, at, &grid, &mut names, &named_cells, report);
        if in_plot(at).is_none() && (!source.labels.is_empty() || copy.cell.is_some_and(|cell| !cell.is_blank())) {
            let axis = usize::from(at[1] >= PLOT_SIDE.into());
            if !std::mem::replace(&mut outside[axis], true) {
                report.push(outside_plot(source, at, axis));
            }
        }
        placed.push((at, copy));
    }
    if let Some(span) = grid.stopped_at.as_ref().filter(|_| outside == [false; 2]) {
        report.push(layout::too_many_cells(span));
    }
    check_definitions(document, &mut names, &named_cells, report);

    let start = find_start(document, &placed, &mut names, report).and_then(in_plot);
    let cells: BTreeMap<_, _> = placed.into_iter().filter_map(|(at, copy)| Some((in_plot(at)?, copy))).collect();
    let program = start.filter(|_| !report.has_errors()).map(|start| {
        let cells = cells.iter().filter_map(|(&at, copy)| Some((at, copy.cell?)));
        Program::new(cells, start).expect("the plot and the start have been checked")
    });
    Resolved { program, cells, names }
}

impl Resolved<'_> {
    /// The cells that count towards the limit, in reading order.
    pub fn counted_cells(&self) -> impl Iterator<Item = &document::Cell> {
        self.cells.values().filter(|placed| placed.cell.is_none_or(|cell| !cell.is_blank())).map(|placed| placed.source)
    }

    /// Takes the program away if an `.assert` is false, or it has too many cells.
    pub fn check_against_settings(&mut self, document: &Document, report: &mut Diagnostics) {
        let limit = self.names.settings.cell_limit;
        if let Some(cell) = self.counted_cells().nth(limit.into()) {
            let message = format!("the program has {} cells, and the limit is {limit}", self.counted_cells().count());
            let mistake = error("cell-limit", message, &cell.span, "the first cell over");
            report.push(mistake.with_help("blank cells do not count, so a pointer that starts at (0,0) is free"));
        }
        for directive in document.directives() {
            if let Statement::Assert(Some(condition)) = &directive.statement {
                self.names.check_assertion(condition, report);
            }
        }
        self.program.take_if(|_| report.has_errors());
    }
}

fn place_cell<'d>(
    source: &'d document::Cell,
    at: Place,
    grid: &Grid,
    names: &mut Names,
    named_cells: &NamedCells<'d>,
    report: &mut Diagnostics,
) -> PlacedCell<'d> {
    let mut instruction = None;
    let mut cell = (!source.broken).then_some(Cell::BLANK);
    if let Some(written) = &source.instruction {
        for argument in &written.arguments {
            names.check_names(argument, &[], report);
        }
        instruction = named_cells.expand(written, names, report);
        cell = instruction.as_ref().and_then(|code| instruction::resolve(code, at, names, named_cells, report));
    }
    let cell = cell.map(|cell| cell.with_flow(grid.flow(at, source)));
    PlacedCell { source, instruction, cell, star_flow: grid.star_flow(at) }
}

/// Finds the mistakes in named cells that nothing uses, and the misspelt mnemonics in cells that do not parse.
/// It comes after the grid, so that a mistake in a cell that is used has been reported with the place of its use.
fn check_definitions<'d>(
    document: &'d Document,
    names: &mut Names,
    named_cells: &NamedCells<'d>,
    report: &mut Diagnostics,
) {
    for cell in document.named_cells() {
        let Some(written) = &cell.instruction else { continue };
        for expression in written.expressions() {
            names.check_names(expression, &cell.parameters, report);
        }
        if named_cells.get(&written.mnemonic).is_some() {
            named_cells.expand(written, names, report);
        } else {
            instruction::check(written, named_cells, report);
        }
    }
    let in_grid = document.cells().map(|cell| &cell.unparsed_mnemonic);
    for word in in_grid.chain(document.named_cells().map(|cell| &cell.unparsed_mnemonic)).flatten() {
        instruction::check_unparsed(word, named_cells, report);
    }
}

fn outside_plot(cell: &document::Cell, at: Place, axis: usize) -> Diagnostic {
    let (too, line) = [("wide", "column"), ("tall", "row")][axis];
    let label = format!("this cell is in {line} {}", at[axis].saturating_add(1));
    error("outside-plot", format!("the program is too {too}"), &cell.span, &label)
        .with_help(format!("a program has at most {PLOT_SIDE} columns and {PLOT_SIDE} rows"))
}

fn check_directives_stand_once(document: &Document, report: &mut Diagnostics) {
    let mut seen = BTreeMap::new();
    for directive in document.directives() {
        let keyword = directive.statement.keyword();
        let first = *seen.entry(keyword).or_insert(&directive.span);
        if *first != directive.span && !matches!(keyword, "strategy" | "const" | "cell" | "assert") {
            let message = format!("`.{keyword}` is given twice");
            let mistake = error("duplicate-directive", message, &directive.span, "given again here");
            report.push(mistake.with_related(first, "first given here").with_help("keep one of the two"));
        }
    }
}

/// `None` only if there is an error.
fn find_start(
    document: &Document,
    cells: &[(Place, PlacedCell)],
    names: &mut Names,
    report: &mut Diagnostics,
) -> Option<Place> {
    let named = document.directives().find_map(|directive| match &directive.statement {
        Statement::Start(label) => Some(label),
        _ => None,
    });
    let Some(label) = named else {
        let first = cells.iter().find(|(_, cell)| cell.may_be_code());
        if first.is_none() && !names.incomplete && report.unread_labels.is_none() {
            let span = cells.first().map_or(0..0, |(_, cell)| cell.source.span.clone());
            let message = "the program has no instruction to start on";
            let mistake = error("no-code", message, &span, "expected a cell that is not `data`");
            report.push(mistake.with_help("the smallest warrior is `move ^(0,0) ^(1,0) -> E`"));
        }
        return first.map(|&(at, _)| at);
    };
    let label = label.as_ref()?;
    let refuse = |why: &str, remark| error("bad-start", format!("{} {why}", quote(&label.text)), &label.span, remark);
    let Meaning::Label(place) = names.look_up(label, report)? else {
        report.push(refuse("is a constant", "expected a label").with_help("label the cell to start on"));
        return None;
    };
    let (at, cell) = cells.iter().find(|&&(at, _)| Some(at) == place)?;
    if !cell.may_be_code() {
        let mistake = refuse("is `data`", "the first thread would end at once");
        let mistake = mistake.with_related(&cell.source.span, "this is the cell");
        report.push(mistake.with_help("start on an instruction; `nop` also holds a value"));
    }
    Some(*at)
}
