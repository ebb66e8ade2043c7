//! Errors and values on their way to Python.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// In an array of warriors' or groups' numbers, a square that has none. As an `int8` it is -1.
pub const NOBODY: u8 = u8::MAX;

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Results cross as the command line's JSON, so that the two cannot differ.
pub fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(value_error)
}

/// The memory of a NumPy array.
pub fn buffer(py: Python<'_>, bytes: impl IntoIterator<Item = u8>) -> Bound<'_, PyByteArray> {
    PyByteArray::new(py, &Vec::from_iter(bytes))
}
