//! Labels and constants, and the expressions that use them.

use std::collections::{BTreeMap, BTreeSet};

use corelife_vm::{PLOT_SIDE, Point};

use crate::{
    diagnostic::{Diagnostic, Report, Span, closest, error, quote},
    document::{Document, Setting},
    syntax::{Expression, Operator, Word},
};

/// A cell's column and row, which may lie far outside the plot.
pub(crate) type Place = [i64; 2];

pub(crate) fn in_plot(at: Place) -> Option<Point> {
    let [x, y] = at.map(|n| u16::try_from(n).ok().filter(|&n| n < PLOT_SIDE));
    Some(Point::new(x?, y?))
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    /// `None` if it had an error, which has been reported.
    Constant(Option<i64>),
    /// A constant whose line has not been reached.
    Pending,
    /// `None` if the cell has been given no place.
    Label(Option<Place>),
}

/// Where an expression stands.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// In a `.const` or a count, where only constants are known.
    Constant,
    /// In X (axis 0) or Y (axis 1) of a cell's operand, with labels measured from `base`.
    Cell { at: Place, axis: usize, base: i64 },
}

pub(crate) struct Names<'d> {
    defined: BTreeMap<String, (&'d Word, Meaning)>,
    /// Every label that is written, also those that a repeat of 0 leaves out.
    written: BTreeMap<String, &'d Word>,
    used: BTreeSet<String>,
    /// Expansion stopped early, so a label may lack a place through no fault of its own.
    pub incomplete: bool,
}

impl<'d> Names<'d> {
    /// The document's constants, evaluated. Labels come later, since counts decide their places.
    pub fn new(document: &'d Document, report: &mut Report) -> Self {
        let written = document.cells().flat_map(|cell| &cell.labels).map(|label| (label.key(), label)).collect();
        let mut names = Self { defined: BTreeMap::new(), written, used: BTreeSet::new(), incomplete: false };
        let mut constants = Vec::new();
        for directive in document.directives() {
            if let Setting::Const(name, value) = &directive.setting {
                constants.push((name, value, names.define(name, Meaning::Pending, report)));
            }
        }
        for (name, value, is_first) in constants {
            let value = value.as_ref().and_then(|value| names.evaluate(value, Scope::Constant, report));
            if is_first {
                names.defined.insert(name.key(), (name, Meaning::Constant(value)));
            }
        }
        names
    }

    /// Whether the name was new.
    pub fn define(&mut self, name: &'d Word, meaning: Meaning, report: &mut Report) -> bool {
        let Some(&(other, _)) = self.defined.get(&name.key()) else {
            self.defined.insert(name.key(), (name, meaning));
            return true;
        };
        let message = format!("{} is defined twice", quote(&name.text));
        let (first, second) = if other.span.start < name.span.start { (other, name) } else { (name, other) };
        report.push(if first.span == second.span {
            error("duplicate-name", message, &name.span, "each repetition defines it again")
                .with_help("write the labelled cell once, outside the repeat")
        } else {
            error("duplicate-name", message, &second.span, "defined again here")
                .with_related(&first.span, "first defined here")
                .with_help("rename one; labels and constants share their names, and letter case does not count")
        });
        false
    }

    pub fn is_label(&self, name: &Word) -> bool {
        self.written.contains_key(&name.key())
    }

    pub fn is_used(&self, name: &Word) -> bool {
        self.used.contains(&name.key())
    }

    /// What a name means, or `None` once it is reported as undefined.
    pub fn look_up(&mut self, name: &Word, report: &mut Report) -> Option<Meaning> {
        let key = name.key();
        if let Some(&(_, meaning)) = self.defined.get(&key) {
            self.used.insert(key);
            return Some(meaning);
        }
        let written = self.written.get(&key);
        let is_unread = report.unread_labels.as_ref().is_some_and(|labels| labels.contains(&key));
        if is_unread || written.is_some() && self.incomplete {
            return Some(Meaning::Label(None));
        }
        if !report.has("undefined-name", &name.span) {
            let mistake =
                error("undefined-name", format!("{} is not defined", quote(&name.text)), &name.span, "unknown name");
            let known = self.defined.values().map(|(word, _)| word.text.as_str()).chain(["COL", "ROW"]);
            report.push(match (written, closest(&name.text, known)) {
                (Some(label), _) => mistake.with_related(&label.span, "this cell is repeated 0 times"),
                (_, Some(guess)) => mistake.with_help(format!("did you mean {}?", quote(guess))),
                _ => mistake.with_help("label a cell with it, or define it with `.const`"),
            });
        }
        None
    }

    /// The value, or `None` once every mistake in the expression is reported.
    pub fn evaluate(&mut self, expression: &Expression, scope: Scope, report: &mut Report) -> Option<i64> {
        let result = match expression {
            Expression::Name(name) => return self.value(name, scope, report),
            Expression::Group(inside) => return self.evaluate(inside, scope, report),
            Expression::Number(digits) => digits.text.parse().map_err(|_| overflow(&digits.span)),
            // The least number has no positive counterpart, so its sign is read with its digits.
            Expression::Negate(_, inside) if let Expression::Number(digits) = &**inside => {
                format!("-{}", digits.text).parse().map_err(|_| overflow(&digits.span))
            }
            Expression::Negate(span, inside) => {
                self.evaluate(inside, scope, report)?.checked_neg().ok_or_else(|| overflow(span))
            }
            Expression::Binary(left, operator, span, right) => {
                let (left, right) = (self.evaluate(left, scope, report), self.evaluate(right, scope, report));
                apply(left?, *operator, right?, span)
            }
        };
        result.map_err(|mistake| report.push(*mistake)).ok()
    }

    fn value(&mut self, name: &Word, scope: Scope, report: &mut Report) -> Option<i64> {
        let key = name.key();
        let built_in = ["col", "row"].iter().position(|&known| known == key);
        let is_constant = matches!(self.defined.get(&key), Some((_, Meaning::Constant(_) | Meaning::Pending)));
        match (scope, built_in) {
            (Scope::Constant, _) if !is_constant && (built_in.is_some() || self.written.contains_key(&key)) => {
                let message = format!("{} is not a constant", quote(&name.text));
                let mistake = error("not-constant", message, &name.span, "this depends on a cell's place");
                report.push(mistake.with_help("a `.const` or a count may use only numbers and constants"));
                return None;
            }
            (Scope::Cell { at, .. }, Some(axis)) if !self.defined.contains_key(&key) => return Some(at[axis]),
            _ => {}
        }
        match (self.look_up(name, report)?, scope) {
            (Meaning::Constant(value), _) => value,
            (Meaning::Label(place), Scope::Cell { axis, base, .. }) => Some(place?[axis] - base),
            (Meaning::Label(_), Scope::Constant) => None,
            (Meaning::Pending, _) => {
                let message = format!("{} is used before it has a value", quote(&name.text));
                let mistake = error("later-constant", message, &name.span, "used here")
                    .with_related(&self.defined[&key].0.span, "defined here");
                report.push(mistake.with_help("a constant may use only the constants above it"));
                None
            }
        }
    }

    /// The N of a repeat. After a mistake it is 1, so that the cells are still checked.
    pub fn count(&mut self, count: Option<&Expression>, report: &mut Report) -> i64 {
        let value = count.and_then(|count| self.evaluate(count, Scope::Constant, report)).unwrap_or(1);
        if let Some(Expression::Name(name)) = count.filter(|_| value < 0) {
            report.push(error("negative-count", "a count cannot be negative", &name.span, &format!("this is {value}")));
            return 1;
        }
        value
    }
}

fn overflow(span: &Span) -> Box<Diagnostic> {
    let help = format!("numbers run from {} to {}", i64::MIN, i64::MAX);
    error("overflow", "the number does not fit in 64 signed bits", span, "overflows").with_help(help).into()
}

fn apply(left: i64, operator: Operator, right: i64, span: &Span) -> Result<i64, Box<Diagnostic>> {
    let (left, right) = (i128::from(left), i128::from(right));
    let floor = || if right < 0 { (-left).div_euclid(-right) } else { left.div_euclid(right) };
    let exact = match operator {
        Operator::Divide | Operator::Remainder if right == 0 => {
            return Err(error("division-by-zero", "division by zero", span, "what follows this is 0").into());
        }
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => floor(),
        Operator::Remainder => left - floor() * right,
    };
    exact.try_into().map_err(|_| overflow(span))
}
