//! Schelling's model as a picture: the town, and its figures and charts beside it.

use corelife_life::segregation::{Census, Settings, Town};
use corelife_text::{grouped, percent};
use corelife_vm::Size;

use super::canvas::{Canvas, Stamp};
use super::chart::{CHART_HEIGHT, Chart};
use super::encode::{self, Gif};
use super::error::Result;
use super::layout::{self, ENDING_HUNDREDTHS, FRAME_HUNDREDTHS, MARGIN, ROOM};
use super::lettering::Style;
use super::look::Look;
use super::viewport::Viewport;
use crate::town;
use crate::view::sprite::Sprite;

/// The most frames after the first, and points of a chart.
const MOST_FRAMES: u64 = 100;
const ROW_HEIGHT: i32 = 22;
/// The height of the panel but for its rows of groups.
const PANEL_HEIGHT: i32 = 2 * CHART_HEIGHT + 220;

/// A run that is shown at evenly spaced moves. It is made twice, since its length decides which those are.
struct Frames<'a> {
    settings: &'a Settings,
    seed: u64,
    look: &'a Look,
    viewport: Viewport,
    town: Town,
    length: u64,
    history: Vec<(u64, Census)>,
}

impl<'a> Frames<'a> {
    fn new(settings: &'a Settings, seed: u64, most_moves: u64, look: &'a Look) -> Result<Self> {
        let town = Town::new(settings, seed)?;
        let viewport = Viewport::new(Size::new(settings.width, settings.height), settings.is_torus, look)?;
        let mut whole_run = town.clone();
        whole_run.advance(most_moves);
        Ok(Self { settings, seed, look, viewport, length: whole_run.moves(), history: vec![(0, town.census())], town })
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
        if self.look.field_only {
            return self.grid();
        }
        let panel_height = PANEL_HEIGHT + ROW_HEIGHT * self.settings.shares.len() as i32;
        let (mut canvas, left) = layout::beside_panel(&self.grid(), panel_height, self.look.theme());
        self.panel(&mut canvas, left);
        canvas
    }

    fn grid(&self) -> Canvas {
        let theme = self.look.theme();
        let side = self.viewport.side;
        let mut canvas = self.viewport.canvas(theme.ground);
        let [chip, tile] = [Sprite::Chip, Sprite::Tile].map(|sprite| Stamp::new(sprite, side));
        for (at, corner) in self.viewport.squares() {
            let Some(agent) = self.town.agent(at.x, at.y) else { continue };
            let shades = &theme.warriors[agent.group];
            if self.viewport.has_shapes() {
                canvas.stamp(if agent.happy { &tile } else { &chip }, corner, side, shades.full);
            } else {
                canvas.fill(corner, [side; 2], if agent.happy { shades.full } else { shades.data });
            }
        }
        canvas
    }

    fn panel(&self, canvas: &mut Canvas, left: i32) {
        let Settings { width, height, empty, relocation, is_torus, .. } = *self.settings;
        let theme = self.look.theme();
        theme.heading().write(canvas, [left, MARGIN + 22], ROOM, "Segregation");
        let wish = match self.settings.common_threshold() {
            Some(threshold) => format!("Each wants {} of neighbours alike", percent(threshold.to_f64())),
            None => format!("Thresholds {}", town::listed(self.settings.thresholds())),
        };
        theme.note().write(canvas, [left, MARGIN + 46], ROOM, &wish);
        let small = theme.footnote();
        small.write(canvas, [left, MARGIN + 66], ROOM, relocation.description());
        let mut top = MARGIN + 82;
        for (title, figure, least_top) in
            [("Mean likeness", Census::likeness as fn(Census) -> f64, 1.0), ("Unhappy", Census::unhappy, 0.0)]
        {
            let points = self.history.iter().map(|&(moves, census)| (moves, figure(census))).collect();
            Chart { title, points, last_move: self.length, least_top, theme }.draw(canvas, [left, top]);
            top += CHART_HEIGHT + 8;
        }
        top += 16;
        let row = |canvas: &mut Canvas, style: Style, baseline, texts: [String; 3]| {
            for (right, text) in [110, 195, ROOM].into_iter().zip(texts) {
                style.write_before(canvas, [left + right, baseline], &text);
            }
        };
        row(canvas, theme.note(), top, ["Agents", "Likeness", "Unhappy"].map(String::from));
        for (group, shades) in self.town.groups().zip(&theme.warriors) {
            top += ROW_HEIGHT;
            canvas.fill([left, top - 11], [12, 12], shades.full);
            let figures = [grouped(group.agents().into()), percent(group.likeness()), percent(group.unhappy())];
            row(canvas, Style(16.0, shades.text), top, figures);
        }
        let foot = canvas.size()[1] - MARGIN;
        if let Some(stop) = self.town.stop() {
            Style(19.0, theme.text).write(canvas, [left, foot - 66], ROOM, stop.reason());
        }
        theme.note().write(
            canvas,
            [left, foot - 44],
            ROOM,
            &format!("Move {} of {}", grouped(self.town.moves()), grouped(self.length)),
        );
        let shape = if is_torus { " torus" } else { "" };
        let grid = format!("{width} × {height}{shape}  ·  {} empty", percent(empty.to_f64()));
        small.write(canvas, [left, foot - 18], ROOM, &grid);
        let crop = self.viewport.caption().map(|caption| format!("  ·  {caption}")).unwrap_or_default();
        small.write(canvas, [left, foot], ROOM, &format!("Seed {}{crop}", self.seed));
    }
}

/// Draws the run after so many moves, or at its end if that comes first.
pub fn png(settings: &Settings, seed: u64, moves: u64, look: &Look) -> Result<Vec<u8>> {
    let mut frames = Frames::new(settings, seed, moves, look)?;
    while frames.advance() {}
    encode::png(&frames.draw())
}

/// Draws the run from start to end.
pub fn gif(settings: &Settings, seed: u64, look: &Look) -> Result<Vec<u8>> {
    let mut frames = Frames::new(settings, seed, u64::MAX, look)?;
    let delay = |frames: &Frames| if frames.town.stop().is_some() { ENDING_HUNDREDTHS } else { FRAME_HUNDREDTHS };
    let mut gif = Gif::start(frames.draw(), delay(&frames))?;
    while frames.advance() {
        gif.add(frames.draw(), delay(&frames))?;
    }
    gif.finish()
}
