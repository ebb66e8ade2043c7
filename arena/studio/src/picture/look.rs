//! What a user may choose about any picture.

use std::num::NonZeroU16;

use super::error::{PictureError, Result};
use super::theme::{DARK, LIGHT, Theme};

/// The most pixels to a side of the drawn field.
pub(super) const MOST_PIXELS: u64 = 4096;

#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// The squares to draw, if not all.
    pub crop: Option<Crop>,
    /// The pixels to a square's side. By default, as many as fit a screen.
    pub scale: Option<NonZeroU16>,
    /// Dark on white, for print.
    pub light: bool,
    /// No margin, panel or caption.
    pub field_only: bool,
}

/// A rectangle of squares.
#[derive(Clone, Copy, Debug)]
pub struct Crop {
    pub left: i64,
    pub top: i64,
    pub width: u64,
    pub height: u64,
}

impl Look {
    pub(super) fn theme(&self) -> &'static Theme {
        if self.light { &LIGHT } else { &DARK }
    }

    /// The scale that was asked for, unless so many columns and rows would then be too large a picture.
    pub(super) fn checked_scale(&self, squares: [u64; 2]) -> Result<Option<i32>> {
        let Some(scale) = self.scale else { return Ok(None) };
        let [width, height] = squares.map(|squares| u128::from(squares) * u128::from(scale.get()));
        if width.max(height) > MOST_PIXELS.into() {
            return Err(PictureError::TooManyPixels { width, height });
        }
        Ok(Some(scale.get().into()))
    }
}
