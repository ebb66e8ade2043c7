//! What pictures of a grid with a panel beside it have in common.

use super::canvas::Canvas;
use super::theme::Theme;

pub(super) const MARGIN: i32 = 16;
/// The width of the panel's text.
pub(super) const ROOM: i32 = 280;

pub(super) const FRAME_HUNDREDTHS: u16 = 8;
pub(super) const ENDING_HUNDREDTHS: u16 = 300;

/// The grid in a frame, beside a blank panel with room for so tall a text. Also returns where that text's left edge is.
pub(super) fn beside_panel(grid: &Canvas, text_height: i32, theme: &Theme) -> (Canvas, i32) {
    let [width, grid_height] = grid.size();
    let height = text_height.max(grid_height) + 2 * MARGIN;
    let top = (height - grid_height) / 2;
    let panel = width + 2 * MARGIN;
    let mut canvas = Canvas::new([panel + ROOM + 2 * MARGIN, height], theme.backdrop);
    canvas.fill([MARGIN - 1, top - 1], [width + 2, grid_height + 2], theme.line);
    canvas.paste(grid, [MARGIN, top]);
    canvas.fill([panel, 0], [ROOM + 2 * MARGIN, height], theme.panel);
    (canvas, panel + MARGIN)
}
