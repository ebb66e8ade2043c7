//! Carries out repeats, and so gives each cell its place.

use crate::{
    diagnostic::{Report, Span},
    document::{Cell, Document, Item, Row},
    limits::{MAX_CELLS, MAX_EXPANSION_STEPS},
    names::{Names, Place},
    syntax::Expression,
};

/// The cells that have anything in them, in reading order.
#[derive(Default)]
pub(crate) struct Grid<'d> {
    pub cells: Vec<(Place, &'d Cell)>,
    /// Where a limit stopped the expansion.
    pub stopped_at: Option<Span>,
    y: i64,
    steps: usize,
}

impl<'d> Grid<'d> {
    pub fn new(document: &'d Document, names: &mut Names, report: &mut Report) -> Self {
        let mut grid = Self::default();
        grid.items(&document.items, names, report);
        grid
    }

    fn items(&mut self, items: &'d [Item], names: &mut Names, report: &mut Report) {
        self.steps += items.len();
        for item in items {
            match item {
                _ if self.stopped_at.is_some() => return,
                Item::Row(row) => self.row(row, names, report),
                Item::Repeat(repeat) => {
                    for left in (0..self.count(repeat.count.as_ref(), names, report)).rev() {
                        let (placed, y) = (self.cells.len(), self.y);
                        self.items(&repeat.items, names, report);
                        if self.cells.len() == placed {
                            // Blank rows only take up room, however many they are.
                            self.y = self.y.saturating_add((self.y - y).saturating_mul(left));
                            break;
                        }
                        if self.over_limit(&repeat.span) {
                            return;
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn row(&mut self, row: &'d Row, names: &mut Names, report: &mut Report) {
        let mut x = 0_i64;
        self.steps += row.cells.len();
        for cell in &row.cells {
            let end = x.saturating_add(self.count(cell.count.as_ref(), names, report));
            if !cell.is_empty() {
                // Once `x` has saturated the range would be empty, and the cell would go unreported.
                for x in x.min(i64::MAX - 1)..end {
                    self.cells.push(([x, self.y], cell));
                    self.steps += cell.length;
                    if self.over_limit(&cell.span) {
                        return;
                    }
                }
            }
            x = end;
        }
        self.y = self.y.saturating_add(1);
    }

    fn count(&mut self, count: Option<&Expression>, names: &mut Names, report: &mut Report) -> i64 {
        if let Some(Expression::Name(word) | Expression::Number(word)) = count {
            self.steps += word.text.len();
        }
        names.count(count, report)
    }

    fn over_limit(&mut self, span: &Span) -> bool {
        if self.cells.len() > MAX_CELLS || self.steps > MAX_EXPANSION_STEPS {
            self.stopped_at.get_or_insert_with(|| span.clone());
        }
        self.stopped_at.is_some()
    }
}
