//! The way back from a program's cells to its source.

use std::{collections::BTreeMap, ops::Range};

use corelife_vm::Point;

use crate::resolve::PlacedCell;

/// Where each cell of a program was written, and what it was called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourceMap {
    cells: BTreeMap<Point, CellSource>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct CellSource {
    line: usize,
    spans: Vec<Range<usize>>,
    labels: Vec<String>,
    named_cell: Option<String>,
}

impl SourceMap {
    pub(crate) fn new(cells: &BTreeMap<Point, PlacedCell>) -> Self {
        let source = |cell: &PlacedCell| CellSource {
            line: cell.source.line,
            spans: cell.source.lines.clone(),
            labels: cell.source.labels.iter().map(|label| label.text.clone()).collect(),
            named_cell: cell.instruction.as_ref().and_then(|code| code.uses.first()).map(|name| name.text.clone()),
        };
        Self { cells: cells.iter().map(|(&at, cell)| (at, source(cell))).collect() }
    }

    /// The line, from 1, on which the cell begins; `None` where nothing is written.
    pub fn line(&self, at: Point) -> Option<usize> {
        self.cells.get(&at).map(|cell| cell.line)
    }

    /// The bytes of the cell's text: one span in a row, and one for each line of a box. Copies of a cell share them.
    pub fn spans(&self, at: Point) -> &[Range<usize>] {
        self.cells.get(&at).map_or(&[], |cell| &cell.spans)
    }

    /// The cell's labels, as they were spelled.
    pub fn labels(&self, at: Point) -> &[String] {
        self.cells.get(&at).map_or(&[], |cell| &cell.labels)
    }

    /// The name of the `.cell` that stands here, if one does.
    pub fn named_cell(&self, at: Point) -> Option<&str> {
        self.cells.get(&at)?.named_cell.as_deref()
    }
}
