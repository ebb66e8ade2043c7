//! What a file says besides its cells: rule, generation, name, author and comments.

use super::error::Cause;
use super::text::{number, prose};
use crate::{Pattern, Space};

const MAX_COMMENTS: usize = 100_000;

pub(super) fn set_rule(pattern: &mut Pattern, text: &[u8]) -> Result<(), Cause> {
    let (rule, space) = super::rule::parse(text)?;
    (pattern.rule, pattern.space) = (rule, space.unwrap_or(Space::PLANE));
    Ok(())
}

pub(super) fn set_generation(pattern: &mut Pattern, text: &[u8]) -> Result<(), Cause> {
    pattern.generation = number(text).ok_or_else(|| Cause::expected("a generation from 0 to 2^128 - 1", text))?;
    Ok(())
}

/// Keeps a line of free text. The first `Name:` and `Author:` are those of the pattern.
pub(super) fn add_comment(pattern: &mut Pattern, text: &[u8]) -> Result<(), Cause> {
    if pattern.comments.len() == MAX_COMMENTS {
        return Err(Cause::Limit { what: "the number of comment lines", limit: MAX_COMMENTS as u64 });
    }
    let text = text.strip_prefix(b" ").unwrap_or(text);
    match (text.strip_prefix(b"Name:"), text.strip_prefix(b"Author:")) {
        (Some(name), _) if pattern.name.is_none() => pattern.name = Some(prose(name.trim_ascii())),
        (_, Some(author)) if pattern.author.is_none() => pattern.author = Some(prose(author.trim_ascii())),
        _ => pattern.comments.push(prose(text)),
    }
    Ok(())
}

/// Keeps a line that starts with `#`, whose next letter says what it is.
pub(super) fn add_tagged(pattern: &mut Pattern, line: &[u8]) -> Result<(), Cause> {
    match line {
        [_, b'N', b' ', name @ ..] if pattern.name.is_none() => pattern.name = Some(prose(name.trim_ascii())),
        [_, b'O', b' ', author @ ..] if pattern.author.is_none() => pattern.author = Some(prose(author.trim_ascii())),
        [_, b'C' | b'c' | b'D' | b'N' | b'O', text @ ..] if matches!(text, [] | [b' ', ..]) => {
            add_comment(pattern, text)?;
        }
        _ => add_comment(pattern, &line[1..])?,
    }
    Ok(())
}

/// The name, the author and the comments, with a prefix for each. A line break in one starts a new comment.
pub(super) fn written(pattern: &Pattern, [name, author, comment]: [&str; 3]) -> String {
    let names = pattern.name.iter().map(|text| (name, text));
    let authors = pattern.author.iter().map(|text| (author, text));
    let mut out = String::new();
    for (mut prefix, text) in names.chain(authors).chain(pattern.comments.iter().map(|text| (comment, text))) {
        for line in text.split(['\n', '\r']) {
            out += format!("{prefix}{line}").trim_end();
            out.push('\n');
            prefix = comment;
        }
    }
    out
}

/// The rule, with Golly's suffix for a torus.
pub(super) fn rule_text(pattern: &Pattern) -> String {
    match pattern.space {
        Space::PLANE => pattern.rule.to_string(),
        Space { width, height } => format!("{}:T{width},{height}", pattern.rule),
    }
}
