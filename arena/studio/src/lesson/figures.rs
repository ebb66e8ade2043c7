//! How good a pass is.

use std::fmt;

use corelife_text::counted;
use corelife_text::numbers::count;
use serde::{Deserialize, Serialize};

/// A pass has `ticks` or else `score`, by the kind of its lesson.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    /// Those that are not blank.
    pub cells: u32,
    /// How long the slowest battle took to meet the goal.
    pub ticks: Option<u32>,
    /// Out of 300, rounded down.
    pub score: Option<u32>,
}

impl Figures {
    /// The better of each figure, which may come from different answers.
    pub fn best_with(self, other: Self) -> Self {
        Self {
            cells: self.cells.min(other.cells),
            ticks: self.ticks.into_iter().chain(other.ticks).min(),
            score: self.score.max(other.score),
        }
    }

    /// Whether no figure is worse than that of `par`.
    pub fn meets(self, par: Self) -> bool {
        self.best_with(par) == self
    }

    /// Reads what [`fmt::Display`] writes.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (cells, rest) = text.split_once(',')?;
        let words = Vec::from_iter(cells.split_whitespace().chain(rest.split_whitespace()));
        let number = |word| count(word)?.try_into().ok();
        let (cells, ticks, score) = match words[..] {
            [cells, "cell" | "cells", ticks, "tick" | "ticks"] => (cells, Some(number(ticks)?), None),
            [cells, "cell" | "cells", "score", score] => (cells, None, Some(number(score)?)),
            _ => return None,
        };
        Some(Self { cells: number(cells)?, ticks, score })
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.cells, "cell"))?;
        self.ticks.map_or(Ok(()), |ticks| write!(f, ", {}", counted(ticks, "tick")))?;
        self.score.map_or(Ok(()), |score| write!(f, ", score {score}"))
    }
}
