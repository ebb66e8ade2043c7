//! What a lesson draws on the field: the goal, the pointers' values, and numbers along the edges.

use corelife_studio::lesson::Mark;
use egui::{Align2, Color32, FontId, Shape, pos2, vec2};

use super::running::Running;
use crate::arena::projection::Projection;
use crate::arena::{SMALLEST_VALUE, SMALLEST_ZOOM};
use crate::stage::Stage;
use crate::theme;

pub(super) const GOAL: Color32 = Color32::from_rgb(255, 214, 92);
/// The sides of a square, in points, from which it has room for its number and for a mark's word.
const SMALLEST_RULED: f64 = 13.0;
pub(super) const SMALLEST_WORDED: f64 = 44.0;

pub(super) fn marks(stage: &Stage, running: &Running) {
    let projection = Projection::new(stage, running.size());
    for &Mark { offset, word } in &running.marks {
        let Some(rect) = projection.square(running.square(offset)) else { continue };
        let rect = if rect.width() < 8.0 { rect.expand(2.0) } else { rect.shrink((rect.width() * 0.07).min(5.0)) };
        stage.painter.rect_filled(rect, 2, GOAL.gamma_multiply(0.1));
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        stage.painter.extend(Shape::dashed_line(&corners, (1.5, GOAL), 5.0, 3.0));
        if stage.camera.zoom() >= SMALLEST_WORDED {
            let corner = rect.right_top() + vec2(-3.0, 1.0);
            stage.painter.text(corner, Align2::RIGHT_TOP, word, FontId::proportional(10.0), GOAL);
        }
    }
}

/// At sizes where the arena shows data as a mere chip, a lesson still needs its pointers read.
pub(super) fn pointers(stage: &Stage, running: &Running) {
    if !(SMALLEST_ZOOM..SMALLEST_VALUE.into()).contains(&stage.camera.zoom()) {
        return;
    }
    let projection = Projection::new(stage, running.size());
    for (label, at) in running.pointers().filter(|&(_, at)| !running.debugger.battle().field().is_code(at)) {
        let Some(rect) = projection.square(at).map(|rect| rect.shrink(1.5)) else { continue };
        let painter = stage.painter.with_clip_rect(rect);
        let font = FontId::proportional(if rect.width() < 40.0 { 9.0 } else { 11.0 });
        painter.rect_filled(rect, 4, theme::PANEL);
        painter.text(rect.center(), Align2::CENTER_BOTTOM, label, font.clone(), theme::MUTED);
        painter.text(rect.center(), Align2::CENTER_TOP, running.value(at), font, theme::TEXT);
    }
}

pub(super) fn rulers(stage: &Stage, running: &Running) {
    if stage.camera.zoom() < SMALLEST_RULED {
        return;
    }
    let edge = stage.painter.clip_rect();
    let every = if stage.camera.zoom() < 2.0 * SMALLEST_RULED { 2 } else { 1 };
    let write = |number: i64, place, anchor| {
        if number % every == 0 {
            let tint = if number == 0 { theme::TEXT } else { theme::MUTED };
            stage.painter.text(place, anchor, number, FontId::monospace(10.0), tint);
        }
    };
    // A number that an edge would cut, or that would lie in the corner, is left out.
    let [columns, rows] = stage.camera.squares();
    for x in columns {
        let place = pos2(stage.square(x, 0).center().x, edge.top() + 1.0);
        if edge.x_range().shrink(10.0).contains(place.x) {
            write(running.numbers(running.size().fold(x, 0))[0], place, Align2::CENTER_TOP);
        }
    }
    for y in rows {
        let place = pos2(edge.left() + 3.0, stage.square(0, y).center().y);
        if (edge.top() + 16.0..edge.bottom() - 5.0).contains(&place.y) {
            write(running.numbers(running.size().fold(0, y))[1], place, Align2::LEFT_CENTER);
        }
    }
}

/// Dims a field that is behind the code.
pub(super) fn veil(stage: &Stage) {
    let rect = stage.response.rect;
    let mut painter = stage.painter.clone();
    painter.set_clip_rect(rect);
    painter.rect_filled(rect, 0, Color32::from_black_alpha(150));
    let words = "This is the code before the mistake.";
    painter.text(rect.center_bottom() - vec2(0.0, 6.0), Align2::CENTER_BOTTOM, words, theme::BUTTON_FONT, theme::TEXT);
}
