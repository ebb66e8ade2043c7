//! A battle as a picture: the field, and a scoreboard beside it.

use std::ops::RangeInclusive;

use corelife_text::{counted, grouped};
use corelife_vm::{Battle, Status};

use super::canvas::{Canvas, Pixels, Stamp};
use super::encode::{self, Gif};
use super::error::{PictureError, Result};
use super::layout::{self, ENDING_HUNDREDTHS, FRAME_HUNDREDTHS, MARGIN, ROOM};
use super::lettering::{Style, drawable_name};
use super::look::Look;
use super::theme::Theme;
use super::viewport::Viewport;
use crate::battle::bout::{Bout, explain};
use crate::view::palette::Shades;
use crate::view::sprite::Sprite;

const HEADER_HEIGHT: i32 = 76;
const ROW_HEIGHT: i32 = 58;
const LINE_HEIGHT: i32 = 19;
const VERDICT_LINES: usize = 5;

/// The most frames after the first, which is what bounds a GIF's size.
const MOST_FRAMES: u32 = 125;

/// Draws the end of the battle.
pub fn png(bout: &Bout, look: &Look) -> Result<Vec<u8>> {
    let painter = Painter::new(bout, look)?;
    let mut battle = bout.start()?;
    battle.run();
    encode::png(&painter.draw(&battle))
}

/// Draws a battle of this bout as it stands.
pub fn png_of_moment(bout: &Bout, battle: &Battle, look: &Look) -> Result<Vec<u8>> {
    encode::png(&Painter::new(bout, look)?.draw(battle))
}

/// Draws the battle as it stands after each of these ticks, where 0 is the start. They are fought twice, since their
/// number decides which are shown.
pub fn gif(bout: &Bout, ticks: RangeInclusive<u32>, look: &Look) -> Result<Vec<u8>> {
    let painter = Painter::new(bout, look)?;
    let mut battle = bout.start()?;
    let (first, last) = ticks.into_inner();
    battle.run_ticks(first);
    if battle.ticks() < first {
        return Err(PictureError::AfterTheEnd { end: battle.ticks(), wanted: first });
    }
    let mut trial = battle.clone();
    trial.run_ticks(last.saturating_sub(first));
    let last = trial.ticks();
    let stride = (trial.ticks() - first).div_ceil(MOST_FRAMES);
    let mut gif = Gif::start(painter.draw(&battle), FRAME_HUNDREDTHS)?;
    while battle.ticks() < last {
        battle.run_ticks(stride.min(last - battle.ticks()));
        gif.add(painter.draw(&battle), if battle.ticks() == last { ENDING_HUNDREDTHS } else { FRAME_HUNDREDTHS })?;
    }
    gif.finish()
}

struct Painter<'a> {
    bout: &'a Bout,
    look: &'a Look,
    theme: &'static Theme,
    viewport: Viewport,
}

impl<'a> Painter<'a> {
    fn new(bout: &'a Bout, look: &'a Look) -> Result<Self> {
        Ok(Self { bout, look, theme: look.theme(), viewport: Viewport::new(bout.settings.size, true, look)? })
    }

    fn draw(&self, battle: &Battle) -> Canvas {
        let mut field = self.squares(battle);
        self.threads(&mut field, battle);
        if self.look.field_only {
            return field;
        }
        let board_height =
            HEADER_HEIGHT + ROW_HEIGHT * self.bout.entrants.len() as i32 + LINE_HEIGHT * (VERDICT_LINES as i32 + 2);
        let (mut canvas, left) = layout::beside_panel(&field, board_height, self.theme);
        self.scoreboard(&mut canvas, left, battle);
        canvas
    }

    fn squares(&self, battle: &Battle) -> Canvas {
        let Self { theme, viewport, .. } = self;
        let field = battle.field();
        let side = viewport.side;
        let mut canvas = viewport.canvas(theme.ground);
        let [tile, chip, frame, bead] =
            [Sprite::Tile, Sprite::Chip, Sprite::Frame, Sprite::Bead].map(|sprite| Stamp::new(sprite, side));
        for (at, corner) in viewport.squares() {
            let shades = theme.of_owner(field.owner(at));
            let ground = field.owner(at).map_or(theme.ground, |_| shades.territory);
            let cell = if field.is_code(at) { (&tile, shades.code) } else { (&chip, shades.data) };
            let cell = (!field.is_blank(at)).then_some(cell);
            let shield = field.is_shielded(at).then_some((&frame, theme.shield));
            let life = field.life(at).map(|life| (&bead, theme.life(life)));
            if viewport.has_shapes() {
                canvas.fill(corner, [side; 2], ground);
                for (stamp, colour) in [cell, shield, life].into_iter().flatten() {
                    canvas.stamp(stamp, corner, side, colour);
                }
            } else {
                let cell = cell.map_or(ground, |(_, colour)| colour);
                let cell = shield.map_or(cell, |(_, colour)| cell.towards(colour, 35));
                canvas.fill(corner, [side; 2], life.map_or(cell, |(_, colour)| colour));
            }
        }
        canvas
    }

    fn threads(&self, canvas: &mut Canvas, battle: &Battle) {
        let side = self.viewport.side;
        let warriors = 0..battle.warriors().len();
        let corners = |warrior| battle.threads(warrior).filter_map(|at| self.viewport.corner_of(at));
        // Whoever asks for so small a scale wants each square's own pixels, which a marker would cover.
        if self.look.scale.is_some() && !self.viewport.has_shapes() {
            return warriors.flat_map(corners).for_each(|corner| canvas.fill(corner, [side; 2], self.theme.thread));
        }
        // Threads have their square's parity, so that they are centred on it.
        let core = side / 2 + 4 + (side / 2 + side) % 2;
        let layers =
            [(Sprite::Glow, 9, None), (Sprite::Diamond, 2, None), (Sprite::Diamond, 0, Some(self.theme.thread))];
        for (sprite, margin, colour) in layers {
            let stamp = Stamp::new(sprite, core + 2 * margin);
            for warrior in warriors.clone() {
                let colour = colour.unwrap_or(self.theme.warriors[warrior].full);
                corners(warrior).for_each(|corner| canvas.stamp(&stamp, corner, side, colour));
            }
        }
    }

    fn scoreboard(&self, canvas: &mut Canvas, left: i32, battle: &Battle) {
        let Self { bout, theme, .. } = self;
        let tick = grouped(battle.ticks().into());
        let limit = grouped(bout.settings.tick_limit.into());
        theme.heading().write(canvas, [left, MARGIN + 22], ROOM, "CoreLife");
        theme.note().write(canvas, [left, MARGIN + 46], ROOM, &format!("Tick {tick} of {limit}"));
        let mut top = MARGIN + HEADER_HEIGHT;
        let largest = battle.warriors().map(|status| status.area).max().unwrap_or(0).max(1);
        let names: Vec<_> = bout.names().iter().enumerate().map(|(seat, name)| drawable_name(name, seat)).collect();
        for ((status, name), shades) in battle.warriors().zip(&names).zip(&theme.warriors) {
            self.row(canvas, [left, top], name, shades, status, largest);
            top += ROW_HEIGHT;
        }
        if let Some(outcome) = battle.outcome() {
            let style = Style(16.0, theme.text);
            for line in style.wrap(&explain(&outcome, &names), ROOM, VERDICT_LINES) {
                top += LINE_HEIGHT;
                style.write(canvas, [left, top - 4], ROOM, &line);
            }
        }
        let size = bout.settings.size;
        let foot = canvas.size()[1] - MARGIN;
        let facts = format!("Seed {}  ·  {} × {}", bout.seed, size.width, size.height);
        theme.footnote().write(canvas, [left, foot - 18], ROOM, &self.viewport.caption().unwrap_or_default());
        theme.footnote().write(canvas, [left, foot], ROOM, &facts);
    }

    /// One warrior, with a bar of its area against the `largest`.
    fn row(&self, canvas: &mut Canvas, [left, top]: Pixels, name: &str, shades: &Shades, status: Status, largest: u32) {
        let state = match status.exit {
            Some(exit) => format!("out at {}", grouped(exit.tick.into())),
            None => counted(status.threads, "thread"),
        };
        let area = format!("area {}", grouped(status.area.into()));
        canvas.fill([left, top], [12, 12], shades.full);
        Style(19.0, shades.text).write(canvas, [left + 20, top + 12], ROOM - 20, name);
        self.theme.note().write(canvas, [left, top + 32], ROOM, &area);
        self.theme.note().write_before(canvas, [left + ROOM, top + 32], &state);
        canvas.fill([left, top + 39], [ROOM, 4], self.theme.raised);
        let length = (status.area * ROOM as u32).div_ceil(largest) as i32;
        canvas.fill([left, top + 39], [length, 4], if status.exit.is_some() { shades.data } else { shades.full });
    }
}
