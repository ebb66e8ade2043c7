//! Run-length encoding, with Golly's extensions.

use std::fmt::Write;

use super::error::{Cause, FormatError, excerpt};
use super::kind::Format;
use super::metadata::{self, Metadata};
use super::reading::Warning;
use super::rows;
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
        if !header.take(line, metadata).map_err(|cause| cause.at(line.number))? {
            body = Some(line);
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
    for line in lines(&text[runs.offset..]).filter(|line| !line.text.is_empty()) {
        if line.text.starts_with('#') { metadata.add_tagged(line.text) } else { metadata.add_comment(line.text) }?;
    }
    let (left, top) = header.top_left(metadata.pattern.space);
    Ok(cells.translated(left, top).map_err(Cause::from)?)
}

impl Header {
    /// Takes in a line, unless it is the first of the runs.
    fn take(&mut self, line: Line, metadata: &mut Metadata) -> Result<bool, Cause> {
        if let Some(settings) = line.after("#CXRLE") {
            self.take_extensions(settings, metadata)?;
        } else if line.after("x").is_some_and(|rest| rest.starts_with('=')) {
            self.take_size_and_rule(line.text, metadata)?;
        } else {
            match line.text.as_bytes() {
                [] => {}
                [b'#', b'P' | b'R', ..] if let Some(corner) = pair(&line.text[2..]) => {
                    _ = self.position.get_or_insert(corner)
                }
                [b'#', ..] => metadata.add_rule_or_tagged(line.text)?,
                // Before any cell, this is a comment in the style of plaintext and not the end mark.
                [b'!', ..] if self.size.is_none() => metadata.add_comment(&line.text[1..])?,
                _ => return Ok(false),
            }
        }
        Ok(true)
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
