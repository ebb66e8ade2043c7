//! Why a file cannot be read or written.

use std::{fmt, io};

use super::kind::Format;
use super::limits::{MAX_BLOCKS, MAX_FILE_BYTES};
use crate::LifeError;

const EXCERPT_CHARACTERS: usize = 60;

/// Why a pattern file or a rule cannot be read or written. It prints as the line, if there is one, and the cause.
#[derive(Debug)]
pub struct FormatError {
    line: Option<usize>,
    cause: Cause,
}

impl FormatError {
    /// The line at fault, counting from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, in words.
    pub fn message(&self) -> String {
        self.cause.to_string()
    }

    /// Whether reading stopped at [`ReadOptions::memory_limit`](super::ReadOptions::memory_limit).
    pub fn is_out_of_memory(&self) -> bool {
        matches!(self.cause, Cause::OutOfMemory { .. })
    }

    /// Whether the text is not what its reader expects, so that a pattern may still lie somewhere inside it.
    pub(super) fn is_stray_text(&self) -> bool {
        matches!(self.cause, Cause::NoPattern | Cause::UnknownFormat(_) | Cause::Expected { .. } | Cause::State { .. })
    }

    /// The same error, in a text that has so many more lines above. With `None`, the line is not known.
    pub(super) fn below(self, lines: Option<usize>) -> Self {
        Self { line: self.line.zip(lines).map(|(line, above)| line + above), ..self }
    }

    /// The writer's own error, if that is what went wrong.
    pub fn io_error(&self) -> Option<&io::Error> {
        if let Cause::Io(error) = &self.cause { Some(error) } else { None }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for FormatError {}

impl From<Cause> for FormatError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

/// Text from a file is always an excerpt, so it is short and safe to print.
#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("there is no pattern in it")]
    NoPattern,
    #[error("it is not RLE, or any other pattern format that is read: it has `{0}`")]
    UnknownFormat(String),
    #[error("it is a zip archive; unpack it and open a pattern from inside")]
    Zip,
    #[error(
        "it is an MCell file of the game `{0}`; only Life, and two-state Generations and Larger than Life, are run"
    )]
    MCellGame(String),
    #[error("`{text}` could be {one}, or {other}; {cure}")]
    Ambiguous { text: String, one: String, other: String, cure: String },
    #[error("it holds only {0} pattern{s}", s = if *.0 == 1 { "" } else { "s" })]
    NoSuchPattern(usize),
    #[error("its gzip data is damaged: {0}")]
    Gzip(io::Error),
    #[error("its text is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    #[error("the file would be larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    OutputTooLarge,
    #[error("the rule `{rule}` is not supported: {why}")]
    Rule { rule: String, why: &'static str },
    #[error("expected {wanted}, but found `{found}`")]
    Expected { wanted: &'static str, found: String },
    #[error("found `{found}`, but state {state} {why}")]
    State { state: u32, why: &'static str, found: String },
    #[error("`{0}` could be cells or a comment, and there is no other live cell; draw live cells with `O` or `*`")]
    CellsOrComment(String),
    #[error("its {nodes} nodes need {} MiB, more than the memory limit of {} MiB", bytes.div_ceil(1 << 20), limit >> 20)]
    OutOfMemory { nodes: usize, bytes: usize, limit: usize },
    #[error("{0}")]
    Damaged(String),
    #[error("{what} is past the limit of {limit}")]
    Limit { what: &'static str, limit: u64 },
    #[error("its live cells take more than the limit of {MAX_BLOCKS} blocks of 8 × 8; only macrocell holds more")]
    TooManyBlocks,
    #[error("{format} cannot hold {what}; write {instead} instead")]
    CannotHold { format: Format, what: String, instead: &'static str },
    #[error(transparent)]
    Life(#[from] LifeError),
    #[error(transparent)]
    Io(io::Error),
}

impl Cause {
    pub fn at(self, line: usize) -> FormatError {
        FormatError { line: Some(line), cause: self }
    }

    pub fn expected(wanted: &'static str, found: &str) -> Self {
        Self::Expected { wanted, found: excerpt(found) }
    }

    pub fn ambiguous(text: &str, one: &str, other: &str, cure: &str) -> Self {
        Self::Ambiguous { text: excerpt(text), one: one.into(), other: other.into(), cure: cure.into() }
    }

    pub fn rule(text: &str, why: &'static str) -> Self {
        Self::Rule { rule: excerpt(text.trim()), why }
    }

    pub fn state(state: u32, why: &'static str, found: &str) -> Self {
        Self::State { state, why, found: excerpt(found.split(['\n', '\r']).next().unwrap_or(found)) }
    }
}

/// The start of some text, for a message.
pub(super) fn excerpt(text: &str) -> String {
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == EXCERPT_CHARACTERS => return shown + "…",
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}
