//! A pattern: live cells, with the rule and the space that they live in.

use crate::{Cells, LifeError, Rule, Space};

/// What a pattern file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The live cells. X grows east and Y grows south.
    pub cells: Cells,
    /// The rule that they live by.
    pub rule: Rule,
    /// Where they live.
    pub space: Space,
    /// The generation that they are at.
    pub generation: u128,
    /// What it is called.
    pub name: Option<String>,
    /// Who found it.
    pub author: Option<String>,
    /// Lines of free text.
    pub comments: Vec<String>,
}

impl Pattern {
    /// These cells at generation 0 of Conway's Life, on the plane.
    pub fn new(cells: Cells) -> Self {
        Self { cells, ..Self::default() }
    }

    /// The rule with Golly's suffix for the space, as in `B3/S23:T80,48`. Files hold this, and
    /// [`parse_rule`](crate::format::parse_rule) reads it.
    pub fn rule_text(&self) -> String {
        format!("{}{}", self.rule, self.space.suffix())
    }

    /// Refuses cells that span more than the space does. Only on a plain torus may they lie past an edge, and wrap.
    pub fn check_fit(&self) -> Result<(), LifeError> {
        let Some(bounds) = self.cells.bounds() else { return Ok(()) };
        let width = bounds.width();
        let height = bounds.height();
        let space = self.space;
        let exceeds = |length: u64, side: u32| side != 0 && length > side.into();
        if exceeds(width, space.width) || exceeds(height, space.height) {
            return Err(LifeError::LargerThanTorus { width, height, space });
        }
        let is_inside = space.contains(bounds.left, bounds.top) && space.contains(bounds.right, bounds.bottom);
        if is_inside || space.is_plain_torus() { Ok(()) } else { Err(LifeError::PastTheEdge { space }) }
    }
}
