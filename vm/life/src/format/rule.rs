//! Rules as people spell them.

use super::error::{Cause, FormatError};
use super::text::excerpt;
use crate::{Rule, Space};

/// Golly's limit, so that it can read whatever is written.
pub(super) const MAX_SIDE: u32 = 2_000_000_000;
/// No spelling of a rule that can be run is longer.
const MAX_LENGTH: usize = 200;
const ONLY_BS: &str = "only two-state rules such as B3/S23, on eight neighbours, are run";

const NAMED: [(&str, &str); 14] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("dayandnight", "b3678/s34678"),
    ("day&night", "b3678/s34678"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("replicator", "b1357/s1357"),
    ("diamoeba", "b35678/s5678"),
    ("2x2", "b36/s125"),
    ("morley", "b368/s245"),
    ("maze", "b3/s12345"),
    ("anneal", "b4678/s35678"),
];

/// Reads a rule such as `B3/S23`, `b3s23`, `S23/B3`, `23/3` or `Life`, and the torus after it, as in `B3/S23:T80,48`.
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
    Ok(parse(text.as_bytes())?)
}

pub(super) fn parse(text: &[u8]) -> Result<(Rule, Option<Space>), Cause> {
    let attempt = || {
        let mut plain = String::from_utf8_lossy(&text[..text.len().min(MAX_LENGTH)]).to_ascii_lowercase();
        plain.retain(|character| !character.is_whitespace() && character != '\'');
        match plain.split_once(':') {
            _ if text.len() > MAX_LENGTH => Err(ONLY_BS),
            Some((counts, "")) => Ok((rule(counts)?, None)),
            Some((counts, grid)) => Ok((rule(counts)?, Some(space(grid)?))),
            None => Ok((rule(&plain)?, None)),
        }
    };
    attempt().map_err(|why| Cause::Rule { rule: excerpt(text.trim_ascii()), why })
}

fn rule(text: &str) -> Result<Rule, &'static str> {
    let text = NAMED.iter().find(|(name, _)| *name == text.replace('-', "")).map_or(text, |(_, counts)| counts);
    let at_second_letter = || text.get(1..)?.find(['b', 's']).map(|at| text.split_at(at + 1));
    let lone_half = || text.starts_with(['b', 's']).then_some((text, ""));
    let (first, second) = text.split_once(['/', '_']).or_else(at_second_letter).or_else(lone_half).ok_or(ONLY_BS)?;
    // As in Golly, one letter decides both halves, and with none survival comes first.
    let is_birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if is_birth_first { (first, second) } else { (second, first) };
    let (birth, survival) = (birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival));
    let mask = |counts: &str| {
        counts.bytes().try_fold(0, |mask, digit| match digit {
            b'0'..=b'8' => Ok(mask | 1 << (digit - b'0')),
            b'9' => Err("a cell has only eight neighbours"),
            _ => Err(ONLY_BS),
        })
    };
    Rule::from_masks(mask(birth)?, mask(survival)?).ok_or("B0 would fill all of empty space")
}

fn space(text: &str) -> Result<Space, &'static str> {
    let sides = text.strip_prefix('t').ok_or("of the bounded grids only the torus is run, as in :T80,48")?;
    if sides.contains(['+', '-']) {
        return Err("a torus with shifted edges is not run");
    }
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    let side = |text: &str| {
        let side = text.parse().ok().filter(|&side| side <= MAX_SIDE);
        side.ok_or("write a torus as in :T80,48, with each side from 0 to 2000000000")
    };
    Ok(Space::torus(side(width)?, side(height)?))
}
