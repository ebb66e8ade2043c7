//! The borders of a drawing, found even in a line where typing has pushed them along, and edits that keep them in line.

use std::ops::Range;

use crate::{
    decode::{is_dash, is_space},
    layout::{border_columns, fits_border},
    syntax::Span,
};

/// New text for a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The text to replace.
    pub span: Range<usize>,
    /// What to put there.
    pub text: String,
}

/// The text with these edits made. They must be in order, and must not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    apply_within(text, 0..text.len(), edits)
}

fn apply_within(text: &str, span: Span, edits: &[Edit]) -> String {
    let mut changed = String::new();
    let mut copied = span.start;
    for edit in edits {
        changed.extend([&text[copied..edit.span.start], &edit.text]);
        copied = edit.span.end;
    }
    changed + &text[copied..span.end]
}

/// How many characters may have been typed into a box, or deleted from it.
const FURTHEST_SHIFT: isize = 60;

#[derive(Clone, Debug)]
pub(super) struct Drawing {
    /// The border columns, in characters.
    columns: Vec<usize>,
    /// The lines whose borders were found.
    lines: Vec<DrawnLine>,
}

#[derive(Clone, Debug)]
pub(super) struct DrawnLine {
    /// It is a border between rows of boxes.
    pub is_level: bool,
    pub borders: Vec<Span>,
}

impl DrawnLine {
    /// What lies between each border and the next.
    pub fn parts(&self) -> impl Iterator<Item = Span> {
        self.borders.windows(2).map(|pair| pair[0].end..pair[1].start)
    }
}

impl Drawing {
    pub fn new(top: &str) -> Self {
        Self { columns: border_columns(top), lines: Vec::new() }
    }

    /// Takes the line at this offset, if its borders can be told from its text.
    pub fn add_line(&mut self, offset: usize, line: &str) -> Option<&DrawnLine> {
        let is_level = line.trim_start_matches(is_space).starts_with('+');
        let characters: Vec<_> = line.char_indices().collect();
        let border = |column: &usize, shift: isize| {
            let &(at, c) = characters.get(column.checked_add_signed(shift)?)?;
            let fits = if is_level && shift != 0 { c == '+' } else { fits_border(c, is_level) };
            fits.then(|| offset + at..offset + at + c.len_utf8())
        };
        let in_line: Vec<_> = self.columns.iter().map_while(|column| border(column, 0)).collect();
        let shifted = |(kept, shift): (usize, isize)| {
            let rest: Vec<_> =
                self.columns[kept..].iter().map(|column| border(column, shift)).collect::<Option<_>>()?;
            (in_line[kept - 1].end <= rest[0].start).then(|| [&in_line[..kept], &rest].concat())
        };
        let borders = if in_line.len() == self.columns.len() {
            in_line.clone()
        } else {
            // A step mark may have been pushed into the last column that seems to be in line. Of the readings that fit,
            // the best has most plain bars, and then the least shift.
            let shifts = (1..=FURTHEST_SHIFT).flat_map(|shift| [shift, -shift]);
            let readings =
                shifts.flat_map(|shift| [0, 1].map(|doubted| (in_line.len().saturating_sub(doubted), shift)));
            let marks = |borders: &Vec<Span>| {
                borders.iter().filter(|span| !line[span.start - offset..].starts_with('|')).count()
            };
            readings
                .filter(|&(kept, _)| kept > 0)
                .filter_map(shifted)
                .min_by_key(marks)
                .or_else(|| self.count_borders(offset, line, is_level))?
        };
        if borders.len() < 2 {
            return None;
        }
        self.lines.push(DrawnLine { is_level, borders });
        self.lines.last()
    }

    /// Where several boxes have changed width, the borders are the marks outside parentheses, if there are just enough.
    fn count_borders(&self, offset: usize, line: &str, is_level: bool) -> Option<Vec<Span>> {
        let mut borders = Vec::new();
        let mut depth = 0_usize;
        for (at, c) in line.char_indices() {
            match c {
                '(' => depth += 1,
                ')' => depth = depth.saturating_sub(1),
                '|' => depth = 0,
                ';' if borders.len() == self.columns.len() => break,
                _ => {}
            }
            let is_border = if is_level { c == '+' } else { depth == 0 && fits_border(c, false) };
            borders.extend(is_border.then_some(offset + at..offset + at + 1));
        }
        let indent = line[..borders.first()?.start - offset].chars();
        let begins_in_line = indent.clone().all(is_space) && Some(&indent.count()) == self.columns.first();
        (begins_in_line && borders.len() == self.columns.len()).then_some(borders)
    }

    /// The same edits, with each box padded to its column, and a column widened where its text no longer fits.
    pub fn keep_whole(&self, text: &str, edits: &[Edit]) -> Vec<Edit> {
        let mut widths: Vec<_> = self.columns.windows(2).map(|pair| pair[1] - pair[0] - 1).collect();
        let mut parts = Vec::new();
        let mut result = Vec::new();
        let mut rest = edits;
        for line in &self.lines {
            for (column, span) in line.parts().enumerate() {
                let (outside, inside);
                (outside, rest) = rest.split_at(rest.partition_point(|edit| edit.span.start < span.start));
                (inside, rest) = rest.split_at(rest.partition_point(|edit| edit.span.end <= span.end));
                result.extend_from_slice(outside);
                let new = apply_within(text, span.clone(), inside);
                let is_filler = |c| if line.is_level { is_dash(c) } else { is_space(c) };
                let needed = new.trim_end_matches(is_filler).chars().count();
                if needed > widths[column] {
                    widths[column] = needed + usize::from(new.ends_with(is_filler));
                }
                parts.push((column, span, new, if line.is_level { '-' } else { ' ' }));
            }
        }
        result.extend_from_slice(rest);
        for (column, span, new, filler) in parts {
            let fitted: String = new.chars().chain(std::iter::repeat(filler)).take(widths[column]).collect();
            if fitted != text[span.clone()] {
                result.push(Edit { span, text: fitted });
            }
        }
        result.sort_by_key(|edit| edit.span.start);
        result
    }
}
