//! Draws the plot, and lets the mouse select cells and set their flow.

use corelife_assembler::edit::{At, WrittenCell};
use corelife_studio::editor::{Draft, Editor, PLOT, places};
use corelife_studio::view::palette::{self, Shades};
use corelife_vm::{Direction, Mnemonic};
use egui::{
    Align2, Color32, FontId, Painter, PointerButton, Pos2, Rect, Response, Sense, Shape, StrokeKind, Ui, Vec2, vec2,
};

use super::colours::{self, severity_colour};
use super::table::{self, Contents, LARGEST_FONT, LEADING, Part, SMALLEST_FONT, Table};
use crate::theme;

/// How much of a cell's shorter side, from each edge inwards, sets flow.
const EDGE: f32 = 0.17;
const START: Color32 = Color32::from_rgb(110, 220, 160);
const ORDER: Color32 = Color32::from_rgb(255, 196, 120);

#[derive(Default)]
pub(super) struct Grid {
    /// The size of type, if the user has zoomed.
    pub zoom: Option<f32>,
    /// The size of type that last fitted. It holds still while a cell is typed.
    fitted: Option<f32>,
    /// The cursor when it was last brought into view.
    followed: Option<At>,
}

impl Grid {
    /// `order` has the cells to number.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, shades: &Shades, order: &[At]) {
        // Each scroll bar takes room, since the plot reaches beyond the cells that are in use.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let room = ui.available_size() - Vec2::splat(ui.spacing().scroll.allocated_width());
        let contents = Contents::of(&editor.draft, order, ui.pixels_per_point());
        let mut table = contents.table(self.font(ui, editor, &contents, room), room);
        egui::ScrollArea::both().id_salt("grid").auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(table.size(), Sense::CLICK | Sense::DRAG);
            table.corner = rect.min;
            point(ui, &response, &table, editor);
            if self.followed.replace(editor.cursor) != Some(editor.cursor) || editor.typing.is_some() {
                ui.scroll_to_rect(table.block([editor.cursor; 2]), None);
            }
            paint(ui.painter(), &table, editor, shades, order);
            if let Some((at, Some(direction))) = response.hover_pos().and_then(|pointer| hit(&table, pointer)) {
                ui.painter().rect_filled(handle(&table, at, direction), 4, theme::ACCENT.gamma_multiply(0.6));
                arrow(ui.painter(), &table, at, direction, theme::TEXT);
                ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
            }
        });
    }

    fn font(&mut self, ui: &Ui, editor: &Editor, contents: &Contents, room: Vec2) -> f32 {
        let held = self.fitted.filter(|_| editor.typing.is_some());
        let fitted = *self.fitted.insert(held.unwrap_or_else(|| contents.fitting_font(room)));
        let factor = ui.input(|input| input.zoom_delta());
        if factor != 1.0 && ui.rect_contains_pointer(ui.max_rect()) {
            self.zoom = Some((self.zoom.unwrap_or(fitted) * factor).clamp(SMALLEST_FONT, LARGEST_FONT));
        }
        // Whole sizes keep zooming from filling the atlas of glyphs.
        self.zoom.map_or(fitted, f32::round)
    }
}

fn outwards(direction: Direction) -> Vec2 {
    vec2(direction.offset().0 as f32, direction.offset().1 as f32)
}

/// The middle of a cell's edge, where a click sets flow.
fn handle(table: &Table, at: At, direction: Direction) -> Rect {
    let cell = table.block([at; 2]);
    let out = outwards(direction);
    let inside = cell.size().min_elem() * EDGE;
    let outside = table::gap(table.font) / 2.0;
    let size = out.rot90().abs() * cell.size() / 2.0 + out.abs() * (inside + outside);
    Rect::from_center_size(cell.center() + out * (cell.size() + Vec2::splat(outside - inside)) / 2.0, size)
}

/// The cell under the pointer, and the edge if it is on the middle of one.
fn hit(table: &Table, pointer: Pos2) -> Option<(At, Option<Direction>)> {
    let at = table.cell_at(pointer)?;
    Some((at, Direction::ALL.into_iter().find(|&direction| handle(table, at, direction).contains(pointer))))
}

fn point(ui: &Ui, response: &Response, table: &Table, editor: &mut Editor) {
    if response.dragged() && !response.dragged_by(PointerButton::Primary) {
        return ui.scroll_with_delta_animation(response.drag_delta(), egui::style::ScrollAnimation::none());
    }
    let Some((at, edge)) = response.interact_pointer_pos().and_then(|pointer| hit(table, pointer)) else { return };
    let (extend, origin) = ui.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
    if response.dragged() {
        if let Some(from) = origin.and_then(|origin| table.cell_at(origin)).filter(|_| response.drag_started()) {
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

fn paint(painter: &Painter, table: &Table, editor: &Editor, shades: &Shades, order: &[At]) {
    let draft = &editor.draft;
    let font = table.font;
    let in_view = || places(PLOT).filter(|&at| painter.clip_rect().expand(font).intersects(table.block([at; 2])));
    in_view().for_each(|at| cell(painter, table, draft, at, shades));
    for (number, &at) in (1..).zip(order) {
        let corner = table.block([at; 2]).right_top() + table::padding(font) * vec2(-1.0, 1.0);
        painter.text(corner, Align2::RIGHT_TOP, number, FontId::monospace(font), ORDER);
    }
    let selection = table.block(editor.selection());
    painter.rect(selection, 4, theme::ACCENT.gamma_multiply(0.12), (1.0, theme::ACCENT), StrokeKind::Outside);
    painter.rect_stroke(table.block([editor.cursor; 2]), 4, (2.0, theme::TEXT), StrokeKind::Outside);
    for at in in_view() {
        draft.flow(at).directions().for_each(|direction| arrow(painter, table, at, direction, theme::TEXT));
    }
    if let Some(start) = draft.start() {
        painter.circle_filled(table.block([start; 2]).left_top(), (font * 0.42).max(4.0), START);
    }
}

fn cell(painter: &Painter, table: &Table, draft: &Draft, at: At, shades: &Shades) {
    let rect = table.block([at; 2]);
    let font = table.font;
    let slot = draft.slot(at).cloned().unwrap_or_default();
    let (fill, mut tint) = match slot.mnemonic {
        _ if slot.entry == WrittenCell::default() => (theme::colour(palette::GROUND), theme::MUTED),
        None | Some(Mnemonic::Data) => (theme::RAISED, theme::MUTED),
        Some(_) => (theme::colour(palette::GROUND.towards(shades.territory, 70)), theme::colour(shades.text)),
    };
    painter.rect(rect, 4, fill, (1.0, theme::RAISED), StrokeKind::Inside);
    if let Some(found) = draft.diagnostics_at(at).next() {
        tint = severity_colour(found);
        painter.rect(rect, 4, tint.gamma_multiply(0.1), (1.5, tint), StrokeKind::Inside);
    }
    if slot.repeated && slot.entry != WrittenCell::default() {
        // A folded corner.
        let corner = rect.right_bottom() - Vec2::splat(1.0);
        let side = font * 0.6;
        let points = vec![corner, corner - vec2(side, 0.0), corner - vec2(0.0, side)];
        painter.add(Shape::convex_polygon(points, theme::MUTED.gamma_multiply(0.6), egui::Stroke::NONE));
    }
    for (row, line) in table::lines(&slot.entry).into_iter().enumerate() {
        let mut corner = rect.min + table::padding(font) + vec2(0.0, row as f32 * font * LEADING);
        for (part, text) in line {
            let colour = match part {
                Part::Label => colours::LABEL,
                Part::Mnemonic => tint,
                Part::Operand => theme::TEXT,
            };
            corner.x += painter.text(corner, Align2::LEFT_TOP, text, FontId::monospace(font), colour).width();
        }
    }
}

/// It spans the gap, and keeps to its right as traffic does, so that flow both ways shows as two arrows.
fn arrow(painter: &Painter, table: &Table, at: At, direction: Direction, tint: Color32) {
    let cell = table.block([at; 2]);
    let out = outwards(direction);
    let length = table::gap(table.font) + 2.0;
    let across = out.rot90() * length * 0.62;
    let base = cell.center() + out * cell.size() / 2.0 - out - across * 1.1;
    painter.add(Shape::convex_polygon(
        vec![base + out * length, base - across, base + across],
        tint,
        egui::Stroke::NONE,
    ));
}
