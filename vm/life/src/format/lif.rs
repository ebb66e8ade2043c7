//! Life 1.05, which is pictures placed by `#P`, and Life 1.06, which is a list of coordinates.

use std::fmt::Write;

use super::error::{Cause, FormatError};
use super::rows::Scatter;
use super::text::{Line, lines, pair};
use super::{Format, MAX_BLOCKS, notes, plaintext};
use crate::{Pattern, Rule, Space};

pub(super) fn read(text: &[u8]) -> Result<Pattern, FormatError> {
    let (mut pattern, mut cells) = (Pattern::default(), Scatter::default());
    let (mut left, mut y, mut is_in_picture) = (0, 0_i64, false);
    let position = |text: &[u8]| pair(text).ok_or_else(|| Cause::expected("an X and a Y, such as `10 -5`", text));
    let mut take = |line: Line| {
        match line.text {
            _ if line.after("#Life 1.0").is_some() => {}
            b"#N" => pattern.rule = Rule::CONWAY,
            b"#P" => (left, y, is_in_picture) = (0, 0, true),
            [b'#', b'P', b' ' | b'\t', corner @ ..] => ((left, y), is_in_picture) = (position(corner)?, true),
            [b'#', b'R' | b'r', b' ' | b'\t', rule @ ..] => notes::set_rule(&mut pattern, rule)?,
            [b'#', ..] => notes::add_tagged(&mut pattern, line.text)?,
            [] if !is_in_picture => {}
            [b'-' | b'+' | b'0'..=b'9', ..] => position(line.text).and_then(|(x, y)| cells.add(x, y))?,
            row if !is_in_picture && !plaintext::is_row(row) => return position(row).map(drop),
            row => {
                plaintext::read_row(row, (left, y), &mut cells)?;
                (y, is_in_picture) = (y.saturating_add(1), true);
            }
        }
        Ok(())
    };
    lines(text).try_for_each(|line| take(line).map_err(|cause: Cause| cause.at(line.number)))?;
    Ok(Pattern { cells: cells.finish()?, ..pattern })
}

pub(super) fn write(pattern: &Pattern) -> Result<String, Cause> {
    let population = pattern.cells.population();
    if population > MAX_BLOCKS as u128 {
        let what = format!("{population} cells, as its limit is {MAX_BLOCKS}");
        return Err(Cause::CannotHold { format: Format::Life106, what, instead: "RLE or macrocell" });
    }
    let mut text = "#Life 1.06\n".to_owned() + &notes::written(pattern, ["#D Name: ", "#D Author: ", "#D "]);
    if (pattern.rule, pattern.space) != (Rule::CONWAY, Space::PLANE) {
        text += &format!("#R {}\n", notes::rule_text(pattern));
    }
    pattern.cells.iter().for_each(|(x, y)| writeln!(text, "{x} {y}").expect("a string takes any text"));
    Ok(text)
}
