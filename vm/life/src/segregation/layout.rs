//! A town's start, given square by square.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::square::EMPTY;
use super::{MOST_GROUPS, Settings};

/// Who lives on each square.
///
/// As text it has a line for each row. Groups count from 0, and an empty square is `.`, `-1` or an empty field. Commas,
/// semicolons or spaces may stand between squares, so CSV and nested lists read too.
///
/// ```
/// use corelife_life::segregation::Layout;
///
/// let layout: Layout = "[[0, 1, -1], [1, 1, 0]]".parse()?;
/// assert_eq!(layout.to_string(), "01.\n110\n");
/// # Ok::<(), corelife_life::segregation::LayoutError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    width: u16,
    height: u16,
    /// A group or [`EMPTY`] for each square, in reading order.
    pub(super) kinds: Arc<[u8]>,
    pub(super) group_sizes: Vec<u32>,
}

/// Why rows of squares are not a [`Layout`]. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LayoutError {
    /// A side is not in [`Settings::SIDES`].
    #[error("each side must be from {} to {}, but the town is {width} × {height}", Settings::SIDES.start(), Settings::SIDES.end())]
    Size { width: usize, height: usize },
    /// A row is longer or shorter than the first.
    #[error("row {row} has {squares} squares, but the first has {width}")]
    Ragged { row: usize, squares: usize, width: usize },
    /// A square is neither a group nor empty.
    #[error("row {row}, column {column}: expected a group from 0 to {}, or -1 for an empty square", MOST_GROUPS - 1)]
    Square { row: usize, column: usize },
    /// Nobody is in this group, though it is one of the first two, or a later one has agents.
    #[error("no square has group {0}: number two or more groups from 0, and write -1 for an empty square")]
    MissingGroup(usize),
}

impl Layout {
    /// From rows in which each square has its agent's group, counting from 0, or `None`.
    pub fn new(rows: &[Vec<Option<u8>>]) -> Result<Self, LayoutError> {
        let width = rows.first().map_or(0, Vec::len);
        let height = rows.len();
        if ![width, height].iter().all(|&side| Settings::SIDES.contains(&(side as u64))) {
            return Err(LayoutError::Size { width, height });
        }
        let mut group_sizes = vec![0; MOST_GROUPS];
        for (row, squares) in (1..).zip(rows) {
            if squares.len() != width {
                return Err(LayoutError::Ragged { row, squares: squares.len(), width });
            }
            for (column, group) in (1..).zip(squares).filter_map(|(column, &square)| Some((column, square?))) {
                *group_sizes.get_mut(usize::from(group)).ok_or(LayoutError::Square { row, column })? += 1;
            }
        }
        while group_sizes.len() > 2 && group_sizes.ends_with(&[0]) {
            group_sizes.pop();
        }
        if let Some(group) = group_sizes.iter().position(|&size| size == 0) {
            return Err(LayoutError::MissingGroup(group));
        }
        let kinds = rows.iter().flatten().map(|square| square.unwrap_or(EMPTY as u8)).collect();
        Ok(Self { width: width as u16, height: height as u16, kinds, group_sizes })
    }

    /// From a file's bytes, which are UTF-8, or UTF-16 with a byte-order mark.
    #[cfg(feature = "formats")]
    pub fn read(bytes: &[u8]) -> Result<Self, LayoutError> {
        encoding_rs::UTF_8.decode(bytes).0.parse()
    }

    /// Squares across.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// Squares down.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// Whether no square is empty, so that nobody can move.
    pub fn is_full(&self) -> bool {
        !self.kinds.contains(&(EMPTY as u8))
    }
}

/// The text of each square of a row.
fn fields(row: &str) -> Vec<&str> {
    let trimmed = row.trim();
    if row.contains([',', ';', '\t']) {
        row.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"')).collect()
    } else if trimmed.contains(char::is_whitespace) {
        trimmed.split_whitespace().collect()
    } else {
        trimmed.matches(|_| true).collect()
    }
}

fn square(field: &str, row: usize, column: usize) -> Result<Option<u8>, LayoutError> {
    // NumPy writes whole numbers as `1.000e+00`.
    match field.replace('−', "-").parse::<f64>() {
        Err(_) if matches!(field, "" | ".") => Ok(None),
        Ok(-1.0) => Ok(None),
        Ok(group) if group == f64::from(group as u8) => Ok(Some(group as u8)),
        _ => Err(LayoutError::Square { row, column }),
    }
}

impl FromStr for Layout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let rows: Vec<&str> = if text.contains('[') {
            text.split('[').filter_map(|list| Some(list.split_once(']')?.0.trim())).collect()
        } else {
            text.split(['\n', '\r'])
                .filter(|line| !line.trim_matches(' ').is_empty() && !line.starts_with("# "))
                .collect()
        };
        let mut rows: Vec<Vec<&str>> = rows.into_iter().map(fields).collect();
        // Where empty squares have a mark, blank fields at the end of a row are only a spreadsheet's padding.
        if rows.iter().flatten().any(|field| !field.is_empty() && square(field, 0, 0) == Ok(None)) {
            for row in &mut rows {
                row.truncate(row.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
            }
            rows.retain(|row| !row.is_empty());
        }
        let squares = |(row, fields)| (1..).zip(fields).map(|(column, field)| square(field, row, column)).collect();
        Self::new(&(1..).zip(rows).map(squares).collect::<Result<Vec<_>, _>>()?)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |&kind: &u8| if usize::from(kind) == EMPTY { '.' } else { char::from(b'0' + kind) };
        self.kinds
            .chunks(self.width.into())
            .try_for_each(|row| writeln!(f, "{}", String::from_iter(row.iter().map(mark))))
    }
}
