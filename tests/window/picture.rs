//! A screenshot, and ways to find things in it.

pub type Rgb = [u8; 3];

pub struct Picture {
    width: usize,
    pixels: Vec<Rgb>,
}

/// A rectangle of pixels, as X and Y of its top left and of the pixel past its bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: [usize; 2],
    pub max: [usize; 2],
}

impl Bounds {
    /// The pixel at these fractions of the way across and down.
    pub fn at(self, fractions: [f64; 2]) -> [usize; 2] {
        [0, 1].map(|axis| self.min[axis] + (fractions[axis] * (self.max[axis] - self.min[axis]) as f64) as usize)
    }
}

impl Picture {
    pub fn new(width: usize, rgb: &[u8]) -> Self {
        Self { width, pixels: rgb.as_chunks().0.to_vec() }
    }

    pub fn pixel(&self, [x, y]: [usize; 2]) -> Rgb {
        self.pixels[y * self.width + x]
    }

    pub fn is_black(&self) -> bool {
        self.pixels.iter().all(|&pixel| pixel == [0; 3])
    }

    /// The smallest rectangle round every patch of this colour. Stray pixels at the edges of text do not count.
    pub fn bounds_of(&self, colour: Rgb) -> Option<Bounds> {
        const RUN: usize = 8;
        let mut bounds = None;
        for (y, row) in self.pixels.chunks(self.width).enumerate() {
            let is_run = |run: &[Rgb]| run[0] == colour && run == [colour; RUN];
            if let (Some(left), Some(last)) = (row.windows(RUN).position(is_run), row.windows(RUN).rposition(is_run)) {
                let Bounds { min, max } = bounds.get_or_insert(Bounds { min: [left, y], max: [0; 2] });
                min[0] = left.min(min[0]);
                *max = [max[0].max(last + RUN), y + 1];
            }
        }
        bounds
    }
}
