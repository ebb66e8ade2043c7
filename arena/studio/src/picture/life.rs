//! A Life pattern as a picture, and a run as an animation.

use corelife_life::{Bounds, Options, Pattern, Universe, census};

use super::canvas::{Canvas, Pixels};
use super::encode;
use super::error::{PictureError, Result};
use super::lettering::Style;
use super::look::{Crop, Look};

const PNG_SIDE: u64 = 1024;
const GIF_SIDE: u64 = 640;
const LARGEST_CELL: u64 = 24;
/// Smaller cells have no gap between them.
const SMALLEST_SPACED_CELL: i32 = 5;
const MOST_STEPS: u128 = 200;
const MARGIN: i32 = 16;
const CAPTION_HEIGHT: i32 = 46;
const NARROWEST: i32 = 340;

/// Unless it is cropped, spaceships that have left the rest behind are out of view, here and in [`gif()`].
pub fn png(pattern: &Pattern, look: &Look) -> Result<Vec<u8>> {
    let reach = look.crop.is_none().then(|| census::frame(pattern)).flatten();
    encode::png(&View::new(pattern, reach, PNG_SIDE, look)?.draw(pattern))
}

/// Refuses a look that cannot suit this pattern's grid, whatever becomes of its cells.
pub fn check(pattern: &Pattern, look: &Look) -> Result<()> {
    View::new(pattern, None, PNG_SIDE, look).map(drop)
}

pub fn gif(start: &Pattern, options: &Options, generations: u128, look: &Look) -> Result<Vec<u8>> {
    // Running twice finds a view that holds every frame, without keeping them all.
    let mut reach = None;
    if look.crop.is_none() {
        for frame in frames(start, options, generations)? {
            reach = reach.into_iter().chain(census::frame(&frame?)).reduce(Bounds::union);
        }
    }
    let view = View::new(start, reach, GIF_SIDE, look)?;
    let hundredths = if generations <= 30 { 20 } else { 5 };
    let mut gif = encode::Gif::start(view.draw(&Universe::new(start, options)?.pattern()?), hundredths)?;
    for frame in frames(start, options, generations)?.skip(1) {
        gif.add(view.draw(&frame?), hundredths)?;
    }
    gif.finish()
}

/// The first generation, the last, and others evenly between.
fn frames(start: &Pattern, options: &Options, generations: u128) -> Result<impl Iterator<Item = Result<Pattern>>> {
    let mut universe = Universe::new(start, options)?;
    // An odd stride keeps blinkers blinking.
    let stride = generations.div_ceil(MOST_STEPS) | 1;
    let steps = (0..generations.div_ceil(stride)).map(move |step| stride.min(generations - step * stride));
    Ok(std::iter::once(0).chain(steps).map(move |step| {
        universe.advance(step)?;
        Ok(universe.pattern()?)
    }))
}

/// All of a bounded side, and on an unbounded one as far as `reach` with a border.
fn window_round(pattern: &Pattern, reach: Bounds) -> Bounds {
    let Bounds { left: least, right: most, .. } = Bounds::EVERYWHERE;
    let span = |first: i64, side: u32, min: i64, max: i64| match side {
        0 => ((min - 2).max(least), (max + 2).min(most)),
        _ => (first, first + i64::from(side) - 1),
    };
    let space = pattern.space;
    let corner = space.top_left();
    let (left, right) = span(corner.0, space.width, reach.left, reach.right);
    let (top, bottom) = span(corner.1, space.height, reach.top, reach.bottom);
    Bounds { left, top, right, bottom }
}

fn window_of_crop(pattern: &Pattern, crop: Crop) -> Result<Bounds> {
    let grid = window_round(pattern, Bounds::EVERYWHERE);
    let last = |first: i64, length: u64| first.checked_add_unsigned(length.checked_sub(1)?);
    let far_corner = last(crop.left, crop.width).zip(last(crop.top, crop.height));
    let window = far_corner.map(|(right, bottom)| Bounds { left: crop.left, top: crop.top, right, bottom });
    window.filter(|window| window.union(grid) == grid).ok_or(PictureError::CropOutside {
        grid: Crop { left: grid.left, top: grid.top, width: grid.width(), height: grid.height() },
    })
}

/// Which cells are shown, and how large.
struct View<'a> {
    look: &'a Look,
    window: Bounds,
    /// A square of the picture stands for 2^`scale` cells a side.
    scale: u32,
    /// The pixels to a square's side.
    side: i32,
    squares: Pixels,
}

impl<'a> View<'a> {
    /// Unless the look says otherwise, it shows `reach`, in at most so many pixels a side.
    fn new(pattern: &Pattern, reach: Option<Bounds>, pixels: u64, look: &'a Look) -> Result<Self> {
        let window = match look.crop {
            Some(crop) => window_of_crop(pattern, crop)?,
            None => window_round(pattern, reach.unwrap_or(Bounds { left: 0, top: 0, right: 0, bottom: 0 })),
        };
        let cells = [window.width(), window.height()];
        if let Some(side) = look.checked_scale(cells)? {
            return Ok(Self { look, window, scale: 0, side, squares: cells.map(|cells| cells as i32) });
        }
        let longest = window.width().max(window.height());
        let scale = longest.div_ceil(pixels).next_power_of_two().ilog2();
        let squares = cells.map(|cells| cells.div_ceil(1 << scale) as i32);
        Ok(Self { look, window, scale, side: (pixels / longest).clamp(1, LARGEST_CELL) as i32, squares })
    }

    fn grid(&self, pattern: &Pattern) -> Canvas {
        let theme = self.look.theme();
        let [width, height] = self.squares.map(|squares| squares * self.side);
        let mut canvas = Canvas::new([width, height], theme.ground);
        let gap = i32::from(self.side >= SMALLEST_SPACED_CELL);
        if gap != 0 {
            (1..=self.squares[0]).for_each(|x| canvas.fill([x * self.side - 1, 0], [1, height], theme.panel));
            (1..=self.squares[1]).for_each(|y| canvas.fill([0, y * self.side - 1], [width, 1], theme.panel));
        }
        pattern.cells.for_each_occupied(self.window, self.scale, |x, y| {
            let pixel = |cell: i64, first: i64| (cell.abs_diff(first) >> self.scale) as i32 * self.side;
            canvas.fill([pixel(x, self.window.left), pixel(y, self.window.top)], [self.side - gap; 2], theme.text);
        });
        canvas
    }

    fn draw(&self, pattern: &Pattern) -> Canvas {
        let grid = self.grid(pattern);
        if self.look.field_only {
            return grid;
        }
        let theme = self.look.theme();
        let [width, height] = grid.size();
        let room = width.max(NARROWEST);
        let mut canvas = Canvas::new([room + 2 * MARGIN, height + 2 * MARGIN + CAPTION_HEIGHT], theme.backdrop);
        let left = MARGIN + (room - width) / 2;
        let top = MARGIN;
        canvas.fill([left - 1, top - 1], [width + 2, height + 2], theme.line);
        canvas.paste(&grid, [left, top]);
        let mut state = format!("Generation {}  ·  population {}", pattern.generation, pattern.cells.population());
        if pattern.cells.bounds().is_some_and(|all| all.union(self.window) != self.window) {
            state += &format!(", {} in view", pattern.cells.cropped(self.window).population());
        }
        let mut facts = format!("{} on {}", pattern.rule, pattern.space);
        if self.scale > 0 {
            facts += &format!("  ·  scale 1:{}", 1_u64 << self.scale);
        }
        Style(16.0, theme.text).write(&mut canvas, [MARGIN, top + height + 26], room, &state);
        theme.footnote().write(&mut canvas, [MARGIN, top + height + CAPTION_HEIGHT], room, &facts);
        canvas
    }
}
