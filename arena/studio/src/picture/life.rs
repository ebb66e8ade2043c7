//! A Life pattern as a picture, and a run as an animation.

use corelife_life::{Bounds, Options, Pattern, Universe, census};

use super::canvas::{Canvas, Pixels};
use super::encode;
use super::error::Result;
use super::lettering::Style;
use crate::view::palette::{BACKDROP, GROUND, MUTED, PANEL, TEXT};

const PNG_SIDE: u64 = 1024;
const GIF_SIDE: u64 = 640;
const LARGEST_CELL: u64 = 24;
/// Smaller cells have no gap between them.
const SMALLEST_SPACED_CELL: i32 = 5;
const MOST_STEPS: u128 = 200;
const MARGIN: i32 = 16;
const CAPTION_HEIGHT: i32 = 46;
const NARROWEST: i32 = 340;

/// Spaceships that have left the rest behind are out of view, here and in [`gif()`].
pub fn png(pattern: &Pattern) -> Result<Vec<u8>> {
    encode::png(&View::new(pattern, census::frame(pattern), PNG_SIDE).draw(pattern))
}

pub fn gif(start: &Pattern, options: &Options, generations: u128) -> Result<Vec<u8>> {
    // Running twice finds a view that holds every frame, without keeping them all.
    let mut reach = None;
    for frame in frames(start, options, generations)? {
        reach = reach.into_iter().chain(census::frame(&frame?)).reduce(Bounds::union);
    }
    let view = View::new(start, reach, GIF_SIDE);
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

/// Which cells are shown, and how large.
struct View {
    window: Bounds,
    /// A square of the picture stands for 2^`scale` cells a side.
    scale: u32,
    /// The pixels to a square's side.
    side: i32,
    squares: Pixels,
}

impl View {
    /// Shows all of a torus, and on the plane `reach` with a border.
    fn new(pattern: &Pattern, reach: Option<Bounds>, pixels: u64) -> Self {
        let reach = reach.unwrap_or(Bounds { left: 0, top: 0, right: 0, bottom: 0 });
        let Bounds { left: least, right: most, .. } = Bounds::EVERYWHERE;
        let span = |first: i64, side: u32, min: i64, max: i64| match side {
            0 => ((min - 2).max(least), (max + 2).min(most)),
            _ => (first, first + i64::from(side) - 1),
        };
        let space = pattern.space;
        let corner = pattern.space.top_left();
        let (left, right) = span(corner.0, space.width, reach.left, reach.right);
        let (top, bottom) = span(corner.1, space.height, reach.top, reach.bottom);
        let window = Bounds { left, top, right, bottom };
        let longest = window.width().max(window.height());
        let scale = longest.div_ceil(pixels).next_power_of_two().ilog2();
        let squares = [window.width(), window.height()].map(|cells| cells.div_ceil(1 << scale) as i32);
        Self { window, scale, side: (pixels / longest).clamp(1, LARGEST_CELL) as i32, squares }
    }

    fn draw(&self, pattern: &Pattern) -> Canvas {
        let [width, height] = self.squares.map(|squares| squares * self.side);
        let room = width.max(NARROWEST);
        let mut canvas = Canvas::new([room + 2 * MARGIN, height + 2 * MARGIN + CAPTION_HEIGHT], BACKDROP);
        let left = MARGIN + (room - width) / 2;
        let top = MARGIN;
        let gap = i32::from(self.side >= SMALLEST_SPACED_CELL);
        canvas.fill([left, top], [width, height], GROUND);
        if gap != 0 {
            (0..=self.squares[0]).for_each(|x| canvas.fill([left + x * self.side - 1, top], [1, height], PANEL));
            (0..=self.squares[1]).for_each(|y| canvas.fill([left, top + y * self.side - 1], [width, 1], PANEL));
        }
        pattern.cells.for_each_occupied(self.window, self.scale, |x, y| {
            let pixel = |cell: i64, first: i64| (cell.abs_diff(first) >> self.scale) as i32 * self.side;
            let corner = [left + pixel(x, self.window.left), top + pixel(y, self.window.top)];
            canvas.fill(corner, [self.side - gap; 2], TEXT);
        });
        let mut state = format!("Generation {}  ·  population {}", pattern.generation, pattern.cells.population());
        if pattern.cells.bounds().is_some_and(|all| all.union(self.window) != self.window) {
            state += &format!(", {} in view", pattern.cells.cropped(self.window).population());
        }
        let mut facts = format!("{} on {}", pattern.rule, pattern.space);
        if self.scale > 0 {
            facts += &format!("  ·  scale 1:{}", 1_u64 << self.scale);
        }
        Style(16.0, TEXT).write(&mut canvas, [MARGIN, top + height + 26], room, &state);
        Style(14.0, MUTED).write(&mut canvas, [MARGIN, top + height + CAPTION_HEIGHT], room, &facts);
        canvas
    }
}
