//! Draws the plot, and lets the mouse select cells and set their flow.

use std::array::from_fn;
use std::time::Duration;

use corelife_assembler::edit::{At, Entry, SIDE};
use corelife_studio::camera::{Camera, World};
use corelife_studio::editor::Editor;
use corelife_studio::editor::{PLOT, places};
use corelife_studio::palette;
use corelife_vm::{Direction, Flow};
use egui::{Color32, PointerButton, Pos2, Rect, StrokeKind, Ui, Vec2, vec2};

use super::severity_colour;
use crate::cell_face::{self, Face};
use crate::stage::Stage;
use crate::theme;

/// The fewest columns and rows that the view is fitted to.
const SMALLEST_VIEW: At = [6, 4];
/// How much of a cell's side, from each edge inwards, sets flow.
const EDGE: f64 = 0.17;
const START: Color32 = Color32::from_rgb(110, 220, 160);

pub(super) struct Grid {
    camera: Camera,
    /// The cursor when it was last brought into view.
    followed: Option<At>,
}

impl Grid {
    pub fn new() -> Self {
        Self { camera: Camera::new(World::Bounded([SIDE as f64; 2])), followed: None }
    }

    fn follow(&mut self, editor: &Editor) {
        let ([min, max], cursor) = (self.camera.shown(), editor.cursor);
        let in_view = (0..2).all(|axis| min[axis] <= cursor[axis] as f64 && cursor[axis] as f64 + 1.0 <= max[axis]);
        if self.followed.replace(cursor).is_none_or(|last| last != cursor && !in_view) {
            let used = places(PLOT).filter(|&at| at == cursor || editor.draft.entry(at) != Entry::default());
            let size = used.fold(SMALLEST_VIEW, |size, at| from_fn(|axis| size[axis].max(at[axis] + 2).min(SIDE)));
            self.camera.fit([0.0; 2], size.map(|side| side as f64));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, tint: &palette::Shades, elapsed: Duration) {
        if !ui.input(|input| input.pointer.any_down()) {
            self.follow(editor);
        }
        let stage = Stage::new(ui, &mut self.camera, elapsed, false);
        point(ui, &stage, editor);
        for at in places(PLOT) {
            paint_cell(&stage, editor, at, tint);
        }
        let selection = block(&stage, editor.selection());
        stage.painter.rect(selection, 6, theme::ACCENT.gamma_multiply(0.12), (1.0, theme::ACCENT), StrokeKind::Inside);
        stage.painter.rect_stroke(block(&stage, [editor.cursor; 2]), 6, (2.0, theme::TEXT), StrokeKind::Inside);
        if let Some((at, Some(direction))) = stage.response.hover_pos().and_then(|pointer| hit(&stage, pointer)) {
            let (rect, (x, y)) = (block(&stage, [at; 2]), direction.offset());
            let (outwards, side) = (vec2(x as f32, y as f32), rect.width());
            let size = Vec2::splat(side * 0.5) - outwards.abs() * side * (0.5 - EDGE as f32);
            let handle = Rect::from_center_size(rect.center() + outwards * side * (1.0 - EDGE as f32) / 2.0, size);
            stage.painter.rect_filled(handle, 4, theme::ACCENT.gamma_multiply(0.5));
            let flow = Flow::NONE.with(direction);
            cell_face::paint(
                &stage.painter,
                rect,
                &Face { label: None, mnemonic: "", operands: &[], flow, tint: theme::TEXT },
            );
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
    }
}

fn block(stage: &Stage, [min, max]: [At; 2]) -> Rect {
    stage.rect(min.map(|n| n as f64), max.map(|n| n as f64 + 1.0)).shrink(1.0)
}

/// The cell under the pointer, and the edge if it is on the middle of one.
fn hit(stage: &Stage, pointer: Pos2) -> Option<(At, Option<Direction>)> {
    let pixel = pointer - stage.response.rect.min;
    let place = stage.camera.place_at([pixel.x.into(), pixel.y.into()]);
    let [x, y] = place.map(|n| n.fract() - 0.5);
    let edge = Direction::ALL.into_iter().find(|direction| {
        let (east, south) = (direction.offset().0 as f64, direction.offset().1 as f64);
        x * east + y * south > 0.5 - EDGE && (x * south + y * east).abs() < 0.25
    });
    place.iter().all(|n| (0.0..SIDE as f64).contains(n)).then(|| (place.map(|n| n as usize), edge))
}

fn point(ui: &Ui, stage: &Stage, editor: &mut Editor) {
    let response = &stage.response;
    let Some((at, edge)) = response.interact_pointer_pos().and_then(|pointer| hit(stage, pointer)) else { return };
    let (extend, origin) = ui.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
    if response.dragged_by(PointerButton::Primary) {
        if let Some((from, _)) = origin.and_then(|origin| hit(stage, origin)) {
            editor.select(from, extend);
        }
        editor.select(at, true);
    } else if response.clicked() {
        let again = at == editor.cursor;
        editor.select(at, extend);
        match edge.filter(|_| !extend) {
            Some(direction) => editor.toggle_flow([at; 2], direction),
            None if again && response.double_clicked() => editor.amend(),
            None => {}
        }
    }
}

fn paint_cell(stage: &Stage, editor: &Editor, at: At, shades: &palette::Shades) {
    let (draft, painter, rect) = (&editor.draft, &stage.painter, block(stage, [at; 2]));
    let entry = draft.entry(at);
    let (fill, tint) = match entry.mnemonic.to_ascii_lowercase().as_str() {
        _ if entry == Entry::default() => (theme::colour(palette::GROUND), theme::MUTED),
        "" | "data" => (theme::RAISED, theme::MUTED),
        _ => (theme::colour(palette::GROUND.towards(shades.territory, 70)), theme::colour(shades.text)),
    };
    painter.rect(rect, 6, fill, (1.0, theme::RAISED), StrokeKind::Inside);
    let mut tint = tint;
    if let Some(found) = draft.diagnostics_at(at).next() {
        tint = severity_colour(found);
        painter.rect(rect, 6, tint.gamma_multiply(0.1), (1.5, tint), StrokeKind::Inside);
    }
    let inset = (rect.width() * 0.09).clamp(6.0, 11.0);
    if draft.start() == Some(at) {
        painter.circle_filled(rect.left_top() + Vec2::splat(inset), inset * 0.6, START);
    }
    if draft.is_repeated(at) && entry != Entry::default() {
        for shift in [-1.0, 1.0] {
            let centre = rect.right_top() + vec2(-inset, inset) + Vec2::splat(shift * inset * 0.14);
            let sheet = Rect::from_center_size(centre, Vec2::splat(inset * 0.65));
            painter.rect(sheet, 1, fill, (1.0, theme::MUTED), StrokeKind::Inside);
        }
    }
    let label = entry.labels.first().map(String::as_str);
    cell_face::paint(
        painter,
        rect,
        &Face { label, mnemonic: &entry.mnemonic, operands: &entry.operands, flow: entry.flow, tint },
    );
}
