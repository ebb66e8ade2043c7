//! What a cell looks like from close by: its text and its flow arrows, as much as there is room for.

use corelife_vm::{Direction, Flow};
use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, Vec2, pos2, vec2};

use crate::theme;

/// The only sizes used, largest first, so that zooming does not fill the glyph atlas.
const FONT_SIZES: [f32; 4] = [16.0, 13.0, 11.0, 9.0];
/// The width of a character of the monospace font, and the height of a line, for each point of its size.
const ADVANCE: f32 = 0.61;
const LEADING: f32 = 1.18;
/// The characters in the longest mnemonic.
const MNEMONIC_WIDTH: usize = 5;
const TYPICAL_WIDTH: usize = 10;

pub(crate) struct Face<'a> {
    pub label: Option<&'a str>,
    pub mnemonic: &'a str,
    pub operands: &'a [String],
    pub flow: Flow,
    pub tint: Color32,
}

/// Draws the text and the arrows inside `rect`, with no background.
pub(crate) fn paint(painter: &Painter, rect: Rect, face: &Face) {
    let depth = arrow_depth(rect);
    for (direction, outwards) in [
        (Direction::North, Vec2::UP),
        (Direction::East, Vec2::RIGHT),
        (Direction::South, Vec2::DOWN),
        (Direction::West, Vec2::LEFT),
    ] {
        if face.flow.contains(direction) {
            let tip = rect.center() + outwards * (rect.size() / 2.0 - Vec2::splat(1.0));
            let base = tip - outwards * depth;
            let across = outwards.rot90() * depth;
            painter.add(Shape::convex_polygon(vec![tip, base + across, base - across], face.tint, Stroke::NONE));
        }
    }
    let (size, lines) = lines(rect, face);
    let top = rect.center().y - size * LEADING * (lines.len() as f32 - 1.0) / 2.0;
    for (index, (text, colour)) in lines.into_iter().enumerate() {
        let centre = pos2(rect.center().x, top + index as f32 * size * LEADING);
        painter.text(centre, Align2::CENTER_CENTER, text, FontId::monospace(size), colour);
    }
}

fn arrow_depth(rect: Rect) -> f32 {
    (rect.size().min_elem() * 0.08).clamp(3.5, 9.0)
}

/// The font size and the lines that fit between the arrows.
fn lines(rect: Rect, face: &Face) -> (f32, Vec<(String, Color32)>) {
    let room = rect.size() - Vec2::splat(2.0 * arrow_depth(rect) + 3.0);
    let capacity = |size: f32| {
        let Vec2 { x, y } = room / (vec2(ADVANCE, LEADING) * size);
        (x as usize, y as usize)
    };
    // A short cell is set no larger than a typical one, so that neighbours match.
    let holds_all = |&size: &f32| {
        let (columns, rows) = capacity(size);
        let pieces = wrap(face.operands, columns);
        let height = 1 + pieces.len() + usize::from(face.label.is_some());
        columns >= TYPICAL_WIDTH && rows >= height.max(4) && pieces.iter().all(|piece| piece.chars().count() <= columns)
    };
    let size = FONT_SIZES.into_iter().find(holds_all).unwrap_or(FONT_SIZES[FONT_SIZES.len() - 1]);
    let (columns, rows) = capacity(size);
    if rows == 0 || columns < face.mnemonic.chars().count().min(MNEMONIC_WIDTH) {
        return (size, Vec::new());
    }
    let mut lines = vec![(shorten(face.mnemonic, columns), face.tint)];
    lines.retain(|(text, _)| !text.is_empty());
    if columns > MNEMONIC_WIDTH + 1 {
        let spare = rows.saturating_sub(lines.len() + usize::from(face.label.is_some()));
        let mut pieces = wrap(face.operands, columns);
        if pieces.len() > spare {
            pieces = wrap(face.operands, usize::MAX);
        }
        if lines.len() + pieces.len() <= rows {
            lines.extend(pieces.iter().map(|piece| (shorten(piece, columns), theme::TEXT)));
        }
        if let Some(label) = face.label.filter(|_| lines.len() < rows) {
            lines.insert(0, (shorten(&format!("{label}:"), columns), theme::MUTED));
        }
    }
    (size, lines)
}

/// A line for each operand, or two, parted at the comma, for one that is too wide.
fn wrap(operands: &[String], columns: usize) -> Vec<&str> {
    let parts = |operand: &String| operand.chars().count() > columns;
    operands.iter().flat_map(|operand| operand.split_inclusive(move |c| c == ',' && parts(operand))).collect()
}

fn shorten(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        text.into()
    } else {
        text.chars().take(columns.saturating_sub(1)).chain(['…']).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::{Context, Pos2, RawInput};

    #[test]
    fn more_is_shown_as_a_cell_grows_and_it_stays_clear_of_the_arrows() {
        let operands = ["^(0,0)".to_owned(), "@(^>pointer,pointer<)".to_owned()];
        let face = Face {
            label: Some("a_long_label"),
            mnemonic: "jmpxz",
            operands: &operands,
            flow: Flow::NONE,
            tint: theme::TEXT,
        };
        let mut shown = Vec::new();
        let _ = Context::default().run(RawInput::default(), |ctx| {
            for side in 14..=160 {
                let rect = Rect::from_min_size(Pos2::ZERO, Vec2::splat(side as f32));
                let (size, lines) = lines(rect, &face);
                let room = side as f32 - 2.0 * arrow_depth(rect);
                assert!(lines.len() as f32 * size * LEADING <= room);
                shown.push(lines.len().min(4));
                for (text, colour) in lines {
                    let galley = ctx.fonts(|fonts| fonts.layout_no_wrap(text, FontId::monospace(size), colour));
                    assert!(galley.size().x <= room, "{} at {side}", galley.text());
                }
            }
        });
        assert!(shown.is_sorted());
        assert_eq!((shown[0], shown[shown.len() - 1]), (0, 4));
    }
}
