//! Why a file cannot be read or written.

use std::{fmt, io};

use super::{Format, MAX_BLOCKS, MAX_FILE_BYTES};
use crate::LifeError;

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
    #[error("it is an MCell file, with the rule `{0}`, and that format is not supported")]
    MCell(String),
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

    pub fn expected(wanted: &'static str, found: &[u8]) -> Self {
        Self::Expected { wanted, found: super::text::excerpt(found) }
    }
}
