//! Pattern files as people write them, as they get damaged, and as we write them.

mod pasted;
mod reading;
mod refusals;
mod typed;
mod writing;

use std::io::Write;

use corelife_life::{Pattern, format};

#[track_caller]
fn read(text: impl AsRef<[u8]>) -> Pattern {
    format::read(text.as_ref()).unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn listed(pattern: &Pattern) -> Vec<(i64, i64)> {
    pattern.cells.iter().collect()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, line: Option<usize>, cause: &str) {
    let error = format::read(bytes.as_ref()).unwrap_err();
    assert!(error.line() == line && error.message().contains(cause), "{error}, not {line:?}: {cause}");
    assert!(error.to_string().len() < 400 && !error.to_string().contains(char::is_control), "{error:?}");
}
