//! Text that people read and type: safe names, counts, lists and hints.
//!
//! This crate serves CoreLife's own crates, and its items may change in any release.

pub mod numbers;

use std::cmp::Reverse;
use std::path::Path;

/// No name that [`closest`] could suggest is longer.
const LONGEST_SLIP: usize = 40;

/// Above any path that people use, and below a file's text given as an argument by mistake.
const LONGEST_SHOWN_PATH: usize = 1024;

/// A path as it can be shown in a message.
pub fn shown(path: &Path) -> String {
    shortened(&printable(&path.to_string_lossy()), LONGEST_SHOWN_PATH)
}

/// Text from a file with all that could steer a terminal replaced: control characters and direction overrides.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

/// A character that cannot command a terminal, break a line or reverse its direction.
pub fn printable_char(c: char) -> char {
    match c {
        _ if is_space(c) => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// White space, and the invisible characters that come with text pasted from a web page.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// The candidate that `word` is most likely a slip for. Of equals, the first that begins most like it.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST_SLIP {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let tolerance = (word.len() / 3).clamp(1, 3);
    let same_start =
        |other: &str| word.bytes().zip(other.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .take(1000)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, candidate)| distance <= tolerance && distance < word.len().max(candidate.len()))
        .min_by_key(|&(distance, candidate)| (distance, Reverse(same_start(candidate))))
        .map(|(_, candidate)| candidate)
}

/// At most `limit` characters, the last an ellipsis if any were cut.
pub fn shortened(text: &str, limit: usize) -> String {
    if text.chars().count() <= limit { text.to_owned() } else { text.chars().take(limit - 1).chain(['…']).collect() }
}

/// `1 thread`, `2 threads`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// A fraction as a percentage, to one decimal place.
pub fn percent(fraction: f64) -> String {
    format!("{:.1}%", fraction * 100.0)
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The names in order, with ` #2`, ` #3` and so on added to repeats.
pub fn distinct_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut taken = std::collections::HashSet::new();
    let mut numbers = std::collections::HashMap::new();
    let mut distinct = |name: &'a str| {
        let mut candidate = name.to_owned();
        let number = numbers.entry(name).or_insert(1);
        while !taken.insert(candidate.clone()) {
            *number += 1;
            candidate = format!("{name} #{number}");
        }
        candidate
    };
    names.into_iter().map(&mut distinct).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_overrides_are_replaced() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}é\tb"), "a\u{fffd}[2J\u{fffd}\u{fffd}é b");
    }

    #[test]
    fn a_numbered_name_never_collides_with_a_real_one() {
        assert_eq!(distinct_names(["a", "a #2", "a", "b"]), ["a", "a #2", "a #3", "b"]);
    }
}
