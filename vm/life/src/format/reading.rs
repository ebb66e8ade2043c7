//! How a file is to be read, and what reading it gives.

use std::fmt;

use crate::Pattern;

/// How to read a file. Start from [`ReadOptions::default`] and change what you need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Passes over a rule that cannot be run, for a caller that will replace the rule.
    pub any_rule: bool,
    /// Passes over a grid that cannot be run, for a caller that will replace the space.
    pub any_grid: bool,
    /// About the most bytes that the nodes of a macrocell file may take. Other formats have a fixed limit.
    pub memory_limit: Option<usize>,
    /// Which pattern to read, from 0, of a text that has several.
    pub index: usize,
}

/// A file that has been read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What it holds.
    pub pattern: Pattern,
    /// Where that may not be all that was meant, each kind once.
    pub warnings: Vec<Warning>,
    /// Whether the text gives a rule. If not, the pattern has Conway's.
    pub names_rule: bool,
}

/// Something in a file that was left out or could be read in two ways. It prints as a sentence with no full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A rule such as LifeHistory has states that only mark cells.
    MarksDropped,
    /// An RLE has live cells that are not written `o`.
    OtherLiveLetters,
    /// A picture drawn with `#` has comments too, and starts with a row of nothing else.
    HashesReadAsCells,
    /// Some bytes are not valid text.
    NotUnicode,
    /// The text has this many patterns, and the first was read. [`ReadOptions::index`] chooses another.
    SeveralPatterns(usize),
    /// A LifeViewer script in the comments adds cells.
    ScriptAddsCells,
    /// An RLE has all its rows, but no `!`.
    NoEndMark,
    /// Numbers above a typed grid were taken for its size.
    SizeLine,
    /// Lines of two numbers were taken for coordinates, though each number is 0 or 1.
    BinaryCoordinates,
    /// Lines above or below a typed grid were taken for words.
    WordsLeftOut,
    /// An RLE was taken out of a script, which may have done more with it.
    ScriptNotRun,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SeveralPatterns(count) => return write!(f, "there are {count} patterns, and only the first is read"),
            Self::ScriptAddsCells => "a LifeViewer script in the comments adds cells, which are left out",
            Self::WordsLeftOut => "the lines of words round the grid are left out",
            Self::ScriptNotRun => "the RLE is read as it stands, and the script round it is not run",
            Self::NoEndMark => "there is no `!` at the end, so the last row may be cut short",
            Self::SizeLine => "the numbers above the grid are read as its size, and do not bound the run",
            Self::BinaryCoordinates => "the lines are read as coordinates, and not as rows of two cells",
            Self::MarksDropped => "the live states are run as a two-state rule, and the marks and history are dropped",
            Self::OtherLiveLetters => "letters other than `b` and `o` are read as live cells",
            Self::HashesReadAsCells => "the first row is only `#`, and is read as cells and not as a comment",
            Self::NotUnicode => "some text is not UTF-8, and is read as `\u{fffd}`; save the file as UTF-8",
        })
    }
}
