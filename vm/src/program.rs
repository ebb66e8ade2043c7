//! An assembled warrior: a grid of cells and the one that it starts on.

use crate::{Cell, Point};

/// The side of a warrior's plot, and so the most cells that a program has in a row or a column.
pub const PLOT_SIDE: u16 = 12;

/// Why cells make no program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramError {
    /// The start, or a cell that is not blank, lies outside the plot.
    #[error("the cell at {0} lies outside the {PLOT_SIDE} × {PLOT_SIDE} plot")]
    OutsidePlot(Point),
    /// The start cell is `data`.
    #[error("the start cell, at {0}, is `data`")]
    StartsOnData(Point),
}

/// At most 12 × 12 cells, placed from the origin, and a start cell that holds code.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    /// Only the cells that are not blank, in reading order, so that equal programs compare equal.
    cells: Vec<(Point, Cell)>,
    start: Point,
}

impl Program {
    /// A program of these cells, blank elsewhere. Of two cells in one place, the later stands.
    pub fn new(cells: impl IntoIterator<Item = (Point, Cell)>, start: Point) -> Result<Self, ProgramError> {
        let placed: std::collections::BTreeMap<Point, Cell> = cells.into_iter().collect();
        let program = Self { cells: placed.into_iter().filter(|(_, cell)| !cell.is_blank()).collect(), start };
        if let Some(at) = program.cells().map(|(at, _)| at).chain([start]).find(|at| at.x.max(at.y) >= PLOT_SIDE) {
            return Err(ProgramError::OutsidePlot(at));
        }
        if !program.cell(start).is_code() {
            return Err(ProgramError::StartsOnData(start));
        }
        Ok(program)
    }

    /// The cell at a place, counted from the origin.
    pub fn cell(&self, at: Point) -> Cell {
        self.cells.binary_search_by_key(&at, |&(place, _)| place).map_or(Cell::BLANK, |index| self.cells[index].1)
    }

    /// The cells that are not blank, in reading order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = (Point, Cell)> {
        self.cells.iter().copied()
    }

    /// Where the first thread stands.
    pub fn start(&self) -> Point {
        self.start
    }

    /// The number of columns, up to the last one that is not all blank.
    pub fn width(&self) -> u16 {
        self.cells.iter().map(|(at, _)| at.x + 1).max().unwrap_or(0)
    }

    /// The number of rows, up to the last one that is not all blank.
    pub fn height(&self) -> u16 {
        self.cells.last().map_or(0, |(at, _)| at.y + 1)
    }
}
