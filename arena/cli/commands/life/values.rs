//! The values of flags, as people type them.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use corelife_life::segregation::Fraction;
use corelife_life::{EngineKind, Rule, Space, format};

use crate::numbers::{self, dimensions};

pub(super) fn generations(text: &str) -> Result<u128, &'static str> {
    numbers::count(text).ok_or("it must be a whole number below 2^128, written like 1000, 1e6 or 2^30")
}

/// Bytes, from mebibytes or gibibytes. A bare number is mebibytes, as for bgolly.
pub(super) fn memory(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.trim() {
        "" | "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    let bytes = number.trim().parse::<f64>().ok().zip(shift).map(|(number, shift)| number * f64::from(1 << shift));
    let in_range = |bytes: &f64| (f64::from(1 << 20)..usize::MAX as f64).contains(bytes);
    bytes.filter(in_range).map(|bytes| bytes as usize).ok_or("it must be at least 1M, written like 500M or 4G")
}

pub(super) fn engine() -> impl TypedValueParser<Value = EngineKind> {
    let all = || EngineKind::ALL.iter().copied();
    PossibleValuesParser::new(all().map(EngineKind::name))
        .try_map(move |name| all().find(|engine| engine.name().eq_ignore_ascii_case(&name)).ok_or("no such engine"))
}

pub(super) fn rule(text: &str) -> Result<(Rule, Option<Space>), String> {
    format::parse_rule(text).map_err(|error| error.to_string())
}

pub(super) fn space(text: &str) -> Result<Space, String> {
    dimensions(text, 0..=2_000_000_000).map(|(width, height)| Space::torus(width, height))
}

pub(super) fn density(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .map(Fraction::to_f64)
        .map_err(|_| "it must be from 0 to 1, or from 0% to 100%, written like 0.3, 30% or 1/3")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_are_exact_or_refused() {
        for (text, value) in [("2^100", 1 << 100), ("1e30", 10_u128.pow(30)), ("2.5E3", 2500), ("1,000_", 1000)] {
            assert_eq!(generations(text), Ok(value));
        }
        for text in ["2^128", "1e39", "1.25e1", "1,5", "1.5", "-1", "e3", "2^", ""] {
            assert!(generations(text).is_err(), "{text}");
        }
    }

    #[test]
    fn memory_has_units() {
        assert_eq!(["64", "64 MiB", "1.5G"].map(memory), [Ok(64 << 20), Ok(64 << 20), Ok(3 << 29)]);
        assert!(["0", "-1G", "1K", "G", "nan"].iter().all(|text| memory(text).is_err()));
    }
}
