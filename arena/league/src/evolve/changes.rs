//! How one program differs from another, in sentences.

use std::collections::BTreeMap;

use corelife_text::listed;
use corelife_vm::{Cell, Flow, Program};

use super::genome::{Genome, Place, SIDE};

const MOST_PLACES_NAMED: usize = 4;

/// What turns `parent` into `child`. Places are the child's columns and rows.
pub(super) fn changes(parent: &Program, child: &Program) -> Vec<String> {
    let [parent, child] = [parent, child].map(Version::of);
    let cost = |shift: &Shift| shift.differences(&parent, &child).len() + if *shift == Shift::NONE { 0 } else { 2 };
    let shift = Shift::all().min_by_key(cost).unwrap_or(Shift::NONE);
    let mut groups: Vec<Vec<Difference>> = Vec::new();
    for difference in shift.differences(&parent, &child) {
        match groups.iter_mut().find(|group| group[0].kind() == difference.kind()) {
            Some(group) => group.push(difference),
            None => groups.push(vec![difference]),
        }
    }
    let start = child.genome.start;
    let has_new_start = shift.of(parent.genome.start) != Some(start);
    let start = has_new_start.then(|| format!("It starts on {}.", places(&[start])));
    shift.in_words().into_iter().chain(groups.iter().map(|group| sentence(group))).chain(start).collect()
}

/// Such as `(0,0), (1,0) and (4,2)`.
fn places(places: &[Place]) -> String {
    let mut words = Vec::from_iter(places.iter().map(|at| format!("({},{})", at.x, at.y)));
    if places.len() > MOST_PLACES_NAMED {
        words.truncate(MOST_PLACES_NAMED - 1);
        words.push(format!("{} more", places.len() - words.len()));
    }
    listed(&words)
}

struct Version {
    cells: BTreeMap<Place, Cell>,
    genome: Genome,
}

impl Version {
    fn of(program: &Program) -> Self {
        Self { cells: program.cells().map(|(at, cell)| (at.into(), cell)).collect(), genome: Genome::of(program) }
    }
}

/// A change that moves many cells, and so must not be told cell by cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shift {
    All(Place),
    /// A column or a row with this number is put in, or taken out.
    Line {
        is_row: bool,
        number: i64,
        is_new: bool,
    },
}

impl Shift {
    const NONE: Self = Self::All(Place { x: 0, y: 0 });

    fn all() -> impl Iterator<Item = Self> {
        let offsets = Place::new(1 - SIDE, 1 - SIDE).block(Place::new(2 * SIDE - 1, 2 * SIDE - 1));
        let kinds = [(false, false), (false, true), (true, false), (true, true)];
        let lines =
            (0..SIDE).flat_map(move |number| kinds.map(|(is_row, is_new)| Self::Line { is_row, number, is_new }));
        [Self::NONE].into_iter().chain(offsets.map(Self::All)).chain(lines)
    }

    /// Where a cell goes, unless it is taken out.
    fn of(self, at: Place) -> Option<Place> {
        match self {
            Self::All(offset) => Some(at + offset).filter(|at| at.is_in_plot()),
            Self::Line { is_row, number, is_new } => {
                let line = if is_row { at.y } else { at.x };
                let step = if is_row { Place::new(0, 1) } else { Place::new(1, 0) };
                match line {
                    _ if line < number => Some(at),
                    _ if is_new => Some(at + step),
                    _ => (line > number).then(|| at - step),
                }
            }
        }
    }

    fn in_words(self) -> Option<String> {
        match self {
            Self::NONE => None,
            Self::All(offset) => Some(format!("The cells moved by {}.", places(&[offset]))),
            Self::Line { is_row, number, is_new } => {
                let line = if is_row { "Row" } else { "Column" };
                Some(format!("{line} {number} was {}.", if is_new { "put in" } else { "taken out" }))
            }
        }
    }

    /// What is left to tell after this shift, in reading order.
    fn differences(self, parent: &Version, child: &Version) -> Vec<Difference> {
        let mut differences = BTreeMap::new();
        differences.extend(child.cells.iter().map(|(&at, &after)| (at, Difference { at, before: Cell::BLANK, after })));
        let mut pushed_out = Vec::new();
        for (&from, &before) in &parent.cells {
            let Some(at) = self.of(from) else {
                pushed_out.extend(matches!(self, Self::All(_)).then_some(Difference {
                    at: from,
                    before,
                    after: Cell::BLANK,
                }));
                continue;
            };
            let after = child.cells.get(&at).copied().unwrap_or(Cell::BLANK);
            // An operand whose numbers only follow a cell that moved has not changed.
            let moved = parent.genome.action(from).reanchored(|anchor| self.of(anchor).unwrap_or(anchor));
            let before = if moved == child.genome.action(at) { after.with_flow(before.flow()) } else { before };
            differences.insert(at, Difference { at, before, after });
        }
        differences.into_values().chain(pushed_out).filter(|it| it.before != it.after).collect()
    }
}

struct Difference {
    at: Place,
    before: Cell,
    after: Cell,
}

impl Difference {
    fn instructions(&self) -> [Cell; 2] {
        [self.before, self.after].map(|cell| cell.with_flow(Flow::NONE))
    }

    /// The mnemonics before and after, where a blank has none. Nothing, if only the flow differs.
    fn kind(&self) -> Option<[Option<&'static str>; 2]> {
        let [before, after] = self.instructions();
        (before != after).then(|| [before, after].map(|cell| (!cell.is_blank()).then(|| cell.mnemonic().name())))
    }
}

/// Differences of one kind. Their operands are told if they all have the same.
fn sentence(group: &[Difference]) -> String {
    let at = places(&Vec::from_iter(group.iter().map(|difference| difference.at)));
    let is_uniform = [0, 1].map(|side| group.iter().all(|it| it.instructions()[side] == group[0].instructions()[side]));
    let [before, after] = [0, 1].map(|side| {
        let cell = group[0].instructions()[side];
        if is_uniform[side] { cell.to_string() } else { cell.mnemonic().to_string() }
    });
    match group[0].kind() {
        None => format!("The flow changed on {at}."),
        Some([None, _]) => format!("`{after}` is new on {at}."),
        Some([_, None]) => format!("`{before}` is gone from {at}."),
        Some([old, new]) if old == new && !is_uniform[1] => {
            let [before, after] = group[0].instructions();
            format!("Operands changed on {at}. The first was `{before}`, and is `{after}`.")
        }
        Some(_) => format!("`{before}` became `{after}` on {at}."),
    }
}
