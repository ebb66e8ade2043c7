//! The stage: draws the cells at any zoom, frames them, and lets the mouse work on them.

use std::ops::Range;
use std::time::Duration;

use corelife_life::census;
use corelife_life::{Bounds, Cells};
use corelife_studio::lab::geometry::{self, Square};
use corelife_studio::lab::{Lab, Tool};
use corelife_studio::view::camera::Pair;
use corelife_studio::view::palette::{self, Rgb};
use egui::{Color32, CursorIcon, PointerButton, Rect, StrokeKind, Ui, Vec2};

use super::{LabScreen, Notice, Picture};
use crate::problem::{Problem, Result};
use crate::stage::{self, Stage};
use crate::theme::{self, colour};

const GROUND: Color32 = colour(palette::GROUND);
pub(super) const LIVE: Rgb = Rgb([140, 205, 255]);
const STAMP: Color32 = Color32::from_rgb(110, 220, 160);
/// The least age that has each colour. They darken with age, so that they need no colour vision.
pub(super) const AGES: [(u32, Rgb); 6] = [
    (0, Rgb([255, 244, 190])),
    (1, Rgb([255, 196, 92])),
    (2, Rgb([250, 138, 92])),
    (4, Rgb([226, 98, 150])),
    (16, Rgb([150, 104, 226])),
    (64, Rgb([70, 116, 226])),
];
/// The squares that a fitted view has round the pattern, at least.
const MARGIN: f64 = 12.0;

fn corners(bounds: Bounds) -> [Pair; 2] {
    [[bounds.left as f64, bounds.top as f64], [bounds.right as f64 + 1.0, bounds.bottom as f64 + 1.0]]
}

/// Where a rectangle is in the window, cut off a little way outside the stage.
fn outline(stage: &Stage, bounds: Bounds) -> Rect {
    let [min, max] = corners(bounds);
    let limit = stage.painter.clip_rect().expand(8.0);
    Rect::from_min_max(limit.clamp(stage.position(min)), limit.clamp(stage.position(max)))
}

/// A texel for each block of 2^`scale` squares a side, lit if any of its cells is.
fn texels(lab: &Lab, stamp: Option<&Cells>, scale: u32, columns: Range<i64>, rows: Range<i64>) -> Vec<Color32> {
    let now = &lab.run.now;
    let width = columns.end - columns.start;
    let mut texels = vec![Color32::TRANSPARENT; (width * (rows.end - rows.start)) as usize];
    let first_square = |block: i64| block.saturating_mul(1 << scale);
    let window = geometry::between(
        (first_square(columns.start), first_square(rows.start)),
        (first_square(columns.end).saturating_sub(1), first_square(rows.end).saturating_sub(1)),
    );
    let mut light = |x: i64, y: i64, colour| {
        if columns.contains(&(x >> scale)) && rows.contains(&(y >> scale)) {
            texels[(((y >> scale) - rows.start) * width + (x >> scale) - columns.start) as usize] = colour;
        }
    };
    let aged = lab.colours_ages && now.ages.is_some() && scale < 3;
    now.cells.for_each_occupied(window, scale, |x, y| {
        let band = aged.then(|| now.age(x, y)).and_then(|age| AGES.iter().rfind(|(least, _)| age >= *least));
        light(x, y, colour(band.map_or(LIVE, |&(_, rgb)| rgb)));
    });
    if let Some(stamp) = stamp {
        stamp.for_each_occupied(window, scale, |x, y| light(x, y, STAMP));
    }
    texels
}

fn paint(stage: &Stage, picture: &mut Picture, lab: &Lab, shows_cursor: bool) {
    let painter = &stage.painter;
    let ground = outline(stage, lab.extent());
    painter.rect(ground, 0, GROUND, (1.0, theme::MUTED), StrokeKind::Outside);
    let scale = (-stage.square_pixels().log2()).ceil().max(0.0) as u32;
    let stamp = lab.placed_stamp().ok().flatten();
    let version = (lab.version(), lab.colours_ages, stamp.clone());
    picture.paint_blocks(stage, scale, version, |columns, rows| texels(lab, stamp.as_ref(), scale, columns, rows));
    if let Some(stroke) = &lab.stroke {
        for &(x, y) in &stroke.squares {
            painter.rect_filled(stage.square(x, y), 0, if stroke.alive { colour(LIVE) } else { GROUND });
        }
    }
    if stage.square_pixels() >= 5.0 {
        let inside = Stage { painter: painter.with_clip_rect(ground), response: stage.response.clone(), ..*stage };
        inside.lines(1, 1, GROUND);
        inside.grid();
        inside.lines(10, 10, theme::RAISED);
    }
    if let Some(selection) = lab.selection() {
        let wash = theme::ACCENT.gamma_multiply(0.22);
        painter.rect(outline(stage, selection), 0, wash, (1.5, theme::ACCENT), StrokeKind::Outside);
    }
    if let Some(bounds) = stamp.and_then(|stamp| stamp.bounds()) {
        painter.rect_stroke(outline(stage, bounds), 0, (1.0, STAMP), StrokeKind::Outside);
    } else if shows_cursor {
        let cursor = outline(stage, geometry::between(lab.cursor, lab.cursor));
        painter.rect_stroke(cursor, 1, (1.5, theme::TEXT), StrokeKind::Outside);
    }
}

/// Lets the left button use the tool, or put down the stamp.
fn use_mouse(stage: &Stage, lab: &mut Lab, at: Square, pressed: bool) -> Result<()> {
    let held = pressed || stage.response.dragged_by(PointerButton::Primary);
    match lab.tool {
        _ if lab.stamp.is_some() && pressed => lab.press()?,
        Tool::Select if pressed => lab.select(at, at),
        Tool::Select if stage.response.clicked() => lab.corners = None,
        Tool::Select if held => lab.corners.into_iter().for_each(|[from, _]| lab.select(from, at)),
        Tool::Draw | Tool::Erase if pressed || (held && lab.stroke.is_some()) => {
            if stage.square_pixels() < 1.0 {
                return Err(Problem::new("the cells are too small to draw: zoom in first"));
            }
            lab.stroke_to(at);
        }
        _ => {}
    }
    Ok(())
}

impl LabScreen {
    /// Shows the whole of a torus, or of the pattern, and goes on doing so as that grows.
    pub(super) fn fit(&mut self) {
        self.fit_to(census::frame(&self.lab.run.pattern()));
    }

    /// The same, for when the run is going back to its start.
    pub(super) fn fit_start(&mut self) {
        self.fit_to(census::frame(&self.lab.run.origin));
    }

    fn fit_to(&mut self, cells: Option<Bounds>) {
        let finite = self.lab.run.origin.space.is_finite();
        let bounds = if finite { Some(self.lab.extent()) } else { cells };
        let bounds = bounds.unwrap_or(geometry::between((-8, -4), (8, 4)));
        let [min, max] = corners(bounds);
        let margin = [bounds.width(), bounds.height()]
            .map(|side| if finite { side as f64 * 0.02 } else { (side as f64 * 0.15).max(MARGIN) });
        self.camera.fit([min[0] - margin[0], min[1] - margin[1]], [max[0] + margin[0], max[1] + margin[1]]);
    }

    pub(super) fn follow(&mut self) {
        let [from, to] = self.camera.shown();
        let strays = |bounds: &Bounds| {
            let [min, max] = corners(*bounds);
            (0..2).any(|axis| min[axis] < from[axis] || max[axis] > to[axis])
        };
        // The frame takes longer to find, and lies within the bounds.
        if self.camera.is_fitted()
            && self.lab.run.now.cells.bounds().as_ref().is_some_and(strays)
            && let Some(frame) = census::frame(&self.lab.run.pattern()).filter(strays)
        {
            self.fit_to(Some(frame));
        }
    }

    pub(super) fn stage(&mut self, ui: &mut Ui, elapsed: Duration) {
        stage::steer_by_keys(ui, &mut self.camera);
        let pans = self.lab.tool == Tool::Pan && self.lab.stamp.is_none();
        let stage = Stage::new(ui, &mut self.camera, elapsed, pans);
        let (pressed, down, moved) = ui.input(|input| {
            (input.pointer.primary_pressed(), input.pointer.primary_down(), input.pointer.delta() != Vec2::ZERO)
        });
        let pointer = stage.response.interact_pointer_pos().or(stage.response.hover_pos());
        let square = pointer.and_then(|position| stage.square_at(position));
        if let Some([x, y]) = square {
            let at = geometry::nearest_in(Bounds::EVERYWHERE, (x, y));
            if moved || pressed {
                self.lab.cursor = geometry::nearest_in(self.lab.extent(), at);
                self.keyed = false;
            }
            if let Err(error) = use_mouse(&stage, &mut self.lab, at, pressed) {
                self.notice = Some(Notice::Problem(error.to_string()));
            }
            ui.ctx().set_cursor_icon(if pans { CursorIcon::Default } else { CursorIcon::Crosshair });
        }
        if !down {
            self.lab.finish_stroke();
        }
        paint(&stage, &mut self.picture, &self.lab, self.keyed || (square.is_some() && !pans));
    }
}
