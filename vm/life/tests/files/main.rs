//! Pattern files as people write them, as they get damaged, and as we write them.

mod reading;
mod refusals;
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
