//! Conway's Life and its relatives, for CoreLife.

mod bit_grid;
mod coloured;
mod kernel;

pub use coloured::{Colour, ColouredLife};
