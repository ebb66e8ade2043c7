//! Files as people save them: encodings, line ends and end marks.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const DOS_END_MARK: char = '\x1a';

/// The text of a file in UTF-8, UTF-16 or Windows-1252, with `\n` line ends and no byte order mark or DOS end mark.
///
/// ```
/// assert_eq!(corelife_assembler::decode(b"\xef\xbb\xbf.name Imp\r\n"), ".name Imp\n");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let bytes = &bytes[mark..];
    let text = if encoding == UTF_8 {
        // A file that has been through two editors can hold both encodings.
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text += chunk.valid();
            text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
        }
        text
    } else {
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    };
    before_end_mark(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n").replace('\r', "\n")
}

/// Source is mostly ASCII, so in UTF-16 most of the high bytes are zero.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mostly_zero = |high: usize| {
        bytes.chunks_exact(2).filter(|unit| unit[high] == 0 && unit[1 - high] != 0).count() * 4 > bytes.len()
    };
    match (mostly_zero(1), mostly_zero(0)) {
        (true, _) => UTF_16LE,
        (_, true) => UTF_16BE,
        _ => UTF_8,
    }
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

/// White space, and the invisible characters that come with text pasted from a web page.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// A hyphen, or what a word processor turns it into.
pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2014}' | '\u{2212}')
}
