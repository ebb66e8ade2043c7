//! Labels and constants: what each name means. `constants` reads their definitions, and `evaluate` uses them.

mod constants;
mod evaluate;

use std::collections::{BTreeMap, BTreeSet};

use corelife_vm::{PLOT_SIDE, Point};

pub(crate) use self::evaluate::too_large_written_out;
use corelife_text::closest;
use corelife_vm::Settings;

use crate::{
    Constant, Options, Value,
    diagnostic::{Diagnostic, Diagnostics, error, quote},
    document::Document,
    options::{self, SETTING_NAMES},
    redcode,
    syntax::{Expression, Word},
};

/// A cell's column and row, which may lie far outside the plot.
pub(crate) type Place = [i64; 2];

pub(crate) fn in_plot(at: Place) -> Option<Point> {
    let [x, y] = at.map(|n| u16::try_from(n).ok().filter(|&n| n < PLOT_SIDE));
    Some(Point::new(x?, y?))
}

/// The names of a cell's column and row.
const PLACE_NAMES: [&str; 2] = ["COL", "ROW"];

fn place_axis(name: &Word) -> Option<usize> {
    PLACE_NAMES.iter().position(|known| known.eq_ignore_ascii_case(&name.text))
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning<'d> {
    /// A constant. It `varies` if it has a range, or comes from a setting or from a constant that varies.
    Constant { value: Value, varies: bool },
    /// A constant that uses a label, `COL` or `ROW`, and so is worked out where it is used.
    Formula(&'d Expression),
    /// A constant that had an error, which has been reported.
    Broken,
    /// A constant whose line has not been reached.
    Pending,
    /// `None` if the cell has been given no place.
    Label(Option<Place>),
}

/// Where an expression stands. An axis is 0 for X and 1 for Y.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// In a count, a range or an assertion, which needs one number.
    Number,
    /// In a constant that is the same for every cell.
    Constant { axis: usize },
    /// In a cell's operand, with labels measured from `base`.
    Cell { at: Place, axis: usize, base: i64 },
}

pub(crate) struct Names<'d> {
    options: &'d Options,
    pub settings: Settings,
    defined: BTreeMap<String, (&'d Word, Meaning<'d>)>,
    /// Every label that is written, also those that a repeat of 0 leaves out.
    written: BTreeMap<String, &'d Word>,
    used: BTreeSet<String>,
    /// Each constant once, in source order.
    pub constants: Vec<Constant>,
    /// Expansion stopped early, so a label may lack a place through no fault of its own.
    pub incomplete: bool,
    /// Set whenever a setting or a constant that varies is read.
    pub read_variable: bool,
    /// Bytes of named cells and formulas that have been written out.
    expanded: usize,
    /// How deep `evaluate` has called itself.
    depth: usize,
}

impl<'d> Names<'d> {
    /// The document's constants, evaluated. Labels come later, since counts decide their places.
    pub fn new(document: &'d Document, options: &'d Options, report: &mut Diagnostics) -> Self {
        let mut names = Self {
            options,
            settings: options.settings_for(document.preset()),
            defined: BTreeMap::new(),
            written: document.cells().flat_map(|cell| &cell.labels).map(|label| (label.key(), label)).collect(),
            used: BTreeSet::new(),
            constants: Vec::new(),
            incomplete: false,
            read_variable: false,
            expanded: 0,
            depth: 0,
        };
        names.define_constants(document, report);
        names
    }

    /// Whether the name was new.
    pub fn define(&mut self, name: &'d Word, meaning: Meaning<'d>, report: &mut Diagnostics) -> bool {
        let Some(&(other, _)) = self.defined.get(&name.key()) else {
            self.defined.insert(name.key(), (name, meaning));
            return true;
        };
        let help = "rename one; labels and constants share their names, and letter case does not count";
        report.push(if other.span == name.span {
            let message = format!("{} is defined twice", quote(&name.text));
            error("duplicate-name", message, &name.span, "each repetition defines it again")
                .with_help("write the labelled cell once, outside the repeat")
        } else {
            duplicate_name(other, name).with_help(help)
        });
        false
    }

    fn meaning(&self, name: &Word) -> Option<Meaning<'d>> {
        self.defined.get(&name.key()).map(|defined| defined.1)
    }

    /// Whether it is a label, or a constant that only renames one.
    pub fn is_label(&self, name: &Word) -> bool {
        let mut name = name;
        while let Some(Meaning::Formula(Expression::Name(other))) = self.meaning(name) {
            name = other;
        }
        self.written.contains_key(&name.key())
    }

    pub fn is_used(&self, name: &Word) -> bool {
        self.used.contains(&name.key())
    }

    /// Whether it is a label, even one that has no place or that stands in a misdrawn box.
    fn may_be_label(&self, name: &Word, report: &Diagnostics) -> bool {
        let key = name.key();
        self.written.contains_key(&key) || report.unread_labels.as_ref().is_some_and(|labels| labels.contains(&key))
    }

    /// What a name means that is not built in, or `None` once it is reported as undefined.
    pub fn look_up(&mut self, name: &Word, report: &mut Diagnostics) -> Option<Meaning<'d>> {
        let key = name.key();
        if let Some(&(_, meaning)) = self.defined.get(&key) {
            self.used.insert(key);
            return Some(meaning);
        }
        let is_unread = report.unread_labels.as_ref().is_some_and(|labels| labels.contains(&key));
        if is_unread || self.incomplete && self.written.contains_key(&key) {
            return Some(Meaning::Label(None));
        }
        if !report.has("undefined-name", &name.span) {
            report.push(self.undefined_name(name));
        }
        None
    }

    /// Reports the names that are wrong wherever the expression is used, and says whether all are right.
    pub fn check_names(&mut self, expression: &Expression, parameters: &[Word], report: &mut Diagnostics) -> bool {
        let mut are_right = true;
        for name in expression.names().filter(|name| !parameters.iter().any(|parameter| parameter.is_same(name))) {
            let is_built_in = place_axis(name).is_some() || options::setting(&self.settings, &name.text).is_some();
            match self.meaning(name) {
                Some(Meaning::Pending) => {
                    report.push(self.later_constant(name));
                    are_right = false;
                }
                None if !is_built_in && !self.may_be_label(name, report) => {
                    self.look_up(name, report);
                    are_right = false;
                }
                _ => drop(self.used.insert(name.key())),
            }
        }
        are_right
    }

    fn undefined_name(&self, name: &Word) -> Diagnostic {
        let mistake =
            error("undefined-name", format!("{} is not defined", quote(&name.text)), &name.span, "unknown name");
        let own = self.defined.values().map(|defined| defined.0).chain(self.written.values().copied());
        let known = own.map(|word| word.text.as_str()).chain(PLACE_NAMES).chain(SETTING_NAMES.map(|known| known.0));
        if let Some(label) = self.written.get(&name.key()) {
            mistake.with_related(&label.span, "this cell is repeated 0 times")
        } else if let Some(advice) = redcode::predefined_name(&name.text) {
            advice.add_to(mistake)
        } else if let Some(guess) = closest(&name.text, known.filter(|known| !known.eq_ignore_ascii_case(&name.text))) {
            mistake.with_guess(guess)
        } else {
            mistake.with_help("label a cell with it, or define it with `.const`")
        }
    }

    fn later_constant(&self, name: &Word) -> Diagnostic {
        error("later-constant", format!("{} is used before it has a value", quote(&name.text)), &name.span, "used here")
            .with_related(&self.defined[&name.key()].0.span, "defined here")
            .with_help("a constant may use only the constants above it")
    }
}

/// The later of the two is at fault.
pub(crate) fn duplicate_name(one: &Word, other: &Word) -> Diagnostic {
    let (first, second) = if one.span.start < other.span.start { (one, other) } else { (other, one) };
    error("duplicate-name", format!("{} is defined twice", quote(&other.text)), &second.span, "defined again here")
        .with_related(&first.span, "first defined here")
}
