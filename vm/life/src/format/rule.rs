//! Rules as people spell them.

use super::error::{Cause, FormatError};
use super::states::States;
use super::{grid, larger_than_life, rule_names};
use crate::rule::notation::{self, BASE64, Conditions, MOORE, NEIGHBOURHOODS, letter_bit, letters_for};
use crate::{Rule, Space};

/// No spelling of a rule that can be run is longer.
pub(super) const MAX_LENGTH: usize = 300;
const UNKNOWN: &str = "it is neither a known name nor a notation such as B3/S23, and rule tables are not run";

/// Reads a rule such as `B3/S23`, `23/3`, `Life`, `B2-a/S12`, `B2/S34H` or `MAP…`, and the grid after it, as in
/// `B3/S23:T80,48`.
///
/// ```
/// use corelife_life::{Space, format};
///
/// let (rule, space) = format::parse_rule("HighLife:T80,48")?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!(space, Some(Space::torus(80, 48)));
/// # Ok::<(), format::FormatError>(())
/// ```
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Space>), FormatError> {
    let RuleText { rule, space, .. } = RuleText::parse(text);
    let refusal = |why| Cause::rule(text, why);
    Ok((rule.map_err(refusal)?, space.map_err(refusal)?))
}

/// The parts of a rule's text, each with its own reason if it is refused.
pub(super) struct RuleText {
    pub rule: Result<Rule, &'static str>,
    pub states: States,
    pub space: Result<Option<Space>, &'static str>,
}

impl RuleText {
    pub fn parse(text: &str) -> Self {
        if text.len() > MAX_LENGTH {
            return Self { rule: Err(UNKNOWN), states: States::Two, space: Ok(None) };
        }
        let plain: String = text.chars().filter(|&c| !c.is_whitespace() && c != '\'' && c != '’').collect();
        let (name, grid) = plain.split_once(':').unwrap_or((&plain, ""));
        let (states, name) = States::of(name);
        // `History` alone is LifeHistory.
        let name = if name.is_empty() && states != States::Two { "life" } else { name };
        let space = if grid.is_empty() { Ok(None) } else { grid::parse(&grid.to_ascii_lowercase()).map(Some) };
        Self { rule: rule(name), states, space }
    }
}

fn rule(name: &str) -> Result<Rule, &'static str> {
    let lower = name.to_ascii_lowercase();
    let text = rule_names::counts(&lower).unwrap_or(&lower);
    match text.as_bytes() {
        [b'm', b'a', b'p', ..] => map(&name.as_bytes()[3..]),
        [b'w', b'0'..=b'9', ..] => match text[1..].parse::<u8>() {
            Ok(number) if number % 2 == 0 => Ok(Rule::from_fn(&|block| notation::elementary(number, block))),
            _ => Err("of Wolfram's rules, only the even ones from W0 to W254 are run, as in Golly"),
        },
        _ if larger_than_life::is_meant(text) => larger_than_life::parse(text),
        [b'm', b'0'..=b'9', ..] | [b'm', b's', b',', ..] => Err("it is a Margolus rule, and block rules are not run"),
        _ => {
            let conditions = conditions(without_states(text)?.as_bytes())?;
            Ok(Rule::from_fn(&|block| conditions.next(block)))
        }
    }
}

const GENERATIONS: &str = "it is a Generations rule with more than two states, and only two are run";

/// Takes the number of states out of Generations' notations, such as `23/3/2`, `b3/s23/c2` and `g2b3s23`.
fn without_states(text: &str) -> Result<String, &'static str> {
    let (counts, states_first) = match text.rsplit_once('/') {
        Some((counts, last)) if counts.contains('/') => (counts, last.strip_prefix(['c', 'g']).unwrap_or(last)),
        _ => ("", text.strip_prefix('g').unwrap_or("")),
    };
    let rest = states_first.trim_start_matches(|c: char| c.is_ascii_digit());
    match &states_first[..states_first.len() - rest.len()] {
        "" => Ok(text.into()),
        "2" if counts.is_empty() || matches!(rest, "" | "h" | "v") => Ok(format!("{counts}{rest}")),
        "0" | "1" | "2" => Err(UNKNOWN),
        _ => Err(GENERATIONS),
    }
}

/// A bit for each block, in base 64.
fn map(text: &[u8]) -> Result<Rule, &'static str> {
    let has_states = matches!(text.len(), 8 | 10 | 24 | 26 | 88 | 90);
    let text = text.strip_suffix(b"/2").filter(|_| has_states).unwrap_or(text);
    let text = text.strip_suffix(b"==").unwrap_or(text);
    let malformed = "MAP takes 86, 22 or 6 characters of base 64, and has only two states";
    let around = NEIGHBOURHOODS.into_iter().find(|around| (2_usize << around.size()).div_ceil(6) == text.len());
    let around = around.ok_or(malformed)?;
    let mut table = [false; 512];
    for (index, block) in around.map_blocks().into_iter().enumerate() {
        let value = BASE64.iter().position(|&own| own == text[index / 6]).ok_or(malformed)?;
        table[usize::from(block)] = value >> (5 - index % 6) & 1 != 0;
    }
    Ok(Rule::from_fn(&|block| table[usize::from(block & (around.cells | notation::CENTRE))]))
}

/// B/S notation, with Hensel's letters or the suffix of a smaller neighbourhood.
fn conditions(text: &[u8]) -> Result<Conditions, &'static str> {
    let (text, neighbourhood) = match text {
        [text @ .., b'h'] => (text, notation::HEXAGONAL),
        [text @ .., b'v'] => (text, notation::VON_NEUMANN),
        _ => (text, MOORE),
    };
    let is_slash = |byte: &u8| matches!(byte, b'/' | b'_');
    let is_letter = |byte: &u8| matches!(byte, b'b' | b's');
    let (first, second) = match (text.iter().position(is_slash), text.iter().skip(1).position(is_letter)) {
        (Some(slash), _) => (&text[..slash], &text[slash + 1..]),
        (None, Some(before_letter)) => text.split_at(before_letter + 1),
        (None, None) if text.first().is_some_and(is_letter) => (text, &[][..]),
        (None, None) => return Err(UNKNOWN),
    };
    // As in Golly, one letter decides both halves, and with none survival comes first.
    let is_birth_first = first.starts_with(b"b") || second.starts_with(b"s");
    let (birth, survival) = if is_birth_first { (first, second) } else { (second, first) };
    let halves = [birth.strip_prefix(b"b").unwrap_or(birth), survival.strip_prefix(b"s").unwrap_or(survival)];
    if halves.iter().any(|half| half.first().is_some_and(|byte| !byte.is_ascii_digit() && !is_slash(byte))) {
        return Err(UNKNOWN);
    }
    if second.iter().any(is_slash) {
        return Err(UNKNOWN);
    }
    let mut conditions = Conditions { neighbourhood, letters: [[0; 9]; 2] };
    for (half, sets) in halves.into_iter().zip(&mut conditions.letters) {
        for group in half.chunk_by(|_, next| !next.is_ascii_digit()) {
            let count = usize::from(group[0] - b'0');
            if count > neighbourhood.size() {
                return Err("a cell has only eight neighbours, or six with H, or four with V");
            }
            sets[count] |= letter_set(count, &group[1..], neighbourhood == MOORE)?;
        }
    }
    Ok(conditions)
}

/// The letters after a count, or all but those after a minus sign.
fn letter_set(count: usize, text: &[u8], has_letters: bool) -> Result<u32, &'static str> {
    let letters = text.strip_prefix(b"-").unwrap_or(text);
    let mut set = 0;
    for &letter in letters {
        set |= match letter {
            b'l' => return Err("it is a rule on triangles, and only squares and hexagons are run"),
            _ if !has_letters => return Err("letters are read only on eight neighbours; give this rule as a MAP"),
            _ if letters_for(count).contains(char::from(letter)) => letter_bit(letter),
            _ if letters_for(4).contains(char::from(letter)) => {
                return Err("it has one of Hensel's letters after a count that has no such shape");
            }
            _ => return Err(UNKNOWN),
        };
    }
    Ok(if letters.is_empty() || letters.len() < text.len() { !set } else { set })
}
