//! The squares of a field or a town that a picture shows, and their pixels.

use corelife_vm::{Point, Size};

use super::canvas::{Canvas, Pixels};
use super::error::{PictureError, Result};
use super::look::{Crop, Look};
use crate::view::palette::Rgb;

/// Unless a scale is given, squares are as large as lets the longer side stay within this many pixels.
const USUAL_PIXELS: i32 = 720;
const LARGEST_USUAL_SQUARE: i32 = 24;
/// Smaller squares have no room for shapes.
const SMALLEST_SHAPE: i32 = 4;

pub(super) struct Viewport {
    grid: Size,
    top_left: Point,
    shown: Size,
    /// The pixels to a square's side.
    pub side: i32,
}

impl Viewport {
    /// On a torus, a crop may cross the edges.
    pub fn new(grid: Size, is_torus: bool, look: &Look) -> Result<Self> {
        let whole = Crop { left: 0, top: 0, width: grid.width.into(), height: grid.height.into() };
        let crop = look.crop.unwrap_or(whole);
        let fits = |first: i64, length: u64, side: u64| {
            (1..=side).contains(&length) && (is_torus || (0..=(side - length) as i64).contains(&first))
        };
        if !fits(crop.left, crop.width, whole.width) || !fits(crop.top, crop.height, whole.height) {
            return Err(PictureError::CropOutside { grid: whole });
        }
        let shown = Size::new(crop.width as u16, crop.height as u16);
        let usual = (USUAL_PIXELS / i32::from(shown.width.max(shown.height))).clamp(1, LARGEST_USUAL_SQUARE);
        let side = look.checked_scale([crop.width, crop.height])?.unwrap_or(usual);
        Ok(Self { grid, top_left: grid.fold(crop.left, crop.top), shown, side })
    }

    pub fn has_shapes(&self) -> bool {
        self.side >= SMALLEST_SHAPE
    }

    pub fn canvas(&self, ground: Rgb) -> Canvas {
        Canvas::new(self.pixels(Point::new(self.shown.width, self.shown.height)), ground)
    }

    /// Each square that is shown, and its top left pixel.
    pub fn squares(&self) -> impl Iterator<Item = (Point, Pixels)> {
        let Point { x, y } = self.top_left;
        let square = move |offset: Point| self.grid.fold((x + offset.x).into(), (y + offset.y).into());
        self.shown.points().map(move |offset| (square(offset), self.pixels(offset)))
    }

    /// A square's top left pixel, if it is shown.
    pub fn corner_of(&self, at: Point) -> Option<Pixels> {
        let Point { x, y } = self.top_left;
        let offset = self.grid.fold(i64::from(at.x) - i64::from(x), i64::from(at.y) - i64::from(y));
        (offset.x < self.shown.width && offset.y < self.shown.height).then(|| self.pixels(offset))
    }

    /// Words for the crop, if there is one.
    pub fn caption(&self) -> Option<String> {
        let is_whole = self.shown == self.grid && self.top_left == Point::default();
        (!is_whole).then(|| format!("Showing {} × {} from {}", self.shown.width, self.shown.height, self.top_left))
    }

    fn pixels(&self, squares: Point) -> Pixels {
        [squares.x, squares.y].map(|n| i32::from(n) * self.side)
    }
}
