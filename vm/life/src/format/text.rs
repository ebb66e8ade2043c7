//! From bytes to lines and numbers, however the file was packed or saved.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use super::MAX_FILE_BYTES;
use super::error::Cause;

const EXCERPT_CHARACTERS: usize = 60;

/// The file as UTF-8 or the like: unpacked, and with no byte-order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Cause> {
    let mut text = Cow::Borrowed(bytes);
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut unpacked = Vec::new();
        let mut limited = flate2::bufread::MultiGzDecoder::new(bytes).take(MAX_FILE_BYTES as u64 + 1);
        limited.read_to_end(&mut unpacked).map_err(Cause::Gzip)?;
        text = Cow::Owned(unpacked);
    }
    if text.len() > MAX_FILE_BYTES {
        return Err(Cause::FileTooLarge);
    }
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units).into_bytes())
    };
    Ok(match &*text {
        [b'P', b'K', 3, 4, ..] => return Err(Cause::Zip),
        [0xef, 0xbb, 0xbf, rest @ ..] => Cow::Owned(rest.to_vec()),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => text,
    })
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// Where it starts in the file.
    pub offset: usize,
    /// As written, without its line end.
    pub raw: &'a [u8],
    /// Without space at either end.
    pub text: &'a [u8],
}

impl<'a> Line<'a> {
    /// What follows `prefix`, if the line starts with that in either case.
    pub fn after(self, prefix: &str) -> Option<&'a [u8]> {
        let (start, rest) = self.text.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix.as_bytes()).then(|| rest.trim_ascii())
    }
}

pub(super) fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Lines end in LF, CRLF or CR.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let (mut offset, mut number) = (0, 0);
    std::iter::from_fn(move || {
        let rest = text.get(offset..).filter(|rest| !rest.is_empty())?;
        let (raw, end) = rest.split_at(rest.iter().position(is_line_end).unwrap_or(rest.len()));
        number += 1;
        let line = Line { number, offset, raw, text: raw.trim_ascii() };
        offset += raw.len() + if end.starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The number of the line that a byte is on.
pub(super) fn line_of(text: &[u8], offset: usize) -> usize {
    lines(text).take_while(|line| line.offset <= offset).count()
}

pub(super) fn number<T: FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.trim().parse().ok()
}

pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// An X and a Y, with spaces or a comma between them.
pub(super) fn pair(text: &[u8]) -> Option<(i64, i64)> {
    let mut parts = text.split(|byte| byte.is_ascii_whitespace() || *byte == b',').filter(|part| !part.is_empty());
    let pair = (number(parts.next()?)?, number(parts.next()?)?);
    parts.next().is_none().then_some(pair)
}

/// Text that is not UTF-8 is taken as Latin-1, as older collections are.
pub(super) fn prose(text: &[u8]) -> String {
    str::from_utf8(text).map_or_else(|_| text.iter().copied().map(char::from).collect(), str::to_owned)
}

/// The start of some text, for a message.
pub(super) fn excerpt(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * EXCERPT_CHARACTERS + 1)]);
    let mut shown = String::new();
    for (index, character) in start.chars().enumerate() {
        match character {
            _ if index == EXCERPT_CHARACTERS => return shown + "…",
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}
