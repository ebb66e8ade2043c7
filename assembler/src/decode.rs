//! Files as people save them: encodings, line ends and end marks.

pub(crate) use corelife_text::is_space;

use crate::diagnostic::{Diagnostic, warning};

const DOS_END_MARK: char = '\x1a';

/// The text of a file, with `\n` line ends and no byte order mark or DOS end mark.
///
/// The file is UTF-8, or UTF-16 with a byte order mark. Any other byte becomes `�`, which the assembler warns of.
///
/// ```
/// assert_eq!(corelife_assembler::decode(b"\xef\xbb\xbf.name Imp\r\n"), ".name Imp\n");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    before_end_mark(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n").replace('\r', "\n")
}

/// A warning at the first character that [`decode`] could not read.
pub(crate) fn lost_character(text: &str) -> Option<Diagnostic> {
    let (at, mark) = before_end_mark(text).match_indices(char::REPLACEMENT_CHARACTER).next()?;
    let message = "the file is not UTF-8, so some characters could not be read";
    let warning = warning("not-unicode", message, &(at..at + mark.len()), "the first of them");
    Some(warning.with_help("open the file in the editor that wrote it, and save it as UTF-8"))
}

/// A mark ends the file if it begins a line or only padding follows. Elsewhere it is a stray character.
fn before_end_mark(text: &str) -> &str {
    let padding = text.trim_end_matches(|c: char| c == DOS_END_MARK || c == '\0' || c.is_whitespace()).len();
    let mut marks = text.match_indices(DOS_END_MARK).map(|(at, _)| at);
    marks.find(|&at| at >= padding || text[..at].ends_with(['\n', '\r'])).map_or(text, |at| &text[..at])
}

/// Each line of text that may not have been decoded, with its offset.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = before_end_mark(text);
    let mut next = Some(text.len() - text.trim_start_matches('\u{feff}').len());
    std::iter::from_fn(move || {
        let start = next?;
        let end = text[start..].find(['\n', '\r']).map(|length| start + length);
        next = end.map(|end| end + if text[end..].starts_with("\r\n") { 2 } else { 1 });
        Some((start, &text[start..end.unwrap_or(text.len())]))
    })
}

/// A hyphen, or what a word processor turns it into.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2014}' | '\u{2212}')
}
