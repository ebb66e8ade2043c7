//! Where a program's threads can go, and what its own writes might do to it.

use std::collections::{BTreeMap, BTreeSet};

use corelife_vm::{Cell, Effect, Flow, Inner, Operand, Outer, PLOT_SIDE, Point, Program, Step};

use crate::{expand::neighbour, names::Place};

/// Worked out from where each pointer aims at first and as it steps, without running the program.
pub(super) struct ControlFlow<'a> {
    pub program: &'a Program,
    /// Squares that may be given a copy of a cell.
    pub overwritten: BTreeSet<Place>,
    /// Squares whose cell may be copied.
    pub copied: BTreeSet<Place>,
    /// Squares whose value may change.
    pub changed: BTreeSet<Place>,
    /// Squares that may lose some of their flow.
    pub rerouted: BTreeSet<Place>,
    gained: BTreeMap<Place, Flow>,
    /// The values that are moved into each square, as a pointer is set up.
    loaded: BTreeMap<Place, Vec<Place>>,
}

impl<'a> ControlFlow<'a> {
    pub fn new(program: &'a Program) -> Self {
        let [overwritten, copied, changed, rerouted] = Default::default();
        let (gained, loaded) = Default::default();
        let mut flow = Self { program, overwritten, copied, changed, rerouted, gained, loaded };
        for (at, cell) in program.cells() {
            if let (Effect::Copies, [from, to]) = (cell.mnemonic().effect(), cell.operands())
                && let Some(to) = direct(place(at), to)
            {
                let value = direct(place(at), from).map_or(*from, |from| flow.cell(from).operands()[0]);
                flow.loaded.entry(to).or_default().push([value.x, value.y]);
            }
        }
        program.cells().for_each(|(at, cell)| flow.note_writes(place(at), cell));
        flow
    }

    fn note_writes(&mut self, at: Place, cell: Cell) {
        let operands = cell.operands();
        self.changed
            .extend(operands.iter().filter(|operand| operand.has_step()).filter_map(|operand| pointer(at, operand)));
        let targets = self.squares(at, &operands[operands.len() - 1]);
        let mut gained = Flow::NONE;
        match cell.mnemonic().effect() {
            Effect::Copies if operands[0].outer != Outer::Value => {
                let sources = self.squares(at, &operands[0]);
                gained = sources.iter().flat_map(|&source| self.cell(source).flow().directions()).collect();
                self.copied.extend(sources);
                self.overwritten.extend(&targets);
            }
            Effect::Calculates => self.changed.extend(&targets),
            Effect::RemovesFlow => self.rerouted.extend(&targets),
            Effect::AddsFlow(direction) => gained = gained.with(direction),
            Effect::Copies | Effect::Nothing | Effect::Jumps | Effect::JumpsIf | Effect::Splits => {}
        }
        for target in targets {
            let flow = self.gained.entry(target).or_default();
            *flow = gained.directions().fold(*flow, Flow::with);
        }
    }

    pub fn may_change(&self, at: Place) -> bool {
        self.changed.contains(&at) || self.overwritten.contains(&at) || self.loaded.contains_key(&at)
    }

    pub fn cell(&self, [x, y]: Place) -> Cell {
        x.try_into().ok().zip(y.try_into().ok()).map_or(Cell::BLANK, |(x, y)| self.program.cell(Point::new(x, y)))
    }

    /// The squares that an operand is likely to name: through a pointer, where it aims at first and as it steps.
    pub fn squares(&self, at: Place, operand: &Operand) -> Vec<Place> {
        let Some(pointer) = pointer(at, operand) else { return direct(at, operand).into_iter().collect() };
        let base = match operand.outer {
            Outer::Value => return Vec::new(),
            Outer::Relative => at,
            Outer::Origin => [0, 0],
            Outer::Pointer => pointer,
        };
        let step = [operand.step_x, operand.step_y].map(|step| match step {
            Step::None => 0,
            Step::PreIncrement | Step::PostIncrement => 1,
            Step::PreDecrement | Step::PostDecrement => -1,
        });
        let held = self.cell(pointer).operands()[0];
        let values = self.loaded.get(&pointer).into_iter().flatten().copied().chain([[held.x, held.y]]);
        let steps = if operand.has_step() { i64::from(PLOT_SIDE) } else { 0 };
        values.flat_map(|value| (0..=steps).map(move |n| sum(sum(base, value), step.map(|step| step * n)))).collect()
    }

    pub fn successors(&self, at: Place) -> Vec<Place> {
        let cell = self.cell(at);
        let gained = self.gained.get(&at).copied().unwrap_or_default();
        let own = if follows_flow(cell) { cell.flow() } else { Flow::NONE };
        let mut next: Vec<_> = own.directions().chain(gained.directions()).map(|way| neighbour(at, way)).collect();
        if branches(cell) {
            next.extend(direct(at, &cell.operands()[0]));
        }
        next
    }

    pub fn reachable_from(&self, roots: impl IntoIterator<Item = Place>) -> BTreeSet<Place> {
        let mut reached = BTreeSet::new();
        let mut waiting = Vec::from_iter(roots);
        while let Some(at) = waiting.pop() {
            if reached.insert(at) {
                waiting.extend(self.successors(at));
            }
        }
        reached
    }
}

pub(super) fn branches(cell: Cell) -> bool {
    matches!(cell.mnemonic().effect(), Effect::Jumps | Effect::JumpsIf | Effect::Splits)
}

pub(super) fn follows_flow(cell: Cell) -> bool {
    cell.is_code() && cell.mnemonic().effect() != Effect::Jumps
}

pub(super) fn place(at: Point) -> Place {
    [at.x.into(), at.y.into()]
}

fn sum(a: Place, b: Place) -> Place {
    [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
}

/// The square that an operand names without a pointer.
pub(super) fn direct(at: Place, operand: &Operand) -> Option<Place> {
    match (operand.outer, operand.inner) {
        (Outer::Relative, Inner::Direct) => Some(sum(at, [operand.x, operand.y])),
        (Outer::Origin, Inner::Direct) => Some([operand.x, operand.y]),
        _ => None,
    }
}

pub(super) fn pointer(at: Place, operand: &Operand) -> Option<Place> {
    match operand.inner {
        Inner::Direct => None,
        Inner::Relative => Some(sum(at, [operand.x, operand.y])),
        Inner::Origin => Some([operand.x, operand.y]),
    }
}
