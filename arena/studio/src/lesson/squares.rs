//! Squares as a lesson names them: counted from the learner's origin, and perhaps other ones in each battle.

use std::fmt;
use std::ops::RangeInclusive;

use corelife_text::numbers::count;
use corelife_text::{listed, shortened};

/// The largest number in a pair, either way.
const LARGEST: i64 = 1024;
const MOST_TERMS: usize = 4;

/// Squares east and south of the learner's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset {
    pub x: i64,
    pub y: i64,
}

impl Offset {
    fn parse(text: &str) -> Result<Self, String> {
        let number = |text: &str| {
            text.replace(['−', '–'], "-").parse().ok().filter(|number| (-LARGEST..=LARGEST).contains(number))
        };
        let read = || {
            let (x, y) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
            Some(Self { x: number(x)?, y: number(y)? })
        };
        read().ok_or_else(|| format!("`{}` is not a pair such as (3,-1), of numbers up to {LARGEST}", quoted(text)))
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

pub(super) fn quoted(text: &str) -> String {
    shortened(text, 40)
}

pub(super) fn number(text: &str, allowed: RangeInclusive<u64>) -> Result<u64, String> {
    let number = count(text).and_then(|number| number.try_into().ok()).filter(|number| allowed.contains(number));
    number.ok_or_else(|| format!("`{}` is not a number from {} to {}", quoted(text), allowed.start(), allowed.end()))
}

/// The words of a line. Spaces within a pair, or round `+` and `..`, part nothing.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for piece in text.split_whitespace() {
        let joins =
            |last: &&mut String| last.ends_with(['(', ',', '+', '.']) || piece.starts_with([')', ',', '+', '.']);
        match words.last_mut().filter(joins) {
            Some(last) => *last += piece,
            None => words.push(piece.into()),
        }
    }
    words
}

/// A pair that takes its values in turn, one for each battle.
#[derive(Debug)]
pub(super) struct Variable {
    pub name: String,
    pub values: Vec<Offset>,
    /// Whether the answer's cell with this label is loaded with the value.
    pub is_input: bool,
}

impl Variable {
    pub fn parse(text: &str, is_input: bool) -> Result<Self, String> {
        let words = words(text);
        let is_name = |name: &str| name.len() <= 40 && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        match &words[..] {
            [name, values @ ..] if is_name(name) && !values.is_empty() => {
                let values = values.iter().map(|value| Offset::parse(value)).collect::<Result<_, _>>()?;
                Ok(Self { name: name.clone(), values, is_input })
            }
            _ => Err("write a name of letters and then its pairs, as in `note (1,2) (3,4)`".into()),
        }
    }

    pub fn value(&self, battle: u32) -> Offset {
        self.values[battle as usize % self.values.len()]
    }

    pub fn in_words(&self) -> String {
        let values = listed(&Vec::from_iter(self.values.iter().map(Offset::to_string)));
        let kind = if self.is_input { "the pair in that cell" } else { "a pair" };
        format!("Here `{}` stands for {kind}, which is in turn {values}.", self.name)
    }
}

/// A sum of pairs and variables.
#[derive(Debug)]
pub(super) struct Place {
    fixed: Offset,
    /// By their places among the lesson's.
    variables: Vec<usize>,
}

impl Place {
    pub fn parse(text: &str, variables: &[Variable]) -> Result<Self, String> {
        if text.split('+').count() > MOST_TERMS {
            return Err(format!("a square is a sum of at most {MOST_TERMS} pairs and names"));
        }
        let mut place = Self { fixed: Offset::default(), variables: Vec::new() };
        for term in text.split('+') {
            match variables.iter().position(|variable| variable.name.eq_ignore_ascii_case(term)) {
                Some(variable) => place.variables.push(variable),
                None if term.starts_with(char::is_alphabetic) => {
                    return Err(format!("no `input` or `vary` line gives `{}`", quoted(term)));
                }
                None => place.fixed = sum(place.fixed, Offset::parse(term)?),
            }
        }
        Ok(place)
    }

    pub fn in_battle(&self, variables: &[Variable], battle: u32) -> Offset {
        self.variables.iter().map(|&variable| variables[variable].value(battle)).fold(self.fixed, sum)
    }
}

fn sum(a: Offset, b: Offset) -> Offset {
    Offset { x: a.x + b.x, y: a.y + b.y }
}

/// Single squares, and rectangles from corner to corner.
#[derive(Debug)]
pub(super) struct Squares {
    rectangles: Vec<[Place; 2]>,
    pub as_written: String,
}

impl Squares {
    pub fn parse(words: &[String], variables: &[Variable]) -> Result<Self, String> {
        if words.is_empty() {
            return Err("this goal needs squares, such as (2,1) or (0,0)..(3,2)".into());
        }
        let rectangle = |word: &String| {
            let (first, last) = word.split_once("..").unwrap_or((word, word));
            Ok([Place::parse(first, variables)?, Place::parse(last, variables)?])
        };
        let rectangles = words.iter().map(rectangle).collect::<Result<_, String>>()?;
        Ok(Self { rectangles, as_written: words.join(" ") })
    }

    pub fn in_battle(&self, variables: &[Variable], battle: u32) -> impl Iterator<Item = Offset> {
        self.rectangles.iter().flat_map(move |corners| {
            let [a, b] = corners.each_ref().map(|corner| corner.in_battle(variables, battle));
            (a.y.min(b.y)..=a.y.max(b.y)).flat_map(move |y| (a.x.min(b.x)..=a.x.max(b.x)).map(move |x| Offset { x, y }))
        })
    }
}
