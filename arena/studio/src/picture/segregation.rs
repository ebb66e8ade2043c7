//! Schelling's model as a picture: the town, and its figures and charts beside it.

use corelife_life::segregation::{Census, Settings, Town};
use corelife_text::{grouped, percent};

use super::canvas::{Canvas, Pixels, Stamp};
use super::encode::{self, Gif};
use super::error::Result;
use super::layout::{self, ENDING_HUNDREDTHS, FRAME_HUNDREDTHS, MARGIN, NOTE, ROOM, SMALLEST_SHAPE};
use super::lettering::Style;
use crate::town;
use crate::view::palette::{self, MUTED, Rgb, TEXT};
use crate::view::sprite::Sprite;

/// The most frames after the first, and points of a chart.
const MOST_FRAMES: u64 = 100;
const CHART_HEIGHT: i32 = 130;
const ROW_HEIGHT: i32 = 22;
/// The height of the panel but for its rows of groups.
const PANEL_HEIGHT: i32 = 2 * CHART_HEIGHT + 220;

/// A run that is shown at evenly spaced moves. It is made twice, since its length decides which those are.
struct Frames<'a> {
    settings: &'a Settings,
    seed: u64,
    town: Town,
    length: u64,
    history: Vec<(u64, Census)>,
}

impl<'a> Frames<'a> {
    fn new(settings: &'a Settings, seed: u64, most_moves: u64) -> Result<Self> {
        let town = Town::new(settings, seed)?;
        let mut whole_run = town.clone();
        whole_run.advance(most_moves);
        Ok(Self { settings, seed, length: whole_run.moves(), history: vec![(0, town.census())], town })
    }

    /// Goes to the next frame, if there is one.
    fn advance(&mut self) -> bool {
        let has_more = self.town.moves() < self.length;
        if has_more {
            self.town.advance(self.length.div_ceil(MOST_FRAMES).min(self.length - self.town.moves()));
            self.history.push((self.town.moves(), self.town.census()));
        }
        has_more
    }

    fn draw(&self) -> Canvas {
        let panel_height = PANEL_HEIGHT + ROW_HEIGHT * self.settings.shares.len() as i32;
        let (mut canvas, left) = layout::beside_panel(&self.grid(), panel_height);
        self.panel(&mut canvas, left);
        canvas
    }

    fn grid(&self) -> Canvas {
        let Settings { width, height, .. } = *self.settings;
        let side = layout::square_side(width.max(height));
        let corner = |x: u16, y: u16| [x, y].map(|n| i32::from(n) * side);
        let mut canvas = Canvas::new(corner(width, height), palette::GROUND);
        let [chip, tile] = [Sprite::Chip, Sprite::Tile].map(|sprite| Stamp::new(sprite, side));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let Some(agent) = self.town.agent(x, y) else { continue };
            if side < SMALLEST_SHAPE {
                canvas.fill(corner(x, y), [side; 2], palette::agent(agent));
            } else {
                let stamp = if agent.happy { &tile } else { &chip };
                canvas.stamp(stamp, corner(x, y), side, palette::WARRIORS[agent.group].full);
            }
        }
        canvas
    }

    fn panel(&self, canvas: &mut Canvas, left: i32) {
        let Settings { width, height, empty, relocation, is_torus, .. } = *self.settings;
        Style(26.0, TEXT).write(canvas, [left, MARGIN + 22], ROOM, "Segregation");
        let wish = match self.settings.common_threshold() {
            Some(threshold) => format!("Each wants {} of neighbours alike", percent(threshold.to_f64())),
            None => format!("Thresholds {}", town::listed(self.settings.thresholds())),
        };
        NOTE.write(canvas, [left, MARGIN + 46], ROOM, &wish);
        let small = Style(14.0, MUTED);
        small.write(canvas, [left, MARGIN + 66], ROOM, relocation.description());
        let mut top = MARGIN + 82;
        for (title, figure, highest) in [
            ("Mean likeness", Census::likeness as fn(Census) -> f64, 1.0),
            ("Unhappy", Census::unhappy, self.history.iter().map(|(_, at)| at.unhappy()).fold(0.001, f64::max)),
        ] {
            canvas.fill([left, top], [ROOM, CHART_HEIGHT], palette::BACKDROP);
            let label = Style(15.0, TEXT);
            label.write(canvas, [left + 8, top + 19], ROOM, title);
            let now = format!("{} to {}", percent(figure(self.history[0].1)), percent(figure(self.town.census())));
            write_before(canvas, label, [left + ROOM - 8, top + 19], &now);
            let points =
                self.history.iter().map(|&(at, it)| [at as f64 / self.length.max(1) as f64, figure(it) / highest]);
            plot(canvas, [left + 8, top + 28], [ROOM - 16, CHART_HEIGHT - 36], &points.collect::<Vec<_>>(), TEXT);
            top += CHART_HEIGHT + 8;
        }
        top += 16;
        let row = |canvas: &mut Canvas, style, baseline, texts: [String; 3]| {
            for (right, text) in [110, 195, ROOM].into_iter().zip(texts) {
                write_before(canvas, style, [left + right, baseline], &text);
            }
        };
        row(canvas, NOTE, top, ["Agents", "Likeness", "Unhappy"].map(String::from));
        for (group, shades) in self.town.groups().zip(&palette::WARRIORS) {
            top += ROW_HEIGHT;
            canvas.fill([left, top - 11], [12, 12], shades.full);
            let figures = [grouped(group.agents().into()), percent(group.likeness()), percent(group.unhappy())];
            row(canvas, Style(16.0, shades.text), top, figures);
        }
        let foot = canvas.size()[1] - MARGIN;
        if let Some(stop) = self.town.stop() {
            Style(19.0, TEXT).write(canvas, [left, foot - 66], ROOM, stop.reason());
        }
        NOTE.write(
            canvas,
            [left, foot - 44],
            ROOM,
            &format!("Move {} of {}", grouped(self.town.moves()), grouped(self.length)),
        );
        let shape = if is_torus { " torus" } else { "" };
        let grid = format!("{width} × {height}{shape}  ·  {} empty", percent(empty.to_f64()));
        small.write(canvas, [left, foot - 18], ROOM, &grid);
        small.write(canvas, [left, foot], ROOM, &format!("Seed {}", self.seed));
    }
}

fn write_before(canvas: &mut Canvas, style: Style, [right, baseline]: Pixels, text: &str) {
    style.write(canvas, [right - style.width(text), baseline], ROOM, text);
}

/// A line through points that run from 0 to 1 rightwards and upwards, with the area under it shaded.
fn plot(canvas: &mut Canvas, [left, top]: Pixels, [width, height]: Pixels, points: &[[f64; 2]], colour: Rgb) {
    [top, top + height].into_iter().for_each(|y| canvas.fill([left, y], [width, 1], palette::RAISED));
    for pair in points.windows(2) {
        let [[x0, y0], [x1, y1]] =
            [pair[0], pair[1]].map(|[x, y]| [x * f64::from(width), (1.0 - y) * f64::from(height)]);
        let slope = (y1 - y0) / (x1 - x0);
        for x in x0.ceil() as i32..x1.ceil() as i32 {
            let line = y0 + slope * (f64::from(x) - x0);
            canvas.fill([left + x, top + line as i32 + 1], [1, height - line as i32], palette::RAISED);
            for y in line as i32 - 3..=line as i32 + 3 {
                let distance = (f64::from(y) - line).abs() / slope.hypot(1.0);
                canvas.blend([left + x, top + y], colour, (1.2 - distance).max(0.0) as f32);
            }
        }
    }
}

/// Draws the end of the run.
pub fn png(settings: &Settings, seed: u64) -> Result<Vec<u8>> {
    png_after(settings, seed, u64::MAX)
}

/// Draws the run after so many moves, or at its end if that comes first.
pub fn png_after(settings: &Settings, seed: u64, moves: u64) -> Result<Vec<u8>> {
    let mut frames = Frames::new(settings, seed, moves)?;
    while frames.advance() {}
    encode::png(&frames.draw())
}

/// Draws the run from start to end.
pub fn gif(settings: &Settings, seed: u64) -> Result<Vec<u8>> {
    let mut frames = Frames::new(settings, seed, u64::MAX)?;
    let delay = |frames: &Frames| if frames.town.stop().is_some() { ENDING_HUNDREDTHS } else { FRAME_HUNDREDTHS };
    let mut gif = Gif::start(frames.draw(), delay(&frames))?;
    while frames.advance() {
        gif.add(frames.draw(), delay(&frames))?;
    }
    gif.finish()
}
