//! The `corelife` command, which the wheel installs. No other module knows the command line's crate.

use std::ffi::OsString;

use pyo3::prelude::*;

/// What a Rust program ends with after a panic.
const PANIC_EXIT_CODE: u8 = 101;

#[pyfunction]
pub fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| std::panic::catch_unwind(|| corelife::run_with_arguments(arguments)).unwrap_or(PANIC_EXIT_CODE))
}
