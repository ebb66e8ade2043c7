//! Pattern files: RLE, plaintext, Life 1.05 and 1.06, and macrocell, as Golly reads them.
//!
//! ```
//! use corelife_life::format::{self, Format};
//!
//! let glider = format::read(b"x = 3, y = 3\nbo$2bo$3o!")?;
//! let mut text = Vec::new();
//! format::write(&glider, Format::Life106, &mut text)?;
//! assert!(text.starts_with(b"#Life 1.06\n1 0\n2 1\n"));
//! # Ok::<(), format::FormatError>(())
//! ```

mod error;
mod grid;
mod kind;
mod lif;
mod limits;
mod macrocell;
mod metadata;
mod plaintext;
mod reading;
mod rle;
mod rows;
mod rule;
mod runs;
mod states;
mod text;

use std::io;

use self::error::Cause;
pub use self::error::FormatError;
pub use self::kind::Format;
pub use self::limits::MAX_FILE_BYTES;
use self::metadata::Metadata;
pub use self::reading::{ReadOptions, Reading, Warning};
pub use self::rule::parse_rule;
use self::text::{Line, lines};
use crate::{Cells, Pattern};

/// Reads a pattern, gzipped or not, telling its format by its content.
pub fn read(bytes: &[u8]) -> Result<Pattern, FormatError> {
    Ok(read_with(bytes, &ReadOptions::default())?.pattern)
}

/// As [`read()`], with options, and with warnings for whoever asked for the file.
pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Reading, FormatError> {
    let unpacked = text::unpack(bytes)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&unpacked);
    let mut metadata = Metadata::new(options);
    if is_malformed {
        metadata.warn(Warning::NotUnicode);
    }
    metadata.pattern.cells = read_cells(text::without_padding(&text), &mut metadata)?;
    Ok(Reading { pattern: metadata.pattern, warnings: metadata.warnings })
}

fn read_cells(text: &str, metadata: &mut Metadata) -> Result<Cells, FormatError> {
    let filled = || lines(text).filter(|line| !line.text.is_empty());
    let first = filled().next().ok_or(Cause::NoPattern)?;
    if first.after("[M2]").is_some() {
        return macrocell::read(text, metadata);
    }
    if first.after("#MCell").is_some() {
        let rule = filled().find_map(|line| line.after("#RULE")).unwrap_or_default();
        return Err(Cause::MCell(error::excerpt(rule)).into());
    }
    if first.after("#Life 1.0").is_some() {
        return lif::read(text, metadata);
    }
    let data = || filled().filter(|line| !line.is_comment());
    let Some(start) = data().next() else {
        // Every row of a picture may start with `#`.
        let cells = plaintext::read(text, metadata)?;
        return if cells.is_empty() { Err(Cause::NoPattern.into()) } else { Ok(cells) };
    };
    let has_run_marks = |line: Line| line.text.bytes().any(|byte| matches!(byte, b'$' | b'!'));
    // A row of only `.` and `o` could start either a picture or an RLE with no header.
    let is_picture = plaintext::is_row(start.text)
        && (start.text.bytes().any(|byte| matches!(byte, b'O' | b'*')) || !data().any(has_run_marks));
    let has_block = || filled().take_while(|line| line.number < start.number).any(lif::starts_block);
    if text::pair(start.text).is_some() || is_picture && has_block() {
        lif::read(text, metadata)
    } else if is_picture {
        plaintext::read(text, metadata)
    } else {
        rle::read(text, metadata)
    }
}

/// Writes a pattern. If it is refused, nothing is written.
///
/// A format may leave out the position or the generation. A rule or a grid that it cannot hold is refused, since the
/// pattern would then run differently.
pub fn write(pattern: &Pattern, format: Format, out: &mut dyn io::Write) -> Result<(), FormatError> {
    if pattern.space.width.max(pattern.space.height) > grid::MAX_SIDE {
        return Err(Cause::Limit { what: "a side of the grid", limit: grid::MAX_SIDE.into() }.into());
    }
    let text = match format {
        Format::Rle => rle::write(pattern),
        Format::Cells => plaintext::write(pattern),
        Format::Life106 => lif::write(pattern),
        Format::Macrocell => macrocell::write(pattern),
    }?;
    if text.len() > MAX_FILE_BYTES {
        return Err(Cause::OutputTooLarge.into());
    }
    Ok(out.write_all(text.as_bytes()).map_err(Cause::Io)?)
}
