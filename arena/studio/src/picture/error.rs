//! Why there is no picture.

use corelife_life::LifeError;
use corelife_life::segregation::SettingsError;
use corelife_vm::SetupError;

use super::look::{Crop, MOST_PIXELS};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    #[error(transparent)]
    Battle(#[from] SetupError),
    #[error(transparent)]
    Life(#[from] LifeError),
    #[error(transparent)]
    Town(#[from] SettingsError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
    #[error("the battle ends at tick {end}, before tick {wanted}")]
    AfterTheEnd { end: u32, wanted: u32 },
    #[error("the crop must lie within the {} × {} squares from ({},{})", grid.width, grid.height, grid.left, grid.top)]
    CropOutside { grid: Crop },
    #[error(
        "at that scale the field is {width} × {height} pixels, and the limit is {MOST_PIXELS} a side; crop it, or lower the scale"
    )]
    TooManyPixels { width: u128, height: u128 },
    #[error("the picture is too large for a GIF")]
    TooLarge(#[from] std::num::TryFromIntError),
}

pub(super) type Result<T> = std::result::Result<T, PictureError>;
