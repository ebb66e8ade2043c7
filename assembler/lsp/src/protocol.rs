//! The parts of the protocol's messages that the server reads. Fields that it has no use for are passed over.

use lsp_server::{ErrorCode, ResponseError};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Both count from 0, and `character` counts UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Deserialize)]
pub(crate) struct ContentChange {
    /// Absent if `text` is the whole document.
    pub range: Option<Range>,
    pub text: String,
}

pub(crate) type Answer = Result<Value, ResponseError>;

pub(crate) fn failure(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

/// The parameter at a path such as `/textDocument/uri`. Ask for an `Option` if it may be missing.
pub(crate) fn parameter<T: DeserializeOwned>(parameters: &Value, path: &str) -> Result<T, ResponseError> {
    T::deserialize(parameters.pointer(path).unwrap_or(&Value::Null))
        .map_err(|error| failure(ErrorCode::InvalidParams, format!("params{path}: {error}")))
}
