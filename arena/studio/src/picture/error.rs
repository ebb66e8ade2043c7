//! Why there is no picture.

use corelife_life::LifeError;
use corelife_life::segregation::SettingsError;
use corelife_vm::SetupError;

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
    #[error("the picture is too large for a GIF")]
    TooLarge(#[from] std::num::TryFromIntError),
}

pub(super) type Result<T> = std::result::Result<T, PictureError>;
