//! How a grid is shown, in the window and in pictures alike. Plain state.

pub mod axis;
pub mod camera;
pub mod pacer;
pub mod palette;
pub mod series;
pub mod sprite;
