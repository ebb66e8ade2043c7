//! A battle as a picture: the field, and a scoreboard beside it.

use std::ops::RangeInclusive;

use corelife_text::{counted, grouped};
use corelife_vm::{Battle, Point, Status};

use super::canvas::{Canvas, Pixels, Stamp};
use super::encode::{self, Gif};
use super::error::{PictureError, Result};
use super::layout::{self, ENDING_HUNDREDTHS, FRAME_HUNDREDTHS, MARGIN, NOTE, ROOM, SMALLEST_SHAPE};
use super::lettering::{Style, drawable_name};
use crate::battle::bout::{Bout, explain};
use crate::view::palette::{self, MUTED, TEXT};
use crate::view::sprite::Sprite;

const HEADER_HEIGHT: i32 = 76;
const ROW_HEIGHT: i32 = 58;
const LINE_HEIGHT: i32 = 19;
const VERDICT_LINES: usize = 5;

/// The most frames after the first, which is what bounds a GIF's size.
const MOST_FRAMES: u32 = 125;

/// Draws the end of the battle.
pub fn png(bout: &Bout) -> Result<Vec<u8>> {
    let mut battle = bout.start()?;
    battle.run();
    png_of_moment(bout, &battle)
}

/// Draws a battle of this bout as it stands.
pub fn png_of_moment(bout: &Bout, battle: &Battle) -> Result<Vec<u8>> {
    encode::png(&draw(bout, battle))
}

/// Draws the battle from start to end.
pub fn gif(bout: &Bout) -> Result<Vec<u8>> {
    gif_of_ticks(bout, 0..=u32::MAX)
}

/// Draws the battle as it stands after each of these ticks, where 0 is the start. They are fought twice, since their
/// number decides which are shown.
pub fn gif_of_ticks(bout: &Bout, ticks: RangeInclusive<u32>) -> Result<Vec<u8>> {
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
    let mut gif = Gif::start(draw(bout, &battle), FRAME_HUNDREDTHS)?;
    while battle.ticks() < last {
        battle.run_ticks(stride.min(last - battle.ticks()));
        gif.add(draw(bout, &battle), if battle.ticks() == last { ENDING_HUNDREDTHS } else { FRAME_HUNDREDTHS })?;
    }
    gif.finish()
}

fn draw(bout: &Bout, battle: &Battle) -> Canvas {
    let board_height =
        HEADER_HEIGHT + ROW_HEIGHT * bout.entrants.len() as i32 + LINE_HEIGHT * (VERDICT_LINES as i32 + 2);
    let (mut canvas, left) = layout::beside_panel(&field(battle), board_height);
    scoreboard(&mut canvas, left, bout, battle);
    canvas
}

fn field(battle: &Battle) -> Canvas {
    let field = battle.field();
    let size = battle.field().size();
    let side = layout::square_side(size.width.max(size.height));
    let corner = |at: Point| [at.x, at.y].map(|n| i32::from(n) * side);
    let mut canvas = Canvas::new(corner(Point::new(size.width, size.height)), palette::GROUND);
    let [tile, chip, frame, bead] =
        [Sprite::Tile, Sprite::Chip, Sprite::Frame, Sprite::Bead].map(|sprite| Stamp::new(sprite, side));
    for at in size.points() {
        if side < SMALLEST_SHAPE {
            canvas.fill(corner(at), [side; 2], palette::square(field, at));
            continue;
        }
        canvas.fill(corner(at), [side; 2], palette::territory(field.owner(at)));
        let shades = palette::of_owner(field.owner(at));
        let marks = [
            (!field.is_blank(at)).then(|| if field.is_code(at) { (&tile, shades.code) } else { (&chip, shades.data) }),
            field.is_shielded(at).then_some((&frame, palette::SHIELD)),
            field.life(at).map(|life| (&bead, palette::life(life))),
        ];
        marks.into_iter().flatten().for_each(|(stamp, colour)| canvas.stamp(stamp, corner(at), side, colour));
    }
    // Threads have their square's parity, so that they are centred on it.
    let core = side / 2 + 4 + (side / 2 + side) % 2;
    let layers = [(Sprite::Glow, 9, None), (Sprite::Diamond, 2, None), (Sprite::Diamond, 0, Some(palette::THREAD))];
    for (sprite, margin, colour) in layers {
        let stamp = Stamp::new(sprite, core + 2 * margin);
        for (warrior, shades) in palette::WARRIORS.iter().enumerate().take(battle.warriors().len()) {
            let colour = colour.unwrap_or(shades.full);
            battle.threads(warrior).for_each(|at| canvas.stamp(&stamp, corner(at), side, colour));
        }
    }
    canvas
}

fn scoreboard(canvas: &mut Canvas, left: i32, bout: &Bout, battle: &Battle) {
    let tick = grouped(battle.ticks().into());
    let limit = grouped(bout.settings.tick_limit.into());
    Style(26.0, TEXT).write(canvas, [left, MARGIN + 22], ROOM, "CoreLife");
    NOTE.write(canvas, [left, MARGIN + 46], ROOM, &format!("Tick {tick} of {limit}"));
    let mut top = MARGIN + HEADER_HEIGHT;
    let largest = battle.warriors().map(|status| status.area).max().unwrap_or(0).max(1);
    let names: Vec<_> = bout.names().iter().enumerate().map(|(seat, name)| drawable_name(name, seat)).collect();
    for ((status, name), shades) in battle.warriors().zip(&names).zip(&palette::WARRIORS) {
        row(canvas, [left, top], name, shades, status, largest);
        top += ROW_HEIGHT;
    }
    if let Some(outcome) = battle.outcome() {
        let style = Style(16.0, TEXT);
        for line in style.wrap(&explain(&outcome, &names), ROOM, VERDICT_LINES) {
            top += LINE_HEIGHT;
            style.write(canvas, [left, top - 4], ROOM, &line);
        }
    }
    let size = bout.settings.size;
    let foot = canvas.size()[1] - MARGIN;
    let facts = format!("Seed {}  ·  {} × {}", bout.seed, size.width, size.height);
    Style(14.0, MUTED).write(canvas, [left, foot], ROOM, &facts);
}

/// One warrior, with a bar of its area against the `largest`.
fn row(canvas: &mut Canvas, [left, top]: Pixels, name: &str, shades: &palette::Shades, status: Status, largest: u32) {
    let state = match status.exit {
        Some(exit) => format!("out at {}", grouped(exit.tick.into())),
        None => counted(status.threads, "thread"),
    };
    let area = format!("area {}", grouped(status.area.into()));
    canvas.fill([left, top], [12, 12], shades.full);
    Style(19.0, shades.text).write(canvas, [left + 20, top + 12], ROOM - 20, name);
    NOTE.write(canvas, [left, top + 32], ROOM, &area);
    NOTE.write(canvas, [left + ROOM - NOTE.width(&state), top + 32], ROOM, &state);
    canvas.fill([left, top + 39], [ROOM, 4], palette::RAISED);
    let length = (status.area * ROOM as u32).div_ceil(largest) as i32;
    canvas.fill([left, top + 39], [length, 4], if status.exit.is_some() { shades.data } else { shades.full });
}
