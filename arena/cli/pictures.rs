//! The files that `--png` and `--gif` name.

use std::path::{Path, PathBuf};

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

/// Warns of a name whose ending promises another format. `format` is `png` or `gif`.
pub(crate) fn check_ending(path: &Path, format: &str) {
    if path.extension().is_some() && !files::has_ending(path, format) {
        let name = files::shown(path);
        let capitals = format.to_uppercase();
        terminal::note(format_args!("warning: {name} will be a {capitals}, though its name does not end in .{format}"));
    }
}

/// Writes the picture that `draw` makes to a file that the user named. `format` is `png` or `gif`.
pub(crate) fn write(path: &Path, format: &str, draw: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    draw_into(files::Writer::new("picture").named(path, format)?, draw)
}

/// Writes the picture that `draw` makes, and shows that it is being drawn.
pub(crate) fn draw_into(mut output: files::Output, draw: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    let doing = format!("Drawing {}", files::shown(output.path()));
    output.write_with(|out| Ok(out.write_all(&terminal::while_waiting(doing, draw)?)?))
}
