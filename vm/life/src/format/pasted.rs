//! Finds the patterns in a text: one after another in a file, or inside a post, a page or a script.

use std::borrow::Cow;
use std::ops::Range;

use super::apgcode::Apgcode;
use super::text::{Line, lines};
use super::{lists, plaintext, rle};

/// How the first line of some formats starts. Nothing marks their end but the next of them.
const SIGNATURES: [&str; 3] = ["[M2]", "#Life 1.0", "#MCell"];
/// What opens a block of code, and what closes it.
const FENCES: [(&str, &str); 7] = [
    ("```", "```"),
    ("~~~", "~~~"),
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("[code]", "[/code]"),
    ("<code>", "</code>"),
    ("<pre>", "</pre>"),
];
/// What strings, pages and Markdown write for characters that a pattern needs.
const ESCAPES: [(&str, &str); 10] = [
    ("\\\r\n", "\n"),
    ("\\\n", "\n"),
    ("\\r", ""),
    ("\\n", "\n"),
    ("\\$", "$"),
    ("\\!", "!"),
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("<br />", "\n"),
    ("&nbsp;", " "),
];

pub(super) fn has_signature(line: Line) -> bool {
    SIGNATURES.iter().any(|signature| line.after(signature).is_some())
}

/// The patterns of a text that starts as a pattern file does. There is at least one, and it starts with the text.
pub(super) fn concatenated(text: &str) -> Vec<Range<usize>> {
    let first = lines(text).find(|line| !line.text.is_empty());
    let first_data = lines(text).find(|line| !line.text.is_empty() && !line.is_comment());
    let mut starts = vec![0];
    if let Some(signature) =
        SIGNATURES.iter().find(|signature| first.is_some_and(|line| line.text.starts_with(**signature)))
    {
        starts.extend(line_starts(text, signature).skip(1));
    } else if let Some(data) = first_data {
        if let Some(end) = rle::end(text, data.offset).filter(|_| !plaintext::is_row(data.text)) {
            let further = rles(&text[end..]).into_iter().map(|found| found.start + end..found.end + end);
            let further: Vec<_> = further.collect();
            return std::iter::once(0..further.first().map_or(text.len(), |next| next.start)).chain(further).collect();
        }
        starts.extend(
            line_starts(text, "!Name:").filter(|&start| start > data.offset && text[..data.offset].contains("!Name:")),
        );
    }
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    starts.iter().zip(ends).map(|(&start, end)| start..end).collect()
}

fn line_starts<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = usize> + 'a {
    let starts = text.match_indices(prefix).map(|(start, _)| start);
    starts.filter(|&start| start == 0 || text[..start].ends_with(['\n', '\r']))
}

/// The text without the escapes of strings and pages, or the marks of quoted mail.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    for (escape, meaning) in ESCAPES {
        if text.contains(escape) {
            text = text.replace(escape, meaning).into();
        }
    }
    if lines(&text).any(|line| line.text.starts_with('>')) {
        let unquoted = |line: Line<'_>| {
            let inner = line.text.starts_with('>').then(|| line.text.trim_start_matches(['>', ' ']));
            format!("{}\n", inner.unwrap_or(line.raw))
        };
        text = lines(&text).map(unquoted).collect::<String>().into();
    }
    text
}

/// Blanks the quotes and signs that join the strings of a script into one, and keeps every offset.
pub(super) fn joined(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(quote) = rest.find(['"', '\'']) {
        let after = &rest[quote + 1..];
        let next = after.trim_start_matches([' ', '\t', '\n', '\r', '+', '.']);
        let joint = &rest[quote..rest.len() - next.len()];
        let is_joint = next.starts_with(&rest[quote..=quote]) && joint.contains(['\n', '\r']);
        joined += &rest[..quote];
        if is_joint {
            joined.extend(joint.chars().chain([' ']).map(|c| if matches!(c, '\n' | '\r') { c } else { ' ' }));
            rest = &next[1..];
        } else {
            joined += &rest[quote..=quote];
            rest = after;
        }
    }
    joined + rest
}

/// The patterns inside other text. Those in blocks of code are preferred.
pub(super) fn embedded(text: &str) -> Vec<Range<usize>> {
    let within = |block: Range<usize>| {
        unfenced(&text[block.clone()], true)
            .into_iter()
            .map(move |found| block.start + found.start..block.start + found.end)
    };
    let found: Vec<_> = fenced(text).into_iter().flat_map(within).collect();
    if found.is_empty() { unfenced(text, false) } else { found }
}

fn fenced(text: &str) -> Vec<Range<usize>> {
    let lower = text.to_ascii_lowercase();
    let firsts = FENCES.iter().filter_map(|&(opener, closer)| Some((lower.find(opener)?, opener, closer)));
    let Some((_, opener, closer)) = firsts.min() else { return Vec::new() };
    let mut blocks = Vec::new();
    let mut searched = 0;
    while let Some(found) = lower[searched..].find(opener) {
        let start = searched + found + opener.len();
        let end = lower[start..].find(closer).map_or(text.len(), |length| start + length);
        // Markdown may name a language after the fence.
        let language =
            lines(&text[start..end]).next().filter(|line| line.text.chars().all(|c| c.is_ascii_alphabetic()));
        let is_named = opener.starts_with(['`', '~']) && language.is_some_and(|line| !plaintext::is_row(line.text));
        blocks.push(start + language.filter(|_| is_named).map_or(0, |line| line.raw.len())..end);
        searched = (end + closer.len()).min(text.len());
    }
    blocks
}

fn unfenced(text: &str, is_block: bool) -> Vec<Range<usize>> {
    if let Some(first) = lines(text).find(|&line| has_signature(line)) {
        let files = concatenated(&text[first.offset..]).into_iter();
        return files.map(|file| first.offset + file.start..first.offset + file.end).collect();
    }
    let finders = [rles, lists::find, apgcodes, pictures];
    let found = finders.iter().map(|find| find(text)).find(|found| !found.is_empty());
    // A block with no words in it is all pattern, and what is wrong with it should be said.
    let whole = (is_block && !text.trim().is_empty() && !lines(text).any(is_prose)).then_some(0..text.len());
    found.unwrap_or_else(|| whole.into_iter().collect())
}

/// Each RLE, with the lines of `#` comments that touch it.
fn rles(text: &str) -> Vec<Range<usize>> {
    let mut found = with_headers(text);
    if found.is_empty() {
        found = without_headers(text);
    }
    let mut taken = 0;
    for index in 0..found.len() {
        let Range { start, end } = found[index].clone();
        let limit = found.get(index + 1).map_or(text.len(), |next| next.start);
        found[index].start = taken + comments_above(&text[taken..start]);
        found[index].end = end + scripts_below(&text[end..limit]);
        taken = found[index].end;
    }
    found
}

/// Where the comments start that end this text.
fn comments_above(text: &str) -> usize {
    if !text.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']) {
        return text.len();
    }
    let all: Vec<Line> = lines(text.trim_end_matches([' ', '\t'])).collect();
    let comments = all.iter().rev().take_while(|line| line.text.starts_with('#'));
    // LifeViewer's scripts follow the pattern that they belong to.
    let own = comments.take_while(|line| line.number == 1 || !line.text.contains("[[") || all[0].text.starts_with('#'));
    own.last().map_or(text.len(), |line| line.offset)
}

/// Where LifeViewer's script ends, if the comments that start this text have one.
fn scripts_below(text: &str) -> usize {
    let touching = lines(text).take_while(|line| line.number == 1 || line.text.starts_with(['#', '[']));
    touching.filter(|line| line.text.contains("]]")).last().map_or(0, |line| line.offset + line.raw.len())
}

fn with_headers(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for line in lines(text) {
        // A comment may speak of X and Y, or hold a whole pattern that has lost its line ends.
        if line.text.starts_with('#') && (!line.text.ends_with('!') || line.text.contains("[[")) {
            continue;
        }
        for (column, _) in line.raw.match_indices(['x', 'X']) {
            let start = line.offset + column;
            if found.last().is_none_or(|last| last.end <= start) && rle::starts_with_size(&line.raw[column..]) {
                found.push(start..rle::end(text, start).unwrap_or(text.len()));
            }
        }
    }
    found
}

/// Words of `b`, `o`, `$` and counts, up to a `!`.
fn without_headers(text: &str) -> Vec<Range<usize>> {
    let is_run = |c: char| matches!(c, 'b' | 'o' | '$' | '0'..='9');
    let mut found = Vec::new();
    let mut searched = 0;
    for (mark, _) in text.match_indices('!') {
        let before = &text[std::mem::replace(&mut searched, mark + 1)..mark];
        let mut rest = before.trim_end_matches(is_run);
        // Earlier words belong to it if they could be nothing else.
        loop {
            let spaced = rest.trim_end();
            let earlier = spaced.trim_end_matches(is_run);
            let word = &spaced[earlier.len()..];
            let is_whole_line = earlier.is_empty() || earlier.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
            if !(word.contains('$') || word.contains(['b', 'o']) && (is_whole_line || word.contains(char::is_numeric)))
            {
                break;
            }
            rest = earlier;
        }
        let runs = &before[rest.len()..];
        let is_quoted = rest.ends_with(['"', '\'', '`']) && text[mark + 1..].starts_with(['"', '\'', '`']);
        let stands_alone = rest.is_empty() || rest.ends_with(|c: char| c.is_whitespace() || "\"'`([>:=".contains(c));
        let line_so_far = rest.rsplit(['\n', '\r']).next().unwrap_or(rest);
        // With more runs before it, it is only the end of a damaged pattern.
        let is_a_tail = ["o$", "b$", "A$"].iter().any(|run| rest.contains(run));
        let is_pattern = runs.contains('o')
            && (runs.contains('$') || is_quoted || line_so_far.is_empty() && runs.contains(char::is_numeric));
        if is_pattern && stands_alone && !is_a_tail && !line_so_far.trim_start().starts_with('#') {
            found.push(mark - runs.len()..mark + 1);
        }
    }
    found
}

fn apgcodes(text: &str) -> Vec<Range<usize>> {
    let words = text
        .split(|c: char| c.is_whitespace() || "\"'`,;()[]<>=".contains(c))
        .map(|word| word.trim_end_matches(['.', '!', '?']));
    let place = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        start..start + word.len()
    };
    words.filter(|word| Apgcode::parse(word).is_some()).map(place).collect()
}

/// Whether a line is words, and could not be a row with a slip in it.
fn is_prose(line: Line) -> bool {
    let mut letters: Vec<char> = Vec::new();
    for letter in line.text.chars().filter(|&c| c.is_alphabetic() && plaintext::state(c).is_none()) {
        if letters.len() < 3 && !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    let fields = || line.text.split([',', ';', '\t']).map(str::trim);
    let is_mostly_cells = 2 * fields().filter(|field| matches!(*field, "0" | "1")).count() > fields().count();
    !is_mostly_cells && (letters.len() == 3 || !letters.is_empty() && line.text.ends_with(':')) && !line.is_comment()
}

/// Whether one of the patterns that were found is a picture beside words, which might have been one of its rows.
pub(super) fn is_picture_among_words(text: &str, found: &Range<usize>) -> bool {
    pictures(text).contains(found)
}

/// Whether one of the patterns that were found is an RLE beside calls such as `put(cells)`.
pub(super) fn is_rle_in_script(text: &str, found: &Range<usize>) -> bool {
    let has_call =
        |code: &str| code.match_indices('(').any(|(bracket, _)| code[..bracket].ends_with(char::is_alphanumeric));
    text[found.clone()].ends_with('!') && (has_call(&text[..found.start]) || has_call(&text[found.end..]))
}

/// The stretches between lines of words that have rows of a picture.
fn pictures(text: &str) -> Vec<Range<usize>> {
    if !lines(text).any(is_prose) {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut start = 0;
    let prose = lines(text).filter(|&line| is_prose(line)).map(|line| line.offset..line.offset + line.raw.len());
    for words in prose.chain(std::iter::once(text.len()..text.len())) {
        let stretch = &text[start..words.start];
        let rows = || lines(stretch).map(|line| line.text).filter(|row| !row.is_empty() && plaintext::is_row(row));
        let has = |state: bool| rows().any(|row| row.chars().any(|mark| plaintext::state(mark) == Some(state)));
        if has(true) && (has(false) || rows().count() > 1) && !stretch.contains('$') {
            found.push(start..words.start);
        }
        start = words.end;
    }
    found
}
