//! One expression in `COL` and `ROW` for a number that differs from cell to cell.

use crate::evolve::genome::Place;

/// Fewer values than these would often fit by chance, and the formula would then say nothing.
const FEWEST_FOR_A_SLOPE: usize = 4;
const FEWEST_FOR_A_REMAINDER: usize = 8;

/// An expression that gives each of these values at its place: a [`Plane`], or one that wraps round as lanes do.
/// The places are in reading order.
pub(super) fn formula(values: &[(Place, i64)]) -> Option<String> {
    let least = values.iter().map(|&(_, value)| value).min()?;
    let most = values.iter().map(|&(_, value)| value).max()?;
    if least == most {
        return Some(least.to_string());
    }
    // Larger numbers could overflow on the way.
    i32::try_from(least).and(i32::try_from(most)).ok()?;
    let plane = Plane::through_first(values);
    let modulus = values.iter().map(|&(at, value)| (value - plane.at(at)).abs()).fold(0, greatest_common_divisor);
    if modulus == 0 {
        return (values.len() >= FEWEST_FOR_A_SLOPE).then(|| plane.text());
    }
    if modulus <= most - least || values.len() < FEWEST_FOR_A_REMAINDER {
        return None;
    }
    let floor = if least >= 0 && most < modulus { 0 } else { least };
    let [constant, per_column, per_row] =
        [plane.constant - floor, plane.per_column, plane.per_row].map(|factor| factor.rem_euclid(modulus));
    let remainder = format!("({})%{modulus}", Plane { constant, per_column, per_row }.text());
    Some(if floor == 0 { remainder } else { format!("{floor}+{remainder}") })
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// A constant plus multiples of `COL` and `ROW`.
struct Plane {
    constant: i64,
    per_column: i64,
    per_row: i64,
}

impl Plane {
    /// The plane that the first value and the nearest others suggest.
    fn through_first(values: &[(Place, i64)]) -> Self {
        let (origin, first) = values[0];
        let in_one_row = values.windows(2).filter(|pair| pair[0].0.y == pair[1].0.y);
        let steps = in_one_row.map(|pair| (pair[1].0.x - pair[0].0.x, pair[1].1 - pair[0].1));
        let per_column = steps.min_by_key(|&(columns, _)| columns).map_or(0, |(columns, rise)| rise / columns);
        let lower = values.iter().find(|(at, _)| at.y != origin.y);
        let per_row =
            lower.map_or(0, |&(at, value)| (value - first - per_column * (at.x - origin.x)) / (at.y - origin.y));
        Self { constant: first - per_column * origin.x - per_row * origin.y, per_column, per_row }
    }

    fn at(&self, at: Place) -> i64 {
        self.constant + self.per_column * at.x + self.per_row * at.y
    }

    fn text(&self) -> String {
        let term = |(factor, name): (i64, &str)| match (factor, name) {
            (0, _) => String::new(),
            (_, "") => format!("{factor:+}"),
            (1, _) => format!("+{name}"),
            (-1, _) => format!("-{name}"),
            _ => format!("{factor:+}*{name}"),
        };
        let sum = [(self.constant, ""), (self.per_column, "COL"), (self.per_row, "ROW")].map(term).concat();
        sum.trim_start_matches('+').into()
    }
}
