//! What a file says besides its cells: rule, generation, name, author and comments.

use super::error::Cause;
use super::reading::{ReadOptions, Warning};
use super::rule::RuleText;
use super::states::States;
use super::text::{number, trim};
use crate::Pattern;

const MAX_COMMENTS: usize = 100_000;

/// What has been read of a file, apart from its cells.
pub(super) struct Metadata<'a> {
    pub options: &'a ReadOptions,
    pub pattern: Pattern,
    pub warnings: Vec<Warning>,
    pub states: States,
    pub names_rule: bool,
}

impl<'a> Metadata<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self { options, pattern: Pattern::default(), warnings: Vec::new(), states: States::Two, names_rule: false }
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Whether a cell is alive, under the file's rule. `found` is where the file gives its state.
    pub fn is_alive(&mut self, state: u32, found: &str) -> Result<bool, Cause> {
        if state > 1 && self.states != States::Ages {
            self.warn(Warning::MarksDropped);
        }
        self.states.is_alive(state, found)
    }

    pub fn set_rule(&mut self, text: &str) -> Result<(), Cause> {
        let RuleText { rule, states, space } = RuleText::parse(text);
        let refused = rule.err().filter(|_| !self.options.any_rule).or(space.err().filter(|_| !self.options.any_grid));
        self.pattern.rule = rule.unwrap_or_default();
        self.states = states;
        self.names_rule = true;
        self.pattern.space = space.ok().flatten().unwrap_or_default();
        refused.map_or(Ok(()), |why| Err(Cause::rule(text, why)))
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Cause> {
        self.pattern.generation =
            number(text).ok_or_else(|| Cause::expected("a generation from 0 to 2^128 - 1", text))?;
        Ok(())
    }

    /// Keeps a line of free text. The first `Name:` and `Author:` are those of the pattern.
    pub fn add_comment(&mut self, text: &str) -> Result<(), Cause> {
        let Pattern { name, author, comments, .. } = &mut self.pattern;
        if comments.len() == MAX_COMMENTS {
            return Err(Cause::Limit { what: "the number of comment lines", limit: MAX_COMMENTS as u64 });
        }
        let text = after_space(text).unwrap_or(text);
        match (text.strip_prefix("Name:"), text.strip_prefix("Author:")) {
            (Some(text), _) if name.is_none() => *name = Some(trim(text).into()),
            (_, Some(text)) if author.is_none() => *author = Some(trim(text).into()),
            _ => comments.push(text.into()),
        }
        Ok(())
    }

    /// Keeps a line that starts with `#`, whose next letter says what it is.
    pub fn add_tagged(&mut self, line: &str) -> Result<(), Cause> {
        let (tag, rest) = line.split_at_checked(2).unwrap_or_default();
        match (tag, after_space(rest)) {
            ("#N", Some(name)) if self.pattern.name.is_none() => self.pattern.name = Some(trim(name).into()),
            ("#O", Some(author)) if self.pattern.author.is_none() => self.pattern.author = Some(trim(author).into()),
            ("#C" | "#c" | "#D" | "#N" | "#O", text) if text.is_some() || rest.is_empty() => self.add_comment(rest)?,
            _ => self.add_comment(&line[1..])?,
        }
        Ok(())
    }

    /// As [`add_tagged`](Self::add_tagged), where `#R` or `#r` gives the rule.
    pub fn add_rule_or_tagged(&mut self, line: &str) -> Result<(), Cause> {
        match line.split_at_checked(2) {
            Some(("#R" | "#r", rest)) if after_space(rest).is_some() || is_rule_without_space(rest) => {
                self.set_rule(rest)
            }
            _ => self.add_tagged(line),
        }
    }
}

/// What follows one space of any kind.
fn after_space(text: &str) -> Option<&str> {
    text.strip_prefix(char::is_whitespace)
}

/// Tells `#R23/36` and `#RHighLife` from comments such as `#Rabbits`. A damaged rule counts, so that it is refused.
fn is_rule_without_space(text: &str) -> bool {
    let starts_with_counts =
        matches!(text.as_bytes(), [b'0'..=b'9' | b'/', ..] | [b'B' | b'S' | b'b' | b's', b'0'..=b'9' | b'/', ..]);
    starts_with_counts && text.contains('/') && !text.contains(' ')
        || text.len() > 1 && RuleText::parse(text).rule.is_ok()
}

/// The name, the author and the comments, with a prefix for each. A line break in one starts a new comment.
pub(super) fn written(pattern: &Pattern, [name, author, comment]: [&str; 3]) -> String {
    let names = pattern.name.iter().map(|text| (name, text));
    let authors = pattern.author.iter().map(|text| (author, text));
    let mut out = String::new();
    for (mut prefix, text) in names.chain(authors).chain(pattern.comments.iter().map(|text| (comment, text))) {
        for line in text.split(['\n', '\r']) {
            out += trim(&format!("{prefix}{line}"));
            out.push('\n');
            prefix = comment;
        }
    }
    out
}
