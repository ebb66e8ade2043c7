//! What pictures of a grid with a panel beside it have in common.

use super::canvas::Canvas;
use super::lettering::Style;
use crate::view::palette;

/// Squares are as large as lets the grid's longer side stay within this many pixels.
const GRID_PIXELS: i32 = 720;
const LARGEST_SQUARE: i32 = 24;
/// Smaller squares have no room for shapes.
pub(super) const SMALLEST_SHAPE: i32 = 4;
pub(super) const MARGIN: i32 = 16;
/// The width of the panel's text.
pub(super) const ROOM: i32 = 280;
pub(super) const NOTE: Style = Style(15.0, palette::MUTED);

pub(super) const FRAME_HUNDREDTHS: u16 = 8;
pub(super) const ENDING_HUNDREDTHS: u16 = 300;

/// The pixels to a square, in a grid whose longer side has so many squares.
pub(super) fn square_side(squares: u16) -> i32 {
    (GRID_PIXELS / i32::from(squares)).clamp(1, LARGEST_SQUARE)
}

/// The grid in a frame, beside a blank panel with room for so tall a text. Also returns where that text's left edge is.
pub(super) fn beside_panel(grid: &Canvas, text_height: i32) -> (Canvas, i32) {
    let [width, grid_height] = grid.size();
    let height = text_height.max(grid_height) + 2 * MARGIN;
    let top = (height - grid_height) / 2;
    let panel = width + 2 * MARGIN;
    let mut canvas = Canvas::new([panel + ROOM + 2 * MARGIN, height], palette::BACKDROP);
    canvas.fill([MARGIN - 1, top - 1], [width + 2, grid_height + 2], palette::LINE);
    canvas.paste(grid, [MARGIN, top]);
    canvas.fill([panel, 0], [ROOM + 2 * MARGIN, height], palette::PANEL);
    (canvas, panel + MARGIN)
}
