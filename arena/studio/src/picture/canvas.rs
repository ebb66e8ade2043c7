//! A grid of pixels to draw on. Whatever falls outside it is clipped.

use crate::view::palette::Rgb;
use crate::view::sprite::Sprite;

/// X and Y in pixels, from the top left.
pub(super) type Pixels = [i32; 2];

#[derive(Clone)]
pub(super) struct Canvas {
    size: Pixels,
    pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new(size: Pixels, colour: Rgb) -> Self {
        Self { size, pixels: vec![colour; (size[0] * size[1]) as usize] }
    }

    pub fn size(&self) -> Pixels {
        self.size
    }

    /// Every pixel, in reading order.
    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    pub fn fill(&mut self, corner: Pixels, size: Pixels, colour: Rgb) {
        let [columns, rows] = [0, 1].map(|axis| {
            let clip = |edge: i32| edge.clamp(0, self.size[axis]) as usize;
            clip(corner[axis])..clip(corner[axis] + size[axis].max(0))
        });
        for y in rows {
            self.pixels[y * self.size[0] as usize..][columns.clone()].fill(colour);
        }
    }

    /// Covers a fraction of one pixel with a colour.
    pub fn blend(&mut self, [x, y]: Pixels, colour: Rgb, coverage: f32) {
        if x >= 0 && y >= 0 && x < self.size[0] && y < self.size[1] {
            let pixel = &mut self.pixels[(y * self.size[0] + x) as usize];
            *pixel = pixel.towards(colour, (coverage.min(1.0) * 100.0 + 0.5) as u16);
        }
    }

    /// Stamps a shape on the middle of the square of `side` pixels at `corner`.
    pub fn stamp(&mut self, stamp: &Stamp, corner: Pixels, side: i32, colour: Rgb) {
        let margin = (side - stamp.side).div_euclid(2);
        for &([x, y], coverage) in &stamp.covered {
            self.blend([corner[0] + margin + x, corner[1] + margin + y], colour, coverage);
        }
    }

    /// Copies another canvas, which must fit, onto this one.
    pub fn paste(&mut self, other: &Self, [left, top]: Pixels) {
        for (y, row) in (top..).zip(other.pixels.chunks(other.size[0] as usize)) {
            self.pixels[(y * self.size[0] + left) as usize..][..row.len()].copy_from_slice(row);
        }
    }
}

/// A sprite at one size.
pub(super) struct Stamp {
    side: i32,
    covered: Vec<(Pixels, f32)>,
}

impl Stamp {
    pub fn new(sprite: Sprite, side: i32) -> Self {
        let middle = (side - 1) as f32 / 2.0;
        let pixels = (0..side * side).map(|index| [index % side, index / side]);
        let covered = pixels.map(|at| (at, sprite.coverage(at.map(|n| n as f32 - middle), side as f32)));
        Self { side, covered: covered.filter(|&(_, coverage)| coverage > 0.0).collect() }
    }
}
