//! Pictures made with no display. `canvas`, `lettering` and `encode` know nothing of what is drawn.

pub(crate) mod battle;
mod canvas;
mod encode;
mod layout;
mod lettering;
pub(crate) mod life;
pub(crate) mod segregation;
