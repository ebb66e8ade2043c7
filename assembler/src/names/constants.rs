//! `.const` and `.assert`: values, ranges and overrides.

use std::ops::RangeInclusive;

use super::{Meaning, Names, Scope, place_axis};
use crate::{
    Constant, Value,
    diagnostic::{Diagnostics, error, quote},
    document::{ConstantDefinition, Document},
    syntax::{Expression, Word},
};

impl<'d> Names<'d> {
    pub(super) fn define_constants(&mut self, document: &'d Document, report: &mut Diagnostics) {
        let definitions: Vec<_> = document
            .constants()
            .map(|definition| (definition, self.define(&definition.name, Meaning::Pending, report)))
            .collect();
        for (definition, is_first) in definitions {
            let name = &definition.name;
            self.read_variable = false;
            let written = definition.value.as_ref().map_or(Meaning::Broken, |value| self.meaning_of(value, report));
            let range = self.range(definition, written, report);
            let meaning = match (self.options.defined(&name.text), written) {
                (Some(value), _) => Meaning::Constant { value, varies: true },
                (None, Meaning::Constant { value, .. }) if definition.range.is_some() => {
                    Meaning::Constant { value, varies: true }
                }
                (None, written) => written,
            };
            if is_first {
                self.defined.insert(name.key(), (name, meaning));
                let value = if let Meaning::Constant { value, .. } = meaning { Some(value) } else { None };
                self.constants.push(Constant { name: name.text.clone(), value, range });
            }
        }
    }

    fn meaning_of(&mut self, expression: &'d Expression, report: &mut Diagnostics) -> Meaning<'d> {
        if expression.names().any(|name| self.depends_on_place(name, report)) {
            return if self.check_names(expression, &[], report) {
                Meaning::Formula(expression)
            } else {
                Meaning::Broken
            };
        }
        let is_pair = expression.parts().any(|part| match part {
            Expression::Name(name) => {
                matches!(self.meaning(name), Some(Meaning::Constant { value: Value::Pair(..), .. }))
            }
            _ => matches!(part, Expression::Pair(..)),
        });
        let mut on_axis = |axis| self.evaluate(expression, Scope::Constant { axis }, report);
        let value = if is_pair {
            on_axis(0).zip(on_axis(1)).map(|(x, y)| Value::Pair(x, y))
        } else {
            on_axis(0).map(Value::Number)
        };
        value.map_or(Meaning::Broken, |value| Meaning::Constant { value, varies: self.read_variable })
    }

    pub(super) fn depends_on_place(&self, name: &Word, report: &Diagnostics) -> bool {
        match self.meaning(name) {
            Some(meaning) => matches!(meaning, Meaning::Formula(_) | Meaning::Label(_)),
            None => place_axis(name).is_some() || self.may_be_label(name, report),
        }
    }

    /// A range and its value are held to each other only if they cannot vary, or a small field would refuse a warrior
    /// for something that only tuning needs.
    fn range(
        &mut self,
        definition: &ConstantDefinition,
        written: Meaning,
        report: &mut Diagnostics,
    ) -> Option<RangeInclusive<i64>> {
        let (ends, value) = definition.range.as_ref().zip(definition.value.as_ref())?;
        let span = ends[0].span().start..ends[1].span().end;
        let [low, high] = ends.each_ref().map(|end| self.evaluate(end, Scope::Number, report));
        let range = low?..=high?;
        let name = quote(&definition.name.text);
        let mistake = match written {
            Meaning::Formula(_) | Meaning::Constant { value: Value::Pair(..), .. } => {
                error("bad-range", format!("{name} is not one number, so it has no range"), &span, "remove this")
                    .with_help("give each number to be tuned a `.const` and a range of its own, and use them here")
            }
            _ if self.read_variable => return Some(range).filter(|range| !range.is_empty()),
            _ if range.is_empty() => {
                error("bad-range", "the range is empty", &span, "runs backwards").with_help("write the low end first")
            }
            Meaning::Constant { value: Value::Number(number), .. } if !range.contains(&number) => error(
                "bad-range",
                format!("{name} is outside its own range"),
                &value.span(),
                &format!("this is {number}"),
            )
            .with_related(&span, &format!("from {} to {}", range.start(), range.end()))
            .with_help("change the value, or widen the range"),
            _ => return Some(range),
        };
        report.push(mistake);
        None
    }

    /// Reports an `.assert` that is false, with the values of its names.
    pub fn check_assertion(&mut self, condition: &Expression, report: &mut Diagnostics) {
        if !self.check_names(condition, &[], report) || self.evaluate(condition, Scope::Number, report) != Some(0) {
            return;
        }
        let mut values = Vec::new();
        for name in condition.names() {
            let value = self.evaluate(&Expression::Name(name.clone()), Scope::Number, report);
            let fact = value.map(|value| format!("{} is {value}", quote(&name.text)));
            values.extend(fact.filter(|fact| values.len() < 3 && !values.contains(fact)));
        }
        let label = if values.is_empty() { "this is false".into() } else { values.join(", ") };
        let message = format!("the assertion {} is false", quote(&condition.to_string()));
        let help = "the warrior was not written for these settings or constants";
        report.push(error("failed-assertion", message, &condition.span(), &label).with_help(help));
    }
}
