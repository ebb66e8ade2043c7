//! Plaintext, or `.cells`: a picture of the pattern, with comments after `!`.

use super::error::{Cause, FormatError};
use super::rows::{self, Scatter};
use super::text::{Line, lines};
use super::{Format, notes};
use crate::{Pattern, Rule, Space};

/// The longest side that is written.
const MAX_SIDE: u64 = 10_000;

fn is_alive(byte: u8) -> Option<bool> {
    match byte {
        b'O' | b'o' | b'*' | b'X' => Some(true),
        b'.' | b' ' => Some(false),
        _ => None,
    }
}

pub(super) fn is_row(text: &[u8]) -> bool {
    text.iter().all(|&byte| is_alive(byte).is_some())
}

/// Adds one row of a picture.
pub(super) fn read_row(row: &[u8], (left, y): (i64, i64), cells: &mut Scatter) -> Result<(), Cause> {
    for (column, &byte) in row.iter().enumerate() {
        let unexpected = || Cause::expected("`.` for a dead cell, or `O` or `*` for a live one", &row[column..]);
        if is_alive(byte).ok_or_else(unexpected)? {
            cells.add(left.saturating_add(column as i64), y)?;
        }
    }
    Ok(())
}

pub(super) fn read(text: &[u8]) -> Result<Pattern, FormatError> {
    let (mut pattern, mut cells, mut y) = (Pattern::default(), Scatter::default(), 0);
    let mut take = |line: Line| match (line.text, line.after("!Rule:")) {
        (_, Some(rule)) => notes::set_rule(&mut pattern, rule),
        ([b'!', comment @ ..], _) => notes::add_comment(&mut pattern, comment),
        ([b'#', b'r' | b'R', b' ', rule @ ..], _) => notes::set_rule(&mut pattern, rule),
        ([b'#', ..], _) => notes::add_tagged(&mut pattern, line.text),
        ([], _) if y == 0 => Ok(()),
        _ => {
            y += 1;
            // An indent counts as dead cells, since some pictures have spaces for dots.
            let indent = line.raw.len() - line.raw.trim_ascii_start().len();
            read_row(line.text, (indent as i64, y - 1), &mut cells)
        }
    };
    lines(text).try_for_each(|line| take(line).map_err(|cause| cause.at(line.number)))?;
    Ok(Pattern { cells: cells.finish()?, ..pattern })
}

pub(super) fn write(pattern: &Pattern) -> Result<String, Cause> {
    let refuse = |what| Err(Cause::CannotHold { format: Format::Cells, what, instead: "RLE or macrocell" });
    if pattern.rule != Rule::CONWAY {
        return refuse(format!("the rule {}", pattern.rule));
    }
    if pattern.space != Space::PLANE {
        return refuse(pattern.space.to_string());
    }
    let mut text = notes::written(pattern, ["!Name: ", "!Author: ", "! "]);
    let Some(bounds) = pattern.cells.bounds() else { return Ok(text + ".\n") };
    let (width, height) = (bounds.width(), bounds.height());
    if width.max(height) > MAX_SIDE {
        return refuse(format!("a pattern of {width} × {height}, as its limit is {MAX_SIDE} a side"));
    }
    let mut picture = (".".repeat(width as usize) + "\n").repeat(height as usize).into_bytes();
    rows::for_each_run(&pattern.cells, |x, y, length| {
        let start = y.abs_diff(bounds.top) * (width + 1) + x.abs_diff(bounds.left);
        picture[start as usize..][..length as usize].fill(b'O');
    });
    text.extend(picture.into_iter().map(char::from));
    Ok(text)
}
