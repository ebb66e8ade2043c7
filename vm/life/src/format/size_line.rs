//! Numbers above a typed grid, which give its size and are not part of it.

use super::error::{Cause, FormatError};
use super::plaintext;
use super::text::{Line, is_separator, lines, pair};

/// The numbers on a line such as `5 7`, `5x7` or `10`.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let words = line.split(|c| is_separator(c) || matches!(c, 'x' | 'X' | '×')).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse().ok().filter(|_| word.starts_with(|c| matches!(c, '1'..='9')));
    // A third may be a number of generations.
    words.take(4).map(number).collect::<Option<Vec<_>>>().filter(|numbers| (1..=3).contains(&numbers.len()))
}

/// The last of the lines that give a grid's size, if it has any.
pub(super) fn last(text: &str) -> Result<Option<Line<'_>>, FormatError> {
    let is_data = |line: &Line| !line.text.is_empty() && (!line.is_comment() || plaintext::is_hash_row(*line));
    let data = || lines(text).filter(is_data);
    let mut heads: Vec<_> = data().take(2).map_while(|line| Some((line, numbers(line.text)?))).collect();
    if heads.iter().any(|(_, numbers)| numbers.len() > 1) {
        heads.truncate(1);
    }
    let mut doubt = None;
    for count in (1..=heads.len()).rev() {
        let last = heads[count - 1].0;
        let rows = || data().skip(count).map(|line| line.text);
        if rows().next().is_none() || !rows().all(plaintext::is_row) {
            continue;
        }
        let sides: Vec<usize> = heads[..count].iter().flat_map(|(_, numbers)| numbers).copied().take(2).collect();
        let first = sides[0];
        let second = sides[sides.len() - 1];
        let (width, height) = plaintext::size(&text[last.offset + last.raw.len()..]);
        let is_binary = |row: &str| row.chars().all(|c| matches!(c, '0' | '1') || is_separator(c));
        let is_in_digits = rows().all(is_binary);
        // A line such as `10` is a row of a grid in digits, unless it is out of step with the other rows.
        let is_like_a_row = is_in_digits && heads[..count].iter().all(|(line, _)| is_binary(line.text));
        if is_like_a_row
            && (sides.contains(&1) || !sides.contains(&width) || rows().any(|row| row.len() <= last.text.len()))
        {
            continue;
        }
        let fits = height == first && width <= second || height == second && width <= first;
        let could_be_coordinates = data().all(|line| pair(line.text).is_some());
        let other_meaning = if is_like_a_row { "a row of cells" } else { "coordinates" };
        let cure = match (fits, could_be_coordinates) {
            (true, false) => return Ok(Some(last)),
            (false, true) => continue,
            (true, true) => "delete it, or put `#Life 1.06` above it".into(),
            (false, false) => format!("the grid has {height} rows of up to {width} cells, so correct it or delete it"),
        };
        doubt.get_or_insert(
            Cause::ambiguous(heads[0].0.text, "the size of the grid", other_meaning, &cure).at(heads[0].0.number),
        );
    }
    doubt.map_or(Ok(None), Err)
}
