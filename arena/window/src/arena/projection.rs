//! Where the squares of a torus are in the window.

use corelife_studio::view::camera::Pair;
use corelife_vm::{Point, Size};
use egui::{Pos2, Rect, Vec2};

use crate::stage::Stage;

pub(crate) struct Projection<'a> {
    stage: &'a Stage<'a>,
    size: Size,
}

/// The middle of a square, as a place for the camera.
pub(crate) fn middle(at: Point) -> Pair {
    [at.x, at.y].map(|n| f64::from(n) + 0.5)
}

impl<'a> Projection<'a> {
    pub fn new(stage: &'a Stage, size: Size) -> Self {
        Self { stage, size }
    }

    /// A square's rectangle, if it is in view.
    pub fn square(&self, at: Point) -> Option<Rect> {
        let [columns, rows] = self.stage.camera.squares();
        let offset = self.size.fold(i64::from(at.x) - columns.start, i64::from(at.y) - rows.start);
        let x = columns.start + i64::from(offset.x);
        let y = rows.start + i64::from(offset.y);
        (x < columns.end && y < rows.end).then(|| self.stage.square(x, y))
    }

    /// The ends of a line between two squares, if either is in view. To one that is not, it takes the shorter way.
    pub fn line(&self, from: Point, to: Point) -> Option<[Pos2; 2]> {
        let (x, y) =
            self.size.signed(self.size.fold(i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y)));
        let shorter_way = Vec2::new(x as f32, y as f32) * self.stage.camera.zoom() as f32;
        match [from, to].map(|at| self.square(at).map(|rect| rect.center())) {
            [Some(from), Some(to)] => Some([from, to]),
            [Some(from), None] => Some([from, from + shorter_way]),
            [None, Some(to)] => Some([to - shorter_way, to]),
            [None, None] => None,
        }
    }
}
