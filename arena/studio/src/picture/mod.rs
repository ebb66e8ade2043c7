//! Pictures as the bytes of a PNG or GIF file. `canvas`, `lettering` and `encode` know nothing of what is drawn.

pub mod battle;
mod canvas;
mod chart;
mod encode;
mod error;
mod layout;
mod lettering;
pub mod life;
mod look;
pub mod segregation;
mod theme;
mod viewport;

pub use self::error::PictureError;
pub use self::look::{Crop, Look};
