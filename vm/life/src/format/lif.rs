//! Life 1.05, which is pictures placed by `#P`, and Life 1.06, which is a list of coordinates.

use std::fmt::Write;

use super::error::{Cause, FormatError};
use super::kind::Format;
use super::limits::MAX_BLOCKS;
use super::metadata::{self, Metadata};
use super::plaintext::{self, Style};
use super::reading::Warning;
use super::rows::CellCollector;
use super::text::{Line, lines, pair};
use crate::{Cells, Pattern, Rule, Space};

/// Tells `#P 0 0` and `#P-10 -10` from comments such as `#Pulsar`. A damaged position counts, so that it is refused.
pub(super) fn starts_block(line: Line) -> bool {
    let Some(corner) = line.after("#P") else { return false };
    let is_spaced = line.text.len() > corner.len() + 2;
    pair(corner).is_some() || line.text.starts_with("#P") && (is_spaced || corner.is_empty() || corner.starts_with('-'))
}

pub(super) fn read(text: &str, metadata: &mut Metadata) -> Result<Cells, FormatError> {
    let mut cells = CellCollector::default();
    let mut left = 0;
    let mut y = 0_i64;
    let mut is_in_picture = false;
    let position = |text: &str| pair(text).ok_or_else(|| Cause::expected("an X and a Y, such as `10 -5`", text));
    let mut take = |line: Line| {
        match line.text.as_bytes() {
            // Unlike in plaintext, a blank line is no row.
            [] => {}
            _ if line.after("#Life 1.0").is_some() => {}
            b"#N" => metadata.pattern.rule = Rule::CONWAY,
            b"#P" => {
                left = 0;
                y = 0;
                is_in_picture = true;
            }
            _ if starts_block(line) => {
                (left, y) = position(&line.text[2..])?;
                is_in_picture = true;
            }
            [b'#', ..] => metadata.add_rule_or_tagged(line.text)?,
            [b'-' | b'+' | b'0'..=b'9', ..] => position(line.text).and_then(|(x, y)| cells.add(x, y))?,
            _ if !is_in_picture && !plaintext::is_row(line.text) => return position(line.text).map(drop),
            _ => {
                Style::default().read_row(line.text, (left, y), &mut cells)?;
                y = y.saturating_add(1);
                is_in_picture = true;
            }
        }
        Ok(())
    };
    lines(text).try_for_each(|line| take(line).map_err(|cause: Cause| cause.at(line.number)))?;
    let cells = cells.finish()?;
    plaintext::check_not_all_comments(text, &cells).map(|()| cells)
}

/// Coordinates with no header, of which each is 0 or 1, could be a typed grid two cells wide.
pub(super) fn check_not_a_grid(text: &str, metadata: &mut Metadata) -> Result<(), FormatError> {
    let data = || lines(text).filter(|line| !line.text.is_empty() && !line.is_comment());
    if data().count() < 2 || !data().all(|line| matches!(pair(line.text), Some((0 | 1, 0 | 1)))) {
        return Ok(());
    }
    let mut seen = Vec::new();
    for line in data() {
        if seen.contains(&pair(line.text)) {
            let cure = "add a 0 to each row, or put `#Life 1.06` above the coordinates";
            return Err(Cause::ambiguous(line.text, "a row of two cells", "coordinates", cure).at(line.number));
        }
        seen.push(pair(line.text));
    }
    metadata.warn(Warning::BinaryCoordinates);
    Ok(())
}

pub(super) fn write(pattern: &Pattern) -> Result<String, Cause> {
    let refuse = |what| Err(Cause::CannotHold { format: Format::Life106, what, instead: "RLE or macrocell" });
    let population = pattern.cells.population();
    if population > MAX_BLOCKS as u128 {
        return refuse(format!("{population} cells, as its limit is {MAX_BLOCKS}"));
    }
    if pattern.rule.alternates() && pattern.generation % 2 == 1 {
        return refuse("an odd generation of a rule with B0, in which empty space is alive".into());
    }
    let mut text = "#Life 1.06\n".to_owned() + &metadata::written(pattern, ["#D Name: ", "#D Author: ", "#D "]);
    if (pattern.rule, pattern.space) != (Rule::CONWAY, Space::PLANE) {
        text += &format!("#R {}\n", pattern.rule_text());
    }
    pattern.cells.iter().for_each(|(x, y)| writeln!(text, "{x} {y}").expect("a string takes any text"));
    Ok(text)
}
