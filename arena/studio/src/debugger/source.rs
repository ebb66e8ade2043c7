//! From the field back to the warriors' source: the cell that is being looked at, and labels that are watched.

use std::fmt;

use corelife_vm::{Cell, PLOT_SIDE, Point, Size};
use corelife_warriors::Entrant;
use serde::{Deserialize, Serialize};

use super::Debugger;
use super::change::Lineage;

/// A cell of a warrior's source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SourceCell {
    /// Its column and row in the program.
    pub at: [u16; 2],
    pub line: usize,
    /// Its first label, or else the name of the `.cell` that stands there.
    pub label: Option<String>,
}

impl SourceCell {
    pub fn of(entrant: &Entrant, at: Point) -> Option<Self> {
        let map = &entrant.source_map;
        let label = map.labels(at).first().map(String::as_str).or(map.named_cell(at));
        Some(Self { at: [at.x, at.y], line: map.line(at)?, label: label.map(String::from) })
    }
}

impl fmt::Display for SourceCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at: [x, y], line, label } = self;
        match label {
            Some(label) => write!(f, "`{label}` on line {line}"),
            None => write!(f, "cell ({x},{y}) on line {line}"),
        }
    }
}

/// A watched label. It goes by name, so that it outlasts an edit that moves the cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Watch {
    pub warrior: usize,
    pub label: String,
}

/// The places in a program, in reading order.
pub fn places() -> impl Iterator<Item = Point> {
    Size::new(PLOT_SIDE, PLOT_SIDE).points()
}

impl Debugger {
    /// The cell of source on the selected square, or with none selected, the one that runs next.
    pub fn source_cell(&self) -> Option<Lineage> {
        let past = self.past(self.square.or_else(|| Some(self.battle().next_thread()?.1))?)?;
        let is_written = |lineage: &Lineage| {
            self.bout.entrants[usize::from(lineage.warrior)].source_map.line(lineage.place).is_some()
        };
        past.lineage.filter(is_written).or(past.meant_lineage().filter(is_written))
    }

    /// The square of a place in a warrior's program: in the copy that the selected thread runs, if that copy has the
    /// cell or had it until it was spoiled, and otherwise where the warrior was loaded.
    pub fn square_of(&self, wanted: Lineage) -> Point {
        let size = self.battle().field().size();
        let from = |at: Point, own: Point| {
            let along = |at: u16, own: u16, wanted: u16| i64::from(at) - i64::from(own) + i64::from(wanted);
            size.fold(along(at.x, own.x, wanted.place.x), along(at.y, own.y, wanted.place.y))
        };
        let in_copy = || {
            let at = self.thread?.at;
            let own = self.past(at)?.lineage.filter(|own| own.warrior == wanted.warrior)?;
            let past = self.past(from(at, own.place))?;
            [past.lineage, past.meant_lineage()].contains(&Some(wanted)).then(|| from(at, own.place))
        };
        let loaded = self.battle().warriors().nth(wanted.warrior.into()).expect("it is of this battle");
        in_copy().unwrap_or(from(loaded.origin, Point::new(0, 0)))
    }

    /// Every label of every warrior, in reading order.
    pub fn labels(&self) -> impl Iterator<Item = Watch> {
        self.bout.entrants.iter().enumerate().flat_map(|(warrior, entrant)| {
            let labels = places().flat_map(|place| entrant.source_map.labels(place));
            labels.map(move |label| Watch { warrior, label: label.clone() })
        })
    }

    /// A label's square and what that holds now, if the warrior has such a label.
    pub fn read(&self, watch: &Watch) -> Option<(Point, Cell)> {
        let map = &self.bout.entrants.get(watch.warrior)?.source_map;
        let place = places().find(|&at| map.labels(at).iter().any(|label| label.eq_ignore_ascii_case(&watch.label)))?;
        let at = self.square_of(Lineage { warrior: watch.warrior as u8, place });
        Some((at, self.battle().field().cell(at)))
    }
}
