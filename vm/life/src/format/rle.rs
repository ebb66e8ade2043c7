//! Run-length encoding, with Golly's extensions.

use std::fmt::Write;

use super::error::{Cause, FormatError, excerpt};
use super::kind::Format;
use super::metadata::{self, Metadata};
use super::reading::Warning;
use super::rows;
use super::rule::RuleText;
use super::runs::{MAX_LIVE_RUN, Runs};
use super::text::{self, Line, lines, number, pair, trim};
use crate::{Cells, MAX_COORDINATE, Pattern, Space};

const LINE_LENGTH: usize = 70;

/// What comes before the runs.
#[derive(Default)]
struct Header {
    position: Option<(i64, i64)>,
    size: Option<(u64, u64)>,
}

pub(super) fn read(text: &str, metadata: &mut Metadata) -> Result<Cells, FormatError> {
    let mut header = Header::default();
    let mut body = None;
    for line in lines(text) {
        if let Some(runs) = header.take(line, metadata).map_err(|cause| cause.at(line.number))? {
            let indent = line.raw.trim_end().len() - runs.len();
            body = Some(Line { offset: line.offset + indent, text: runs, ..line });
            break;
        }
    }
    let Some(body) = body else {
        let promises_cells = header.size.is_some_and(|(width, height)| width > 0 && height > 0);
        let cut_short = Cause::Damaged("the file ends after its header, so it is cut short".into());
        return if promises_cells { Err(cut_short.at(lines(text).count())) } else { Ok(Cells::default()) };
    };
    let unknown_format = || Cause::UnknownFormat(excerpt(body.text)).at(body.number);
    let mut runs = Runs::new(text, body.offset);
    let cells = runs.read(metadata).map_err(|cause| match (cause, text::line_of(text, runs.offset)) {
        (Cause::Expected { .. } | Cause::State { .. }, line) if line == body.number && header.size.is_none() => {
            unknown_format()
        }
        (cause, line) => cause.at(line),
    })?;
    // Many words are made of letters that may be cells, so with no header those need rows as well.
    if header.size.is_none() && metadata.warnings.contains(&Warning::OtherLiveLetters) && !body.text.contains('$') {
        return Err(unknown_format());
    }
    if let Some((_, height)) = header.size.filter(|_| !runs.has_end_mark) {
        if runs.rows() < height {
            let cause =
                format!("the file ends with no `!` after {} of its {height} rows, so it is cut short", runs.rows());
            return Err(Cause::Damaged(cause).at(lines(text).count()));
        }
        metadata.warn(Warning::NoEndMark);
    }
    for line in lines(&text[runs.offset..]).filter(|line| !line.text.is_empty()) {
        if line.text.starts_with('#') { metadata.add_tagged(line.text) } else { metadata.add_comment(line.text) }?;
    }
    let (left, top) = header.top_left(metadata.pattern.space);
    Ok(cells.translated(left, top).map_err(Cause::from)?)
}

pub(super) fn is_header(line: Line) -> bool {
    line.after("x").is_some_and(|rest| rest.starts_with('='))
}

/// What follows a start such as `x = 3, y = 3`.
fn after_size(text: &str) -> Option<&str> {
    let side = |text, key: [char; 2]| {
        let value = str::trim_start(text).strip_prefix(key)?.trim_start().strip_prefix('=')?.trim_start();
        Some(value.strip_prefix(|c: char| c.is_ascii_digit())?.trim_start_matches(|c: char| c.is_ascii_digit()))
    };
    side(side(text, ['x', 'X'])?.trim_start().trim_start_matches(','), ['y', 'Y'])
}

/// Tells a header from a script's arguments, such as `put(x=0, y=0)`.
pub(super) fn starts_with_size(text: &str) -> bool {
    after_size(text).is_some_and(|rest| !rest.trim_start().starts_with(')'))
}

/// Just past the first `!` from `start` that is in no comment.
pub(super) fn end(text: &str, start: usize) -> Option<usize> {
    let mut searched = start;
    loop {
        let mark = searched + text[searched..].find('!')?;
        let line = text[searched..mark].rsplit(['\n', '\r']).next().unwrap_or_default();
        if !line.trim_start().starts_with('#') {
            return Some(mark + 1);
        }
        searched = mark + text::first_line(&text[mark..]).len();
    }
}

/// How much of its line a header takes. The runs follow it there if the line ends have been lost.
fn header_length(line: &str) -> Result<usize, Cause> {
    let Some(rest) = after_size(line).filter(|rest| rest.contains(['$', '!'])) else { return Ok(line.len()) };
    let runs_end = line.len() - rest.len() + rest.find('!').unwrap_or(rest.len());
    let after_size = line.len() - rest.len();
    let Some(equals) = line[after_size..runs_end].find('=') else {
        return Ok(line.len() - rest.trim_start_matches([',', ' ']).len());
    };
    let rule_start = line.len() - line[after_size + equals + 1..].trim_start().len();
    let is_run = |c: char| matches!(c, 'b' | 'o' | '$' | '.' | '0'..='9' | 'A'..='X') || c.is_whitespace();
    let runs_start = line[..runs_end].trim_end_matches(is_run).len().max(rule_start);
    let is_rule = |&end: &usize| {
        let parsed = RuleText::parse(line[rule_start..end].trim_end_matches(','));
        parsed.rule.is_ok() && parsed.space.is_ok()
    };
    let ends =
        || (runs_start..=runs_end.min(rule_start + super::rule::MAX_LENGTH)).filter(|&end| line.is_char_boundary(end));
    let spaces =
        || line[rule_start..runs_end].match_indices(char::is_whitespace).map(|(end, _)| rule_start + end).take(8);
    let is_whole_rule = |end: &usize| !line[rule_start..*end].contains('$');
    let first_space = spaces().find(|&end| end >= runs_start).or(spaces().next()).filter(is_whole_rule);
    if let Some(first_space) = first_space {
        return Ok(spaces().filter(|&end| end >= runs_start).find(is_rule).unwrap_or(first_space));
    }
    let mut rules = ends().rev().filter(is_rule).map(|end| &line[rule_start..end]);
    match (rules.next(), rules.next()) {
        (Some(one), Some(other)) => {
            let [one, other] = [one, other].map(|rule| format!("the rule {} and then cells", excerpt(rule)));
            Err(Cause::ambiguous(&line[rule_start..], &one, &other, "put a space after the rule"))
        }
        (Some(rule), None) => Ok(rule_start + rule.len()),
        (None, _) => Err(Cause::expected("a rule, a space and the cells", &line[rule_start..])),
    }
}

impl Header {
    /// Takes in a line. If the runs start in it, it returns those.
    fn take<'a>(&mut self, line: Line<'a>, metadata: &mut Metadata) -> Result<Option<&'a str>, Cause> {
        if let Some(settings) = line.after("#CXRLE") {
            self.take_extensions(settings, metadata)?;
        } else if is_header(line) {
            let (header, runs) = line.text.split_at(header_length(line.text)?);
            self.take_size_and_rule(trim(header), metadata)?;
            return Ok(Some(runs).filter(|runs| !runs.is_empty()));
        } else {
            match line.text.as_bytes() {
                [] => {}
                [b'#', b'P' | b'R', ..] if let Some(corner) = pair(&line.text[2..]) => {
                    _ = self.position.get_or_insert(corner)
                }
                [b'#', ..] => metadata.add_rule_or_tagged(line.text)?,
                // Before any cell, this is a comment in the style of plaintext and not the end mark.
                [b'!', ..] if self.size.is_none() => metadata.add_comment(&line.text[1..])?,
                _ => return Ok(Some(line.text)),
            }
        }
        Ok(None)
    }

    fn take_extensions(&mut self, settings: &str, metadata: &mut Metadata) -> Result<(), Cause> {
        let settings: String = settings.chars().filter(|character| !character.is_whitespace()).collect();
        let value = |key: &[u8]| {
            let start = settings.as_bytes().windows(key.len()).position(|window| window.eq_ignore_ascii_case(key))?;
            let rest = &settings[start + key.len()..];
            Some(&rest[..rest.bytes().take_while(|byte| !byte.is_ascii_alphabetic()).count()])
        };
        if let Some(position) = value(b"Pos=") {
            self.position = Some(pair(position).ok_or_else(|| Cause::expected("a position such as 0,-12", position))?);
        }
        value(b"Gen=").map_or(Ok(()), |generation| metadata.set_generation(generation))
    }

    fn take_size_and_rule(&mut self, line: &str, metadata: &mut Metadata) -> Result<(), Cause> {
        let malformed = || Cause::expected("a header such as `x = 3, y = 3, rule = B3/S23`", line);
        // Each part is a value and the next key, so the commas between them may be left out.
        let mut parts = line.splitn(4, '=').skip(1);
        let mut side = |next_keys: &[&str]| {
            let part = trim(parts.next()?);
            let (digits, rest) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
            let key = trim(trim(rest).strip_prefix(',').unwrap_or(rest));
            number(digits).filter(|_| next_keys.iter().any(|next| key.eq_ignore_ascii_case(next)))
        };
        self.size = Some((side(&["y"]).ok_or_else(malformed)?, side(&["rule", ""]).ok_or_else(malformed)?));
        parts.next().map_or(Ok(()), |rule| metadata.set_rule(rule.strip_suffix(',').unwrap_or(rule)))
    }

    /// As in Golly, a pattern with no position is centred on a bounded grid by the size in its header, if that fits.
    fn top_left(&self, space: Space) -> (i64, i64) {
        let fits = |length: u64, side: u32| length > 0 && (side == 0 || length <= side.into());
        match (self.position, self.size) {
            (Some(position), _) => position,
            (None, Some((width, height)))
                if space != Space::PLANE && fits(width, space.width) && fits(height, space.height) =>
            {
                (-((width / 2) as i64), -((height / 2) as i64))
            }
            _ => space.top_left(),
        }
    }
}

pub(super) fn write(pattern: &Pattern) -> Result<String, Cause> {
    let mut left = 0;
    let mut top = 0;
    let mut width = 0;
    let mut height = 0;
    if let Some(bounds) = pattern.cells.bounds() {
        left = bounds.left;
        top = bounds.top;
        width = bounds.width();
        height = bounds.height();
        if width.max(height) > MAX_COORDINATE as u64 {
            let what = format!("a pattern of {width} × {height}");
            return Err(Cause::CannotHold { format: Format::Rle, what, instead: "macrocell" });
        }
        rows::check_blocks(&pattern.cells, bounds)?;
    }
    let mut text = match pattern.generation {
        0 if (left, top) == (0, 0) && pattern.space == Space::PLANE => String::new(),
        0 => format!("#CXRLE Pos={left},{top}\n"),
        generation => format!("#CXRLE Pos={left},{top} Gen={generation}\n"),
    };
    text += &metadata::written(pattern, ["#N ", "#O ", "#C "]);
    text += &format!("x = {width}, y = {height}, rule = {}\n", pattern.rule_text());
    let mut body = Body { line_start: text.len(), text };
    let mut next_x = left;
    let mut row = top;
    rows::for_each_run(&pattern.cells, &mut |x, y, length| {
        if y != row {
            body.add(y.abs_diff(row), '$');
            next_x = left;
            row = y;
        }
        body.add(x.abs_diff(next_x), 'b');
        (0..length / MAX_LIVE_RUN).for_each(|_| body.add(MAX_LIVE_RUN, 'o'));
        body.add(length % MAX_LIVE_RUN, 'o');
        next_x = x + length as i64;
    });
    body.add(1, '!');
    Ok(body.text + "\n")
}

/// Runs, broken into lines between one and the next.
struct Body {
    text: String,
    line_start: usize,
}

impl Body {
    fn add(&mut self, count: u64, tag: char) {
        let start = self.text.len();
        match count {
            0 => return,
            1 => self.text.push(tag),
            _ => write!(self.text, "{count}{tag}").expect("a string takes any text"),
        }
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(start, '\n');
            self.line_start = start + 1;
        }
    }
}
