//! What is drawn over the field: fading marks, breakpoints, the selection, and operand arrows.

use corelife_studio::debugger::{Author, Debugger, Flash, FlashKind, Forecast};
use corelife_studio::view::palette;
use corelife_vm::{Event, Inner, Outer, Point, Target};
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::close_up;
use super::projection::Projection;
use crate::stage::Stage;
use crate::theme::{self, colour};

/// The arrows of the first and second operand.
pub(super) const OPERAND_COLOURS: [Color32; 2] = [Color32::from_rgb(150, 240, 190), Color32::from_rgb(255, 170, 90)];
/// More lines than this would hide the field.
const MOST_ATTACK_LINES: usize = 24;
/// Marks are at least this many points wide, however far out the view is.
const SMALLEST_MARK: f32 = 5.0;
/// A shorter arrow would be all head, and the outlines say enough.
const SHORTEST_ARROW: f32 = 28.0;

pub(crate) fn paint(stage: &Stage, arena: &Debugger, forecast: Option<&Forecast>) {
    let size = arena.battle().field().size();
    let overlay =
        Overlay { painter: &stage.painter, projection: Projection::new(stage, size), side: stage.camera.zoom() as f32 };
    overlay.flashes(arena);
    for rect in arena.breakpoints.iter().filter_map(|breakpoint| overlay.mark(breakpoint.square()?)) {
        breakpoint(overlay.painter, rect);
    }
    if let Some(square) = arena.square {
        overlay.last_writer(arena, square);
        overlay.outline(square, Color32::WHITE, 3.0);
    }
    if let Some(forecast) = forecast {
        if let Some(reach) = arena.bout().settings.limited_reach() {
            overlay.reach(forecast.thread.at, reach);
        }
        overlay.operands(forecast, arena.battle().warriors().nth(forecast.thread.warrior).map(|status| status.origin));
    }
}

struct Overlay<'a> {
    painter: &'a Painter,
    projection: Projection<'a>,
    side: f32,
}

impl Overlay<'_> {
    fn mark(&self, at: Point) -> Option<Rect> {
        self.projection.square(at).map(|rect| rect.expand((SMALLEST_MARK - self.side).max(0.0) / 2.0))
    }

    fn flashes(&self, arena: &Debugger) {
        let shades = |flash: &Flash| palette::of_owner(flash.warrior);
        let attacks = arena
            .flashes()
            .iter()
            .rev()
            .filter_map(|flash| Some((flash, self.projection.line(flash.from?, flash.at)?)));
        for (flash, line) in attacks.take(MOST_ATTACK_LINES) {
            self.painter.line_segment(line, (1.0, colour(shades(flash).full).gamma_multiply(0.5 * (1.0 - flash.age))));
        }
        for mark in arena.flashes().iter() {
            if let Some(rect) = self.mark(mark.at) {
                flash(self.painter, rect, mark.kind, colour(shades(mark).text), mark.age);
            }
        }
    }

    /// Right after a write on the selected square, an arrow from the thread that made it.
    fn last_writer(&self, arena: &Debugger, square: Point) {
        let change = arena
            .past(square)
            .and_then(|past| past.last_change)
            .filter(|change| change.position == arena.battle().instructions());
        if let Some(Author::Thread { warrior, from }) = change.map(|change| change.author) {
            let tint = colour(palette::WARRIORS[usize::from(warrior)].text);
            self.outline(from, tint, 1.0);
            self.arrow(from, square, tint, false);
        }
    }

    fn operands(&self, forecast: &Forecast, origin: Option<Point>) {
        let at = forecast.thread.at;
        self.outline(at, Color32::WHITE, 1.0);
        for event in &forecast.events {
            let Event::Resolved { operand, pointer, target, .. } = *event else { continue };
            let written = forecast.cell.operands()[operand];
            let tint = OPERAND_COLOURS[operand];
            // Each arrow starts at the square that its mode counts from.
            let base = |from_origin: bool| origin.filter(|_| from_origin).unwrap_or(at);
            if let Some(pointer) = pointer {
                self.arrow(base(written.inner == Inner::Origin), pointer, tint, true);
                self.outline(pointer, tint.gamma_multiply(0.6), 0.0);
            }
            if let Target::Square(square) = target {
                let from =
                    pointer.filter(|_| written.outer == Outer::Pointer).unwrap_or(base(written.outer == Outer::Origin));
                self.arrow(from, square, tint, false);
                self.outline(square, tint, -2.0 * operand as f32);
            }
        }
    }

    /// A dashed frame round the squares that a thread can change.
    fn reach(&self, thread: Point, reach: u16) {
        let Some(rect) = self.projection.square(thread).map(|rect| rect.expand(self.side * f32::from(reach))) else {
            return;
        };
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        self.painter.extend(Shape::dashed_line(&corners, (1.0, Color32::WHITE.gamma_multiply(0.7)), 8.0, 6.0));
    }

    fn outline(&self, at: Point, tint: Color32, margin: f32) {
        if let Some(rect) = self.mark(at) {
            self.painter.rect_stroke(rect.expand(margin), 3, (2.0, tint), StrokeKind::Middle);
        }
    }

    /// Arrows bow to one side, so that they pass beside the text of a row of cells and not through it.
    fn arrow(&self, from: Point, to: Point, tint: Color32, dashed: bool) {
        let has_room = |[start, end]: &[Pos2; 2]| start.distance(*end) >= SHORTEST_ARROW;
        let Some([start, end]) = self.projection.line(from, to).filter(has_room) else { return };
        let along = (end - start).normalized();
        let length = start.distance(end);
        let aside = along.rot90() * if dashed { 1.0 } else { -1.0 };
        let clear = self.side * 0.3;
        let start = start + (along + aside) * clear;
        let end = end - (along - aside) * clear;
        let bend = start.lerp(end, 0.5) + aside * (length * 0.25).min(self.side.max(20.0) * 0.9);
        let curve: Vec<Pos2> =
            (0..=24).map(|step| step as f32 / 24.0).map(|t| start.lerp(bend, t).lerp(bend.lerp(end, t), t)).collect();
        self.painter.add(Shape::line(curve.clone(), (4.0, Color32::from_black_alpha(140))));
        if dashed {
            self.painter.extend(Shape::dashed_line(&curve, (2.0, tint), 6.0, 4.0));
        } else {
            self.painter.add(Shape::line(curve, (2.0, tint)));
        }
        let back = (bend - end).normalized() * 10.0;
        let head = vec![end - back * 0.2, end + back + back.rot90() * 0.5, end + back - back.rot90() * 0.5];
        self.painter.add(Shape::convex_polygon(head, tint, Stroke::NONE));
    }
}

/// One fading mark on a square.
pub(super) fn flash(painter: &Painter, rect: Rect, kind: FlashKind, tint: Color32, age: f32) {
    let fading = tint.gamma_multiply(1.0 - age);
    let radius = rect.width() / 2.0;
    let cross = |reach: f32, tint: Color32| {
        for arm in [Vec2::new(reach, reach), Vec2::new(reach, -reach)] {
            painter.line_segment([rect.center() - arm, rect.center() + arm], (1.5, tint));
        }
    };
    match kind {
        // Marks pile up on a busy pointer, and would hide its text.
        FlashKind::Write if f64::from(rect.width()) >= close_up::SMALLEST_ZOOM => {
            painter.rect_stroke(rect.shrink(1.5), 4, (3.0, fading), StrokeKind::Inside);
        }
        FlashKind::Write => _ = painter.rect_filled(rect, 0, fading.gamma_multiply(0.6)),
        FlashKind::FailedWrite => cross(radius * 0.8, fading),
        FlashKind::OutOfReach => _ = painter.hline(rect.x_range(), rect.center().y, (1.5, fading)),
        FlashKind::Birth => {
            _ = painter.circle_stroke(rect.center(), radius + 3.0 * age, (1.0, fading.gamma_multiply(0.7)))
        }
        FlashKind::End => {
            _ = painter.circle_stroke(rect.center(), radius * (1.0 - age), (1.0, fading.gamma_multiply(0.5)))
        }
        FlashKind::Death => {
            painter.circle_stroke(rect.center(), radius + 2.0 + 14.0 * age, (2.0, fading));
            cross(radius * 0.6, Color32::WHITE.gamma_multiply(1.0 - age));
        }
    }
}

pub(super) fn breakpoint(painter: &Painter, rect: Rect) {
    let radius = (rect.width() * 0.12).clamp(3.5, 7.0);
    painter.rect_stroke(rect, 2, (1.0, theme::DANGER), StrokeKind::Inside);
    painter.circle(
        rect.right_top() + Vec2::new(-1.0, 1.0) * radius * 0.6,
        radius,
        theme::DANGER,
        (1.0, theme::BACKDROP),
    );
}
