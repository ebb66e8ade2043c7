//! The files that `--png` and `--gif` name.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::{files, terminal};

/// Refuses what is surely a slip: `battle --png a.cl b.cl` would draw over a warrior.
pub(crate) fn picture_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if files::is_dash(&path) {
            Err("a picture needs a file, since results go to standard output")
        } else if files::has_ending(&path, "cl") {
            Err("that is a warrior's file; give a name for the picture")
        } else {
            Ok(path)
        }
    })
}

/// Writes the picture that `draw` makes, and shows that it is being drawn.
pub(crate) fn draw_into(mut output: files::Output, draw: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    let doing = format!("Drawing {}", files::shown(output.path()));
    output.write_with(|out| Ok(out.write_all(&terminal::while_waiting(doing, draw)?)?))
}
