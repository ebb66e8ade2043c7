//! Nested lists and tables of numbers, as JSON, NumPy and most languages write them: rows of cells, or coordinates.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::error::{Cause, FormatError};
use super::plaintext;
use super::rows::CellCollector;
use super::text::{line_of, lines};
use crate::Cells;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
/// What NumPy prints in the place of most of a large array.
const ELLIPSIS: &str = "...";

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_between =
        |c: char| c.is_whitespace() || matches!(c, ',' | ';') || OPENERS.contains(&c) || CLOSERS.contains(&c);
    text.split(is_between).filter(|word| !word.is_empty())
}

/// The numbers that a word stands for. One in quotes has a number for each of its marks.
fn values(word: &str) -> Option<Vec<i64>> {
    if let Some(marks) = word.strip_prefix(QUOTES).and_then(|word| word.strip_suffix(QUOTES)) {
        return marks.chars().map(|mark| plaintext::state(mark).map(i64::from)).collect();
    }
    let whole = || word.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    let truth = || ["false", "true"].iter().position(|name| name.eq_ignore_ascii_case(word)).map(|value| value as i64);
    Some(vec![word.parse().ok().or_else(whole).or_else(truth)?])
}

/// Where some text has lists of lists of cells, or lists of rows in quotes.
pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    // The start of each open bracket, and how deep the brackets within it go.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for (offset, bracket) in text.match_indices(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)) {
        if bracket.starts_with(OPENERS) {
            open.push((offset, 0));
        } else if let Some((start, depth)) = open.pop() {
            let list = &text[start..=offset];
            let is_list = (depth == 1 || depth == 0 && has_quoted_rows(list))
                && words(list).next().is_some()
                && words(list).all(|word| word == ELLIPSIS || values(word).is_some());
            if is_list && found.last().is_none_or(|last: &Range<usize>| last.end <= start) {
                found.push(start..offset + 1);
            }
            if let Some((_, outer)) = open.last_mut() {
                *outer = (depth + 1).max(*outer);
            }
        }
    }
    found
}

fn has_quoted_rows(list: &str) -> bool {
    words(list).next().is_some_and(|word| word.starts_with(QUOTES) && word.chars().count() > 3)
}

pub(super) fn read(text: &str) -> Result<Cells, FormatError> {
    let at = |part: &str, cause: Cause| cause.at(line_of(text, part.as_ptr().addr() - text.as_ptr().addr()));
    let list = text.trim();
    if let Some(ellipsis) = words(list).find(|&word| word == ELLIPSIS) {
        let cause = "NumPy has put `...` in the place of some cells; print the array's `tolist()`";
        return Err(at(ellipsis, Cause::Damaged(cause.into())));
    }
    if let Some(word) = words(list).find(|word| values(word).is_none()) {
        return Err(at(word, Cause::expected("a list of rows of 0 and 1, or of pairs of coordinates", word)));
    }
    if list.matches(OPENERS).count() != list.matches(CLOSERS).count() {
        return Err(at(&list[list.len()..], Cause::Damaged("its brackets do not pair up, so it is cut short".into())));
    }
    let is_nested = list[1..].contains(OPENERS);
    if !is_nested && !has_quoted_rows(list) {
        return Err(at(
            list,
            Cause::ambiguous(list, "one row of cells", "a list of coordinates", "give a list for each row"),
        ));
    }
    if find(list).first().is_none_or(|first| first.len() < list.len()) {
        return Err(at(list, Cause::expected("one list of rows", list)));
    }
    let rows: Vec<&str> = if is_nested { list[1..].split(OPENERS).skip(1).collect() } else { words(list).collect() };
    let rows: Vec<Vec<i64>> = rows.into_iter().map(|row| words(row).filter_map(values).flatten().collect()).collect();
    cells(&rows, list).map_err(|cause| at(list, cause))
}

/// The cells of lines such as `0.0 1.0 0.0` or `"0","1","0"`, if that is what a text is.
pub(super) fn read_table(text: &str) -> Option<Result<Cells, FormatError>> {
    let data = || lines(text).filter(|line| !line.text.is_empty() && !line.is_comment());
    let is_spelled_out = |word: &str| {
        let is_decimal = matches!(word.as_bytes(), [b'0'..=b'9', b'.', b'0'..=b'9', ..]);
        is_decimal || word.contains(QUOTES) || word.contains(['e', 'E'])
    };
    let is_row = |row: &str| words(row).count() > 1 && words(row).all(|word| values(word).is_some());
    if !data().all(|line| is_row(line.text)) || !data().any(|line| words(line.text).any(is_spelled_out)) {
        return None;
    }
    let first = data().next()?;
    let rows: Vec<Vec<i64>> = data().map(|line| words(line.text).filter_map(values).flatten().collect()).collect();
    Some(cells(&rows, first.text).map_err(|cause| cause.at(first.number)))
}

fn cells(rows: &[Vec<i64>], list: &str) -> Result<Cells, Cause> {
    let live_values: FxHashSet<i64> = rows.iter().flatten().copied().filter(|&value| value != 0).collect();
    // Pictures are often made of 0 and 255.
    let could_be_rows = live_values.len() <= 1 && live_values.iter().all(|value| matches!(value, 1 | 255));
    let has_repeats = || rows.iter().collect::<FxHashSet<_>>().len() < rows.len();
    let is_numbers = words(list).all(|word| word.parse::<f64>().is_ok());
    let could_be_pairs = is_numbers && rows.iter().all(|row| row.len() == 2) && !(could_be_rows && has_repeats());
    let mut cells = CellCollector::default();
    match (could_be_rows, could_be_pairs) {
        (true, true) => {
            let cure = "add a 0 to each row, or write the coordinates under `#Life 1.06`";
            return Err(Cause::ambiguous(list, "rows of two cells", "pairs of coordinates", cure));
        }
        (true, false) => {
            for (y, row) in (0..).zip(rows) {
                (0..).zip(row).filter(|&(_, &value)| value != 0).try_for_each(|(x, _)| cells.add(x, y))?;
            }
        }
        (false, true) => rows.iter().try_for_each(|pair| cells.add(pair[0], pair[1]))?,
        (false, false) => return Err(Cause::expected("only two states, 0 and 1, or else pairs of coordinates", list)),
    }
    cells.finish()
}
