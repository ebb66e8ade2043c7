//! Carries out repeats, and so gives each cell its place and its neighbours.

use std::collections::BTreeSet;

use corelife_vm::{Direction, Flow};

use crate::{
    diagnostic::Diagnostics,
    document::{Cell, Document, Item},
    limits::{MAX_CELLS, MAX_EXPANSION_STEPS},
    names::{Names, Place},
    syntax::{Expression, Span},
};

/// The cells that have anything in them, in reading order.
#[derive(Default)]
pub(crate) struct Grid<'d> {
    pub cells: Vec<(Place, &'d Cell)>,
    /// Where a limit stopped the expansion.
    pub stopped_at: Option<Span>,
    /// The places of the cells with `-> *`.
    stars: BTreeSet<Place>,
    next: Place,
    steps: usize,
}

pub(crate) fn neighbour([x, y]: Place, direction: Direction) -> Place {
    let (east, south) = direction.offset();
    [x.wrapping_add(east), y.wrapping_add(south)]
}

impl<'d> Grid<'d> {
    pub fn new(document: &'d Document, names: &mut Names, report: &mut Diagnostics) -> Self {
        let mut grid = Self::default();
        grid.items(&document.items, names, report);
        grid
    }

    /// The flow that `-> *` gives the cell at this place.
    pub fn star_flow(&self, at: Place) -> Flow {
        let is_joined = |way: &Direction| self.stars.contains(&at) && self.stars.contains(&neighbour(at, *way));
        Direction::ALL.into_iter().filter(is_joined).collect()
    }

    /// All the flow of the cell at this place.
    pub fn flow(&self, at: Place, cell: &Cell) -> Flow {
        if cell.star { self.star_flow(at).directions().fold(cell.flow, Flow::with) } else { cell.flow }
    }

    fn items(&mut self, items: &'d [Item], names: &mut Names, report: &mut Diagnostics) {
        self.steps += items.len();
        for item in items {
            match item {
                _ if self.stopped_at.is_some() => return,
                Item::Row(row) => {
                    self.run(&row.cells, names, report);
                    self.next = [0, self.next[1].saturating_add(1)];
                }
                Item::Repeat(repeat) => {
                    let count = self.count(repeat.count.as_ref(), names, report);
                    self.repeat(count, &repeat.span, |grid| grid.items(&repeat.items, names, report));
                }
                _ => {}
            }
        }
    }

    /// Cells side by side: a row, or a group.
    fn run(&mut self, cells: &'d [Cell], names: &mut Names, report: &mut Diagnostics) {
        self.steps += cells.len();
        for cell in cells {
            let count = self.count(cell.count.as_ref(), names, report);
            self.repeat(count, &cell.span, |grid| match &cell.group[..] {
                [] => grid.place(cell),
                group => grid.run(group, names, report),
            });
            if self.stopped_at.is_some() {
                return;
            }
        }
    }

    fn place(&mut self, cell: &'d Cell) {
        if !cell.is_empty() {
            self.cells.push((self.next, cell));
            self.stars.extend(cell.star.then_some(self.next));
            self.steps += cell.length;
        }
        self.next[0] = self.next[0].saturating_add(1);
    }

    fn repeat(&mut self, count: i64, span: &Span, mut once: impl FnMut(&mut Self)) {
        for left in (0..count).rev() {
            let placed = self.cells.len();
            let before = self.next;
            once(self);
            if self.cells.len() == placed {
                // Blanks only take up room, however many they are.
                let skip = |axis: usize| (self.next[axis] - before[axis]).saturating_mul(left);
                self.next = [0, 1].map(|axis| self.next[axis].saturating_add(skip(axis)));
                return;
            }
            if self.cells.len() > MAX_CELLS || self.steps > MAX_EXPANSION_STEPS {
                self.stopped_at.get_or_insert_with(|| span.clone());
                return;
            }
        }
    }

    fn count(&mut self, count: Option<&Expression>, names: &mut Names, report: &mut Diagnostics) -> i64 {
        self.steps += count.map_or(0, Expression::length);
        names.count(count, report)
    }
}
