//! Text on a canvas, in the window's typeface.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use corelife_text::shortened;

use super::canvas::{Canvas, Pixels};
use crate::view::palette::Rgb;

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the embedded font is valid"));

/// A warrior's name as it can be drawn. One in a script that the typeface lacks goes by its seat, counted from 1.
pub(super) fn drawable_name(name: &str, seat: usize) -> String {
    let known: String = name.chars().filter(|&character| FONT.glyph_id(character).0 != 0).collect();
    match known.trim() {
        _ if known == name => known,
        rest if rest.contains(char::is_alphabetic) => format!("Warrior {} ({rest})", seat + 1),
        _ => format!("Warrior {}", seat + 1),
    }
}

/// A size in pixels, and a colour.
#[derive(Clone, Copy)]
pub(super) struct Style(pub f32, pub Rgb);

impl Style {
    fn advance(self, character: char) -> f32 {
        FONT.as_scaled(self.0).h_advance(FONT.glyph_id(character))
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|character| self.advance(character)).sum::<f32>().ceil() as i32
    }

    /// Writes a line from the left end of its baseline, cut with an ellipsis if it is wider than `room`.
    pub fn write(self, canvas: &mut Canvas, [left, baseline]: Pixels, room: i32, text: &str) {
        let mut cuts = (1..=text.chars().count()).rev().map(|length| shortened(text, length));
        let mut x = left as f32;
        for character in cuts.find(|cut| self.width(cut) <= room).unwrap_or_default().chars() {
            let glyph = FONT.glyph_id(character).with_scale_and_position(self.0, point(x, baseline as f32));
            x += self.advance(character);
            let Some(outline) = FONT.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                // Thin light strokes on a dark ground look faint unless their edges are strengthened.
                canvas.blend([corner.x as i32 + x as i32, corner.y as i32 + y as i32], self.1, coverage.powf(0.6));
            });
        }
    }

    /// Writes a line up to the right end of its baseline.
    pub fn write_before(self, canvas: &mut Canvas, [right, baseline]: Pixels, text: &str) {
        self.write(canvas, [right - self.width(text), baseline], i32::MAX, text);
    }

    /// Breaks text at spaces into at most `most` lines. The last takes all that is left.
    pub fn wrap(self, text: &str, room: i32, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let is_last = lines.len() == most;
            match lines.last_mut() {
                Some(line) if is_last || self.width(&format!("{line} {word}")) <= room => line.extend([" ", word]),
                _ => lines.push(word.into()),
            }
        }
        lines
    }
}

#[test]
fn names_that_cannot_be_drawn_are_still_told_apart() {
    let names = ["Ärger", "侍", "忍者 #2", "🔥 Imp"];
    let drawn: Vec<_> = names.iter().enumerate().map(|(seat, name)| drawable_name(name, seat)).collect();
    assert_eq!(drawn, ["Ärger", "Warrior 2", "Warrior 3", "Warrior 4 (Imp)"]);
}
