//! How a picture looks.

use std::num::NonZeroU16;

use corelife_studio::picture::{self, Crop};
use pyo3::prelude::*;

/// The attributes of the Python class of this name.
#[derive(FromPyObject)]
pub struct Look {
    crop: Option<(i64, i64, u64, u64)>,
    scale: Option<NonZeroU16>,
    light: bool,
    field_only: bool,
}

impl From<Look> for picture::Look {
    fn from(Look { crop, scale, light, field_only }: Look) -> Self {
        let crop = crop.map(|(left, top, width, height)| Crop { left, top, width, height });
        Self { crop, scale, light, field_only }
    }
}
