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
mod lif;
mod macrocell;
mod notes;
mod plaintext;
mod rle;
mod rows;
mod rule;
mod runs;
mod text;

use std::{fmt, io};

use self::error::Cause;
pub use self::error::FormatError;
pub use self::rule::parse_rule;
use self::text::{Line, lines};
use crate::Pattern;

/// The most bytes in a file that is read or written, and in what a gzipped one unpacks to.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The most 8 × 8 blocks with a live cell in a file that spells every one out.
const MAX_BLOCKS: usize = 1 << 22;

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's `#CXRLE` line. It holds everything.
    Rle,
    /// Plaintext: a picture in `.` and `O`. It holds only B3/S23 on the plane, and no position or generation.
    Cells,
    /// A list of coordinates. It holds no generation.
    Life106,
    /// Golly's quadtree, for huge regular patterns. It holds everything.
    Macrocell,
}

impl Format {
    /// Every format that can be written.
    pub const ALL: &'static [Self] = &[Self::Rle, Self::Cells, Self::Life106, Self::Macrocell];

    /// What the names of its files end in, after the dot. The usual ending is the first.
    pub const fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Rle => &["rle"],
            Self::Cells => &["cells"],
            Self::Life106 => &["lif", "life"],
            Self::Macrocell => &["mc"],
        }
    }

    /// The format that has this ending, in any letter case.
    pub fn from_ending(ending: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.endings().iter().any(|own| own.eq_ignore_ascii_case(ending)))
    }

    /// Whether [`write()`] keeps where the cells are. If not, their top left becomes (0,0).
    pub const fn keeps_position(self) -> bool {
        match self {
            Self::Rle | Self::Life106 | Self::Macrocell => true,
            Self::Cells => false,
        }
    }

    /// Whether [`write()`] keeps the generation. If not, it becomes 0.
    pub const fn keeps_generation(self) -> bool {
        match self {
            Self::Rle | Self::Macrocell => true,
            Self::Cells | Self::Life106 => false,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "RLE",
            Self::Cells => "plaintext",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
        })
    }
}

/// Reads a pattern, gzipped or not, telling its format by its content.
pub fn read(bytes: &[u8]) -> Result<Pattern, FormatError> {
    let text = &*text::decode(bytes)?;
    let filled = || lines(text).filter(|line| !line.text.is_empty());
    let first = filled().next().ok_or(Cause::NoPattern)?;
    if first.after("[M2]").is_some() {
        return macrocell::read(text);
    }
    if first.after("#MCell").is_some() {
        let rule = filled().find_map(|line| line.after("#RULE")).unwrap_or_default();
        return Err(Cause::MCell(text::excerpt(rule)).into());
    }
    if first.after("#Life 1.0").is_some() {
        return lif::read(text);
    }
    let data = || filled().filter(|line| !matches!(line.text[0], b'#' | b'!'));
    let start = data().next().ok_or(Cause::NoPattern)?;
    let has_run_marks = |line: Line| line.text.iter().any(|byte| b"$!".contains(byte));
    // A row of only `.` and `o` could start either a picture or an RLE with no header.
    let is_picture = plaintext::is_row(start.text)
        && (start.text.iter().any(|byte| b"O*".contains(byte)) || !data().any(has_run_marks));
    let has_block = || filled().take_while(|line| line.number < start.number).any(|line| line.after("#P").is_some());
    if text::pair(start.text).is_some() || is_picture && has_block() {
        lif::read(text)
    } else if is_picture {
        plaintext::read(text)
    } else {
        rle::read(text)
    }
}

/// Writes a pattern. If it is refused, nothing is written.
///
/// A format may leave out the position or the generation. A rule or a torus that it cannot hold is refused, since the
/// pattern would then run differently.
pub fn write(pattern: &Pattern, format: Format, out: &mut dyn io::Write) -> Result<(), FormatError> {
    if pattern.space.width.max(pattern.space.height) > rule::MAX_SIDE {
        return Err(Cause::Limit { what: "a side of the torus", limit: rule::MAX_SIDE.into() }.into());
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
