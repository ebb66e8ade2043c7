//! From bytes to lines and numbers, however the file was packed or saved.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use super::error::Cause;
use super::limits::MAX_FILE_BYTES;

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
/// What fills a file out to a whole block: zeros, a DOS end mark, or blank space.
const PADDING: [char; 6] = ['\0', '\x1a', '\n', '\r', ' ', '\t'];

/// The file itself, or what it unpacks to if it is gzipped.
pub(super) fn unpack(mut bytes: &[u8]) -> Result<Cow<'_, [u8]>, Cause> {
    let mut unpacked = Cow::Borrowed(bytes);
    if bytes.starts_with(GZIP_MAGIC) {
        let mut all = Vec::new();
        while all.len() <= MAX_FILE_BYTES && !bytes.iter().all(|&byte| PADDING.contains(&byte.into())) {
            let room = (MAX_FILE_BYTES + 1 - all.len()) as u64;
            flate2::bufread::GzDecoder::new(&mut bytes).take(room).read_to_end(&mut all).map_err(Cause::Gzip)?;
        }
        unpacked = Cow::Owned(all);
    }
    match &*unpacked {
        [b'P', b'K', 3, 4, ..] => Err(Cause::Zip),
        bytes if bytes.len() > MAX_FILE_BYTES => Err(Cause::FileTooLarge),
        _ => Ok(unpacked),
    }
}

/// The text up to its padding, if it has any but blank space.
pub(super) fn without_padding(text: &str) -> &str {
    let filled = text.trim_end_matches(PADDING).len();
    &text[..text[filled..].find(['\0', '\x1a']).map_or(text.len(), |blank| filled + blank)]
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// Where it starts in the file.
    pub offset: usize,
    /// As written, without its line end.
    pub raw: &'a str,
    /// Without space of any kind at either end.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// What follows `prefix`, if the line starts with that in either case.
    pub fn after(self, prefix: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then(|| trim(rest))
    }

    pub fn is_comment(self) -> bool {
        matches!(self.text.as_bytes(), [b'#' | b'!', ..])
    }
}

/// [`str::trim`], compiled once and not at each of its many uses.
#[inline(never)]
pub(super) fn trim(text: &str) -> &str {
    text.trim()
}

/// The text up to its first line end, which is LF, CRLF or CR.
pub(super) fn first_line(text: &str) -> &str {
    &text[..text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len())]
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    text: &'a str,
    offset: usize,
    number: usize,
}

pub(super) fn lines(text: &str) -> Lines<'_> {
    Lines { text, offset: 0, number: 0 }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Line<'a>> {
        let rest = self.text.get(self.offset..).filter(|rest| !rest.is_empty())?;
        let raw = first_line(rest);
        let offset = self.offset;
        self.number += 1;
        self.offset += raw.len() + if rest[raw.len()..].starts_with("\r\n") { 2 } else { 1 };
        Some(Line { number: self.number, offset, raw, text: trim(raw) })
    }
}

/// The number of the line that a byte is on.
pub(super) fn line_of(text: &str, offset: usize) -> usize {
    lines(text).take_while(|line| line.offset <= offset).count()
}

pub(super) fn number<T: FromStr>(text: &str) -> Option<T> {
    trim(text).parse().ok()
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// An X and a Y, with spaces or a comma between them.
pub(super) fn pair(text: &str) -> Option<(i64, i64)> {
    let mut parts = text.split(is_separator).filter(|part| !part.is_empty());
    let pair = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    parts.next().is_none().then_some(pair)
}
