//! David Bell's dblife files: a picture in which a count may repeat a mark, after moves to its top left.

use super::error::{Cause, FormatError};
use super::metadata::Metadata;
use super::rows::CellCollector;
use super::runs::MAX_LIVE_RUN;
use super::text::{Line, lines};
use crate::Cells;

/// The population in a first line such as `! "name" (cells 5 length 3 width 3 generation 0)`.
pub(super) fn promised_cells(first: Line) -> Option<u128> {
    let (_, figures) = first.after("!")?.rsplit_once("(cells ")?;
    figures.split_once(" length ")?.0.parse().ok()
}

/// Each letter with the count before it.
fn counted(text: &str) -> impl Iterator<Item = (Option<u64>, char)> {
    text.split_inclusive(|character: char| !character.is_ascii_digit()).filter_map(|run| {
        let letter = run.chars().next_back()?;
        let digits = &run[..run.len() - letter.len_utf8()];
        Some((if digits.is_empty() { Some(1) } else { digits.parse().ok() }, letter))
    })
}

/// Where a line such as `1k2h@!` moves to, by the keys of vi.
fn corner(line: Line) -> Option<(i64, i64)> {
    let moves = line.text.strip_suffix("@!")?;
    counted(moves).try_fold((0_i64, 0_i64), |(x, y), (count, key)| match key {
        'h' => Some((x.checked_sub_unsigned(count?)?, y)),
        'l' => Some((x.checked_add_unsigned(count?)?, y)),
        'k' => Some((x, y.checked_sub_unsigned(count?)?)),
        'j' => Some((x, y.checked_add_unsigned(count?)?)),
        _ => None,
    })
}

/// Whether a file with this first line, and this first line that is no comment, is one.
pub(super) fn is_meant(first: Line, first_data: Line) -> bool {
    corner(first_data).is_some() || promised_cells(first).is_some() && !first_data.text.contains(['$', '='])
}

pub(super) fn read(text: &str, metadata: &mut Metadata) -> Result<Cells, FormatError> {
    let mut cells = CellCollector::default();
    let mut left = 0;
    let mut y = 0;
    for line in lines(text) {
        if let Some(comment) = line.text.strip_prefix('!') {
            metadata.add_comment(comment).map_err(|cause| cause.at(line.number))?;
        } else if let Some(corner) = corner(line) {
            (left, y) = corner;
        } else {
            read_row(line.text, (left, y), &mut cells).map_err(|cause| cause.at(line.number))?;
            y = y.saturating_add(1);
        }
    }
    let cells = cells.finish()?;
    match lines(text).find_map(promised_cells).filter(|&promised| promised > cells.population()) {
        Some(promised) => {
            let cause =
                format!("the file ends after {} of its {promised} cells, so it is cut short", cells.population());
            Err(Cause::Damaged(cause).at(lines(text).count()))
        }
        None => Ok(cells),
    }
}

fn read_row(row: &str, (mut x, y): (i64, i64), cells: &mut CellCollector) -> Result<(), Cause> {
    for (count, mark) in counted(row) {
        let count = count.filter(|&count| count <= MAX_LIVE_RUN);
        let end = x.saturating_add_unsigned(count.ok_or(Cause::Limit { what: "a count", limit: MAX_LIVE_RUN })?);
        match mark {
            'O' | 'o' | '*' => (x..end).try_for_each(|x| cells.add(x, y))?,
            '.' => {}
            _ => return Err(Cause::expected("`.`, `O` or a count", row)),
        }
        x = end;
    }
    Ok(())
}
