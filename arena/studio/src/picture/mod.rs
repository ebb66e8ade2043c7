//! Pictures as the bytes of a PNG or GIF file. `canvas`, `lettering` and `encode` know nothing of what is drawn.

pub mod battle;
mod canvas;
mod encode;
mod error;
mod layout;
mod lettering;
pub mod life;
pub mod segregation;

pub use self::error::PictureError;
