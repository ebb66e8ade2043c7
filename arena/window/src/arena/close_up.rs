//! The field from close in, where each cell can be read.

use corelife_studio::debugger::{Debugger, Lineage};
use corelife_studio::view::palette;
use corelife_vm::Point;
use egui::{Pos2, Rect, StrokeKind, Vec2};

use crate::cell_face::{self, Face};
use crate::stage::Stage;
use crate::theme::{self, colour};

/// The side of a square, in points, from which cells are drawn with their text.
pub(crate) const SMALLEST_ZOOM: f64 = 30.0;
/// A side at which operands and labels can be read too.
pub(crate) const READING_ZOOM: f64 = 88.0;
/// In a smaller square, data has no room for its value, and stays the chip that it is from far out.
pub(crate) const SMALLEST_VALUE: f32 = 64.0;
/// Threads and Life shrink to this share of a square and move into its corners, to leave the text clear.
pub(super) const BADGE: f32 = 0.2;

/// Paints the squares in view, and moves the centres of `threads` to where their badges go.
pub(super) fn paint(stage: &Stage, arena: &Debugger, threads: &mut [(usize, Pos2)]) {
    let [columns, rows] = stage.camera.squares();
    let size = arena.battle().field().size();
    for y in rows {
        for x in columns.clone() {
            square(stage, stage.square(x, y), arena, size.fold(x, y));
        }
    }
    let side = stage.camera.zoom() as f32;
    for (warrior, centre) in threads {
        let outline = Rect::from_center_size(*centre, Vec2::splat(side - 2.0));
        stage.painter.rect_stroke(outline, 4, (2.0, colour(palette::WARRIORS[*warrior].text)), StrokeKind::Inside);
        *centre = outline.left_top() + Vec2::splat(side * 0.07);
    }
}

fn square(stage: &Stage, rect: Rect, arena: &Debugger, at: Point) {
    let field = arena.battle().field();
    let painter = &stage.painter;
    let shades = palette::of_owner(field.owner(at));
    let card = rect.shrink(1.5);
    let label = label(arena, at);
    let is_chip = !field.is_code(at) && field.cell(at).flow().is_empty() && rect.width() < SMALLEST_VALUE;
    let has_text = !is_chip && (!field.is_blank(at) || label.is_some());
    if is_chip && !field.is_blank(at) {
        painter.rect_filled(rect.shrink(rect.width() * 0.3), 2, colour(shades.data));
    }
    if has_text {
        let cell = field.cell(at);
        let (fill, tint) = if cell.is_code() {
            (shades.data, theme::TEXT)
        } else {
            (palette::GROUND.towards(shades.full, 12), theme::MUTED)
        };
        painter.rect_filled(card, 4, colour(fill.towards(palette::GROUND, 15)));
        let operands: Vec<String> = cell.operands().iter().map(ToString::to_string).collect();
        // Bombs are everywhere, and their dark card says what they are.
        let mnemonic = if cell.is_code() { cell.mnemonic().name() } else { "" };
        cell_face::paint(painter, card, &Face { label, mnemonic, operands: &operands, flow: cell.flow(), tint });
    }
    if field.is_shielded(at) {
        painter.rect_stroke(rect.shrink(0.5), 1, (1.5, colour(palette::SHIELD)), StrokeKind::Inside);
    }
    if let Some(life) = field.life(at) {
        let (centre, share) =
            if has_text { (rect.lerp_inside(Vec2::splat(0.87)), BADGE / 2.0) } else { (rect.center(), 0.3) };
        painter.circle_filled(centre, rect.width() * share, colour(palette::life(life)));
    }
}

/// The first label of the source cell that a square was loaded or copied from.
pub(super) fn label(arena: &Debugger, at: Point) -> Option<&str> {
    let Lineage { warrior, place } = arena.past(at)?.lineage?;
    arena.bout().entrants[usize::from(warrior)].source_map.labels(place).first().map(String::as_str)
}
