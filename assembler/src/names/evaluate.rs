//! Works out expressions, within the limits on depth and on work.

use super::{Meaning, Names, Scope, place_axis};
use crate::{
    Value,
    diagnostic::{Diagnostic, Diagnostics, error, quote},
    limits::{MAX_EXPANDED_DEPTH, MAX_EXPANSION_STEPS},
    syntax::{Expression, Operator, Span, Word},
};

impl Names<'_> {
    /// The value, or `None` once every mistake in the expression is reported.
    pub fn evaluate(&mut self, expression: &Expression, scope: Scope, report: &mut Diagnostics) -> Option<i64> {
        if self.depth == MAX_EXPANDED_DEPTH {
            // One mistake is enough, and every other path down is as deep.
            self.charge(usize::MAX, &expression.span(), report);
            return None;
        }
        self.depth += 1;
        let value = self.evaluate_parts(expression, scope, report);
        self.depth -= 1;
        value
    }

    fn evaluate_parts(&mut self, expression: &Expression, scope: Scope, report: &mut Diagnostics) -> Option<i64> {
        let result = match expression {
            Expression::Name(name) => return self.value(name, scope, report),
            Expression::Group(_, inside) => return self.evaluate(inside, scope, report),
            Expression::Pair(span, pair) => match scope {
                Scope::Constant { axis } | Scope::Cell { axis, .. } => {
                    return self.evaluate(&pair[axis], scope, report);
                }
                Scope::Number => Err(not_one_number("this", span)),
            },
            Expression::Number(digits) => digits.text.parse().map_err(|_| overflow(&digits.span)),
            // The least number has no positive counterpart, so its sign is read with its digits.
            Expression::Negate(_, inside) if let Expression::Number(digits) = &**inside => {
                format!("-{digits}").parse().map_err(|_| overflow(&digits.span))
            }
            Expression::Negate(span, inside) => {
                self.evaluate(inside, scope, report)?.checked_neg().ok_or_else(|| overflow(span))
            }
            Expression::Binary(left, operator, span, right) => match (self.evaluate(left, scope, report), operator) {
                (Some(0), Operator::And) => Ok(0),
                (Some(left), Operator::Or) if left != 0 => Ok(1),
                (left, _) => {
                    let right = self.evaluate(right, scope, report);
                    apply(left?, *operator, right?, span)
                }
            },
        };
        result.map_err(|mistake| report.push(*mistake)).ok()
    }

    fn value(&mut self, name: &Word, scope: Scope, report: &mut Diagnostics) -> Option<i64> {
        if matches!(scope, Scope::Number) && self.depends_on_place(name, report) {
            report.push(*not_constant(name));
            return None;
        }
        if let Scope::Cell { at, .. } = scope
            && let Some(axis) = place_axis(name).filter(|_| self.meaning(name).is_none())
        {
            return Some(at[axis]);
        }
        if let Some(value) =
            crate::options::setting(&self.settings, &name.text).filter(|_| self.meaning(name).is_none())
        {
            self.read_variable = true;
            return Some(value);
        }
        match (self.look_up(name, report)?, scope) {
            (Meaning::Constant { value, varies }, _) => {
                self.read_variable |= varies;
                match (value, scope) {
                    (Value::Number(number), _) => Some(number),
                    (Value::Pair(x, y), Scope::Constant { axis } | Scope::Cell { axis, .. }) => Some([x, y][axis]),
                    (Value::Pair(..), Scope::Number) => {
                        report.push(*not_one_number(&quote(&name.text), &name.span));
                        None
                    }
                }
            }
            (Meaning::Formula(formula), _) => {
                self.charge(formula.length(), &name.span, report)?;
                report.uses.push(name.clone());
                let value = self.evaluate(formula, scope, report);
                report.uses.pop();
                value
            }
            (Meaning::Label(place), Scope::Cell { axis, base, .. }) => Some(place?[axis] - base),
            (Meaning::Label(_) | Meaning::Broken, _) => None,
            (Meaning::Pending, _) => {
                report.push(self.later_constant(name));
                None
            }
        }
    }

    /// Counts the bytes of a named cell or a formula that is written out at `span`. `None` once there are too many.
    pub fn charge(&mut self, bytes: usize, span: &Span, report: &mut Diagnostics) -> Option<()> {
        let before = self.expanded;
        self.expanded = before.saturating_add(bytes);
        if before <= MAX_EXPANSION_STEPS && self.expanded > MAX_EXPANSION_STEPS {
            report.push(too_large_written_out(span));
        }
        (self.expanded <= MAX_EXPANSION_STEPS).then_some(())
    }

    /// The N of a repeat. After a mistake it is 1, so that the cells are still checked.
    pub fn count(&mut self, count: Option<&Expression>, report: &mut Diagnostics) -> i64 {
        let Some(count) = count else { return 1 };
        let value = self.evaluate(count, Scope::Number, report).unwrap_or(1);
        if value < 0 {
            report.push(error(
                "negative-count",
                "a count cannot be negative",
                &count.span(),
                &format!("this is {value}"),
            ));
            return 1;
        }
        value
    }
}

pub(crate) fn too_large_written_out(span: &Span) -> Diagnostic {
    error(
        "expansion-too-large",
        "written out, the named cells and constants are too large",
        span,
        "the limit is passed here",
    )
    .with_help("build fewer of them from each other")
}

const NEEDS_A_NUMBER: &str = "a count, a range or an assertion needs one number that is the same for every cell";

fn not_constant(name: &Word) -> Box<Diagnostic> {
    let message = format!("{} is not a constant number", quote(&name.text));
    error("not-constant", message, &name.span, "this depends on a cell's place").with_help(NEEDS_A_NUMBER).into()
}

fn not_one_number(what: &str, span: &Span) -> Box<Diagnostic> {
    error("not-constant", format!("{what} is a pair"), span, "two numbers").with_help(NEEDS_A_NUMBER).into()
}

fn overflow(span: &Span) -> Box<Diagnostic> {
    let help = format!("numbers run from {} to {}", i64::MIN, i64::MAX);
    error("overflow", "the number does not fit in 64 signed bits", span, "overflows").with_help(help).into()
}

fn apply(left: i64, operator: Operator, right: i64, span: &Span) -> Result<i64, Box<Diagnostic>> {
    let left = i128::from(left);
    let right = i128::from(right);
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
        Operator::Equal => (left == right).into(),
        Operator::NotEqual => (left != right).into(),
        Operator::Less => (left < right).into(),
        Operator::LessOrEqual => (left <= right).into(),
        Operator::Greater => (left > right).into(),
        Operator::GreaterOrEqual => (left >= right).into(),
        Operator::And => (left != 0 && right != 0).into(),
        Operator::Or => (left != 0 || right != 0).into(),
    };
    exact.try_into().map_err(|_| overflow(span))
}
