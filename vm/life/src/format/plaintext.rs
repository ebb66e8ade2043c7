//! Plaintext, or `.cells`: a picture of the pattern, with comments after `!`. Grids that people type are read as this.

use super::dblife;
use super::error::{Cause, FormatError, excerpt};
use super::kind::Format;
use super::metadata::{self, Metadata};
use super::reading::Warning;
use super::rows::{self, CellCollector};
use super::text::{Line, is_separator, lines};
use crate::{Cells, Pattern, Rule, Space};

/// The longest side that is written.
const MAX_SIDE: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Alive,
    Dead,
    /// A dead cell, or what stands between cells.
    Blank,
    /// A live cell, or the start of a comment.
    Hash,
    /// Or a semicolon.
    Comma,
    Other,
}

fn mark(character: char) -> Mark {
    match character {
        'O' | 'o' | '*' | 'X' | 'x' | '@' | '1' | '█' | '■' | '●' | '⬛' => Mark::Alive,
        '.' | '-' | '_' | '0' | '·' | '□' | '○' | '░' | '⬜' => Mark::Dead,
        '#' => Mark::Hash,
        ',' | ';' => Mark::Comma,
        _ if character.is_whitespace() => Mark::Blank,
        _ => Mark::Other,
    }
}

/// Whether a character that is surely a cell is a live one.
pub(super) fn state(character: char) -> Option<bool> {
    match mark(character) {
        Mark::Alive | Mark::Hash => Some(true),
        Mark::Dead => Some(false),
        _ => None,
    }
}

#[inline(never)]
fn has(text: &str, wanted: Mark) -> bool {
    text.chars().any(|character| mark(character) == wanted)
}

pub(super) fn is_row(text: &str) -> bool {
    !has(text, Mark::Other)
}

/// Whether a line that starts with `#` could be a row as well as a comment.
pub(super) fn is_hash_row(line: Line) -> bool {
    line.text.starts_with('#') && is_row(line.text) && !has(line.text, Mark::Alive)
}

/// Refuses to open a file empty when some of its comments could be cells.
pub(super) fn check_not_all_comments(text: &str, cells: &Cells) -> Result<(), FormatError> {
    let doubtful = if cells.is_empty() { lines(text).find(|&line| is_hash_row(line)) } else { None };
    doubtful.map_or(Ok(()), |line| Err(Cause::CellsOrComment(excerpt(line.text)).at(line.number)))
}

/// How a picture is drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// The line from which `#` is a live cell.
    hashes_from: Option<usize>,
    /// Whether spaces, tabs or commas stand between the cells.
    is_spaced: bool,
    /// What ends each cell of a table, in which a blank one is dead.
    delimiter: Option<char>,
}

impl Style {
    fn of(text: &str) -> Self {
        let mut style = Self { hashes_from: hashes_from(text), ..Self::default() };
        let mut has_dead_mark = false;
        let mut has_separator = false;
        for row in lines(text).filter(|&line| style.takes_as_row(line)).map(|line| line.text) {
            let mut follows_cell = false;
            for is_cell in row.chars().map(|character| !is_separator(character)) {
                if is_cell && follows_cell {
                    return style;
                }
                follows_cell = is_cell;
                has_separator = has_separator || !is_cell;
            }
            has_dead_mark |= has(row, Mark::Dead) || has(row, Mark::Comma);
        }
        // With no other mark for dead cells, the spaces are those.
        let rows = || lines(text).filter(|&line| style.takes_as_row(line)).map(|line| line.raw);
        let delimits = |&delimiter: &char| {
            let is_one_cell = |field: &str| field.trim().chars().count() <= 1;
            rows().any(|row| row.trim_end().contains(delimiter))
                && rows().all(|row| row.split(delimiter).all(is_one_cell))
        };
        let delimiter = [',', ';', '\t'].into_iter().find(delimits);
        style.delimiter = delimiter;
        style.is_spaced = has_separator && has_dead_mark || delimiter.is_some();
        style
    }

    fn takes_as_row(self, line: Line) -> bool {
        !line.is_comment() || self.hashes_from.is_some_and(|first| line.number >= first) && is_hash_row(line)
    }

    /// Adds one row of a picture.
    pub fn read_row(self, row: &str, (mut x, y): (i64, i64), cells: &mut CellCollector) -> Result<(), Cause> {
        for (offset, character) in row.char_indices() {
            match mark(character) {
                _ if Some(character) == self.delimiter => {}
                Mark::Blank | Mark::Comma if self.is_spaced => continue,
                Mark::Alive => cells.add(x, y)?,
                Mark::Hash if self.hashes_from.is_some() => cells.add(x, y)?,
                Mark::Dead | Mark::Blank => {}
                _ => return Err(Cause::expected("`.` for a dead cell, or `O` or `*` for a live one", &row[offset..])),
            }
            if self.delimiter.is_none_or(|delimiter| character == delimiter) {
                x = x.saturating_add(1);
            }
        }
        Ok(())
    }
}

/// The first line of a picture that is drawn with `#`. It has no other live mark, and a row with both `#` and dead marks.
fn hashes_from(text: &str) -> Option<usize> {
    let mut first = 1;
    let mut is_certain = false;
    for line in lines(text) {
        if line.is_comment() && !is_hash_row(line) {
            // Hashes above a comment in words are its frame.
            first = if is_certain { first } else { line.number + 1 };
        } else if has(line.text, Mark::Alive) {
            return None;
        } else {
            is_certain |= has(line.text, Mark::Hash) && has(line.text, Mark::Dead);
        }
    }
    is_certain.then_some(first)
}

/// The cells in the longest row of a picture, and its number of rows.
pub(super) fn size(text: &str) -> (usize, usize) {
    let style = Style::of(text);
    let rows = || lines(text).filter(|&line| !line.text.is_empty() && style.takes_as_row(line));
    let width = |row: Line| row.text.chars().filter(|&c| !(style.is_spaced && is_separator(c))).count();
    (rows().map(width).max().unwrap_or(0), rows().count())
}

pub(super) fn read(text: &str, metadata: &mut Metadata) -> Result<Cells, FormatError> {
    let style = Style::of(text);
    let mut cells = CellCollector::default();
    let mut y = 0;
    let mut has_hash_comment = false;
    let mut take = |line: Line| {
        if let Some(rule) = line.after("!Rule:") {
            return metadata.set_rule(rule);
        }
        match line.text.split_at_checked(1) {
            None if y == 0 && line.text.is_empty() => Ok(()),
            Some(("!", comment)) => metadata.add_comment(comment),
            _ if !style.takes_as_row(line) => {
                has_hash_comment = true;
                metadata.add_rule_or_tagged(line.text)
            }
            _ => {
                if y == 0 && has_hash_comment && is_hash_row(line) && !has(line.text, Mark::Dead) {
                    metadata.warn(Warning::HashesReadAsCells);
                }
                y += 1;
                // An indent counts as dead cells, since some pictures have spaces for dots.
                let indent = line.raw.chars().take_while(|c| c.is_whitespace() && !style.is_spaced).count();
                style.read_row(if style.is_spaced { line.raw } else { line.text }, (indent as i64, y - 1), &mut cells)
            }
        }
    };
    lines(text).try_for_each(|line| take(line).map_err(|cause| cause.at(line.number)))?;
    let cells = cells.finish()?;
    check_not_all_comments(text, &cells).map(|()| cells)
}

pub(super) fn write(pattern: &Pattern) -> Result<String, Cause> {
    let refuse = |what| Err(Cause::CannotHold { format: Format::Cells, what, instead: "RLE or macrocell" });
    if pattern.rule != Rule::CONWAY {
        return refuse(format!("the rule {}", pattern.rule));
    }
    if pattern.space != Space::PLANE {
        return refuse(pattern.space.to_string());
    }
    let mut text = metadata::written(pattern, ["!Name: ", "!Author: ", "! "]);
    // A comment from a dblife file gives the population that it once had, which a reader would hold this file to.
    if lines(&text).next().is_some_and(|first| dblife::promised_cells(first).is_some()) {
        text.insert_str(0, "!\n");
    }
    let Some(bounds) = pattern.cells.bounds() else { return Ok(text + ".\n") };
    let width = bounds.width();
    let height = bounds.height();
    if width.max(height) > MAX_SIDE {
        return refuse(format!("a pattern of {width} × {height}, as its limit is {MAX_SIDE} a side"));
    }
    let mut picture = (".".repeat(width as usize) + "\n").repeat(height as usize).into_bytes();
    rows::for_each_run(&pattern.cells, &mut |x, y, length| {
        let start = y.abs_diff(bounds.top) * (width + 1) + x.abs_diff(bounds.left);
        picture[start as usize..][..length as usize].fill(b'O');
    });
    text.extend(picture.into_iter().map(char::from));
    Ok(text)
}
