//! Numbers from 0 to 1 that compare exactly with fractions of a neighbourhood.

use std::fmt;
use std::str::FromStr;

/// The units in 1: a multiple of every number up to ten, and of 10^16.
const ONE: u64 = 2520 * 10u64.pow(15);
const DECIMAL_PLACES: usize = 18;

/// A number from 0 to 1, written as `0.3`, `3e-1`, `30%` or `1/3`.
///
/// Sixteen decimal places and denominators up to ten are exact. Anything finer is rounded up by less than 10^-18,
/// which never changes how it compares as a threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(u64);

/// Text that is not a [`Fraction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it must be from 0 to 1, written like 0.3, 30% or 1/3")]
#[non_exhaustive]
pub struct ParseFractionError;

impl Fraction {
    /// `numerator / denominator`, if that is from 0 to 1.
    pub fn new(numerator: u64, denominator: u64) -> Option<Self> {
        Self::ratio(numerator.into(), denominator.into())
    }

    fn ratio(numerator: u128, denominator: u128) -> Option<Self> {
        let scaled = numerator.checked_mul(ONE.into())?;
        (denominator > 0 && numerator <= denominator).then(|| Self(scaled.div_ceil(denominator) as u64))
    }

    /// The sum, unless it is over 1.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self(self.0 + other.0)).filter(|sum| sum.0 <= ONE)
    }

    /// The value, for showing.
    pub fn to_f64(self) -> f64 {
        let (numerator, denominator) = self.lowest_terms();
        numerator as f64 / denominator as f64
    }

    fn lowest_terms(self) -> (u64, u64) {
        let mut divisor = ONE;
        let mut rest = self.0;
        while rest != 0 {
            let remainder = divisor % rest;
            divisor = rest;
            rest = remainder;
        }
        (self.0 / divisor, ONE / divisor)
    }

    pub(super) fn units(self) -> u128 {
        self.0.into()
    }

    pub(super) fn of_rounded_up(self, whole: u32) -> u32 {
        (self.units() * u128::from(whole)).div_ceil(ONE.into()) as u32
    }

    pub(super) fn of_rounded(self, whole: u32) -> u32 {
        ((self.units() * u128::from(whole) + u128::from(ONE / 2)) / u128::from(ONE)) as u32
    }
}

/// A decimal as a numerator and a denominator.
fn decimal(text: &str) -> Option<(u128, u128)> {
    let (whole, places) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let digits = format!("{whole}{places}");
    let numerator = digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
    Some((numerator, 10u128.checked_pow(places.len().try_into().ok()?)?))
}

/// A decimal of any length, perhaps with an exponent, times ten to the power `shift`.
fn from_decimal(text: &str, shift: i64) -> Option<Fraction> {
    let (number, exponent) = text.trim().split_once(['e', 'E']).unwrap_or((text.trim(), "0"));
    let (whole, places) = number.split_once('.').unwrap_or((number, ""));
    let whole = whole.strip_prefix('+').unwrap_or(whole);
    let digits: Vec<u32> =
        whole.chars().chain(places.chars()).map(|digit| digit.to_digit(10)).collect::<Option<_>>()?;
    // The value is 0.DIGITS times ten to this power.
    let power = i64::from(exponent.parse::<i32>().ok()?) + shift + whole.len() as i64;
    let zeros = digits.iter().take_while(|&&digit| digit == 0).count();
    match (&digits[zeros..], power - zeros as i64) {
        ([], _) => (zeros > 0).then_some(Fraction(0)),
        ([1, rest @ ..], 1) if rest.iter().all(|&digit| digit == 0) => Some(Fraction(ONE)),
        (_, 1..) => None,
        (digits, power) => {
            // Rounding up at each digit, from the last, is the same as rounding up once.
            let leading_zeros = std::iter::repeat_n(&0, power.unsigned_abs().min(40) as usize);
            let step = |units: u128, &digit: &u32| (u128::from(digit) * u128::from(ONE) + units).div_ceil(10);
            Some(Fraction(digits.iter().rev().chain(leading_zeros).fold(0, step) as u64))
        }
    }
}

impl FromStr for Fraction {
    type Err = ParseFractionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let quotient =
            |((a, b), (c, d)): ((u128, u128), (u128, u128))| Self::ratio(a.checked_mul(d)?, b.checked_mul(c)?);
        match (text.trim().strip_suffix('%'), text.split_once('/')) {
            (Some(percentage), _) => from_decimal(percentage, -2),
            (None, Some((above, below))) => decimal(above).zip(decimal(below)).and_then(quotient),
            (None, None) => from_decimal(text, 0),
        }
        .ok_or(ParseFractionError)
    }
}

/// A decimal if one is exact, and otherwise a quotient. Either reads back the same.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scale = 10u64.pow(DECIMAL_PLACES as u32);
        match self.lowest_terms() {
            (whole, 1) => write!(f, "{whole}"),
            (above, below) if scale.is_multiple_of(below) => {
                write!(f, "0.{}", format!("{:0DECIMAL_PLACES$}", scale / below * above).trim_end_matches('0'))
            }
            (above, below) => write!(f, "{above}/{below}"),
        }
    }
}
