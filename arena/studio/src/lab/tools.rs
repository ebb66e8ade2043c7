//! The ways in which a person changes the cells.

use std::collections::HashSet;

use super::geometry::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Erase,
    Select,
    Pan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    LeftToRight,
    TopToBottom,
}

/// What the mouse has drawn since its button went down. It becomes one edit.
pub struct Stroke {
    pub alive: bool,
    pub squares: HashSet<Square>,
    pub(super) last: Square,
}
