//! The part of a window that shows a grid: steers a [`Camera`] by mouse and keys, and paints in its coordinates.

use std::ops::Range;
use std::time::Duration;

use corelife_studio::view::camera::{Camera, Pair};
use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Key, Painter, PointerButton, Pos2, Rect, TextureOptions, Ui, Vec2};

use crate::{keys, theme};

/// The scrolling that doubles the zoom, in points. A notch of a wheel is 40.
const SCROLL_TO_DOUBLE: f32 = 100.0;
/// How far an arrow key pans, in points.
const ARROW_PAN: f64 = 60.0;
/// Squares of fewer pixels than this have no room for shapes, and are shown as one colour each.
const SMALLEST_SHAPE: f32 = 4.0;
/// Nor are shapes drawn on more squares than this, which bounds the cost of a frame.
const MOST_SHAPES: i64 = 40_000;

fn pair(vector: Vec2) -> Pair {
    [vector.x.into(), vector.y.into()]
}

/// One frame's view of a grid.
pub(crate) struct Stage<'a> {
    pub camera: &'a Camera,
    /// Clipped to what the camera shows.
    pub painter: Painter,
    /// The pointer's doings over the whole viewport.
    pub response: egui::Response,
}

impl<'a> Stage<'a> {
    /// Fills `ui`. The wheel zooms, and dragging pans: with the middle or right button always, and with the left one
    /// unless the screen keeps that for itself.
    pub fn new(ui: &mut Ui, camera: &'a mut Camera, elapsed: Duration, left_button_pans: bool) -> Self {
        let response = ui.allocate_response(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
        camera.set_viewport(pair(response.rect.size()));
        let dragged = response.dragged() && (left_button_pans || !response.dragged_by(PointerButton::Primary));
        if dragged && response.drag_delta() != Vec2::ZERO {
            camera.drag(pair(response.drag_delta()));
        }
        let scroll = ui.input(|input| input.raw_scroll_delta.y);
        if let Some(pointer) = response.hover_pos().filter(|_| scroll != 0.0) {
            camera.zoom_about(pair(pointer - response.rect.min), (scroll / SCROLL_TO_DOUBLE).exp2().into());
        }
        // A pinch drags and zooms at once, and its next drag would cut a glide short.
        if camera.glide(if dragged { 60.0 } else { elapsed.as_secs_f64() }) {
            ui.ctx().request_repaint();
        }
        let mut stage = Self { camera, painter: ui.painter().clone(), response };
        let [min, max] = stage.camera.shown();
        let shown = stage.rect(min, max);
        stage.painter.rect_stroke(shown, 0, (1.0, theme::LINE), egui::StrokeKind::Outside);
        stage.painter.shrink_clip_rect(shown);
        stage
    }

    /// Where a place is in the window, to the nearest pixel of the display.
    pub fn position(&self, place: Pair) -> Pos2 {
        let [x, y] = self.camera.pixel_of(place);
        (self.response.rect.min + Vec2::new(x as f32, y as f32)).round_to_pixels(self.painter.pixels_per_point())
    }

    pub fn rect(&self, min: Pair, max: Pair) -> Rect {
        Rect::from_min_max(self.position(min), self.position(max))
    }

    pub fn square(&self, x: i64, y: i64) -> Rect {
        self.rect([x as f64, y as f64], [(x + 1) as f64, (y + 1) as f64])
    }

    /// The square under a position in the window, if one is shown there. On a torus it is not folded.
    pub fn square_at(&self, position: Pos2) -> Option<[i64; 2]> {
        let place = self.camera.place_at(pair(position - self.response.rect.min));
        self.painter.clip_rect().contains(position).then(|| place.map(|n| n.floor() as i64))
    }

    /// The side of a square, in pixels of the display.
    pub fn square_pixels(&self) -> f32 {
        self.camera.zoom() as f32 * self.painter.pixels_per_point()
    }

    /// Whether the squares in view are large and few enough to have a shape each.
    pub fn has_room_for_shapes(&self) -> bool {
        let [columns, rows] = self.camera.squares().map(|range| range.end - range.start);
        self.square_pixels() >= SMALLEST_SHAPE && columns * rows <= MOST_SHAPES
    }

    /// Draws lines between the squares, fading in as they grow large enough.
    pub fn grid(&self) {
        let opacity = ((self.camera.zoom() as f32 - 12.0) / 24.0).min(1.0);
        if opacity > 0.0 {
            self.lines(1, 1, theme::LINE.gamma_multiply(opacity * 0.7));
        }
    }

    /// Draws a line before each column that is a multiple of `across`, and each row that is one of `down`.
    pub fn lines(&self, across: i64, down: i64, colour: Color32) {
        let [columns, rows] = self.camera.squares();
        let clip = self.painter.clip_rect();
        for x in columns.skip(1).filter(|x| x % across == 0) {
            self.painter.vline(self.position([x as f64, 0.0]).x + 0.5, clip.y_range(), (1.0, colour));
        }
        for y in rows.skip(1).filter(|y| y % down == 0) {
            self.painter.hline(clip.x_range(), self.position([0.0, y as f64]).y + 0.5, (1.0, colour));
        }
    }
}

/// Pans by the arrow keys, and zooms by Page Up and Page Down. Call it before [`Stage::new`].
pub(crate) fn steer_by_keys(ui: &Ui, camera: &mut Camera) {
    let net = |less, more| keys::pressed(ui.ctx(), more) as f64 - keys::pressed(ui.ctx(), less) as f64;
    let arrows = [net(Key::ArrowLeft, Key::ArrowRight), net(Key::ArrowUp, Key::ArrowDown)];
    if arrows != [0.0; 2] {
        camera.pan(arrows.map(|presses| presses * ARROW_PAN));
    }
    let closer = net(Key::PageDown, Key::PageUp);
    if closer != 0.0 {
        camera.zoom_about(pair(ui.available_size() / 2.0), 1.5f64.powf(closer));
    }
}

/// A picture of the squares in view, at one texel each, made again only when they or their `V`ersion change.
pub(crate) struct Raster<V> {
    made: Option<(Contents<V>, egui::TextureHandle)>,
}

#[derive(PartialEq)]
struct Contents<V> {
    version: V,
    scale: u32,
    squares: [Range<i64>; 2],
    options: TextureOptions,
}

impl<V: PartialEq> Raster<V> {
    pub fn new() -> Self {
        Self { made: None }
    }

    /// Paints the squares in view. `colours` is given their columns and rows, and lists them in reading order.
    pub fn paint(&mut self, stage: &Stage, version: V, colours: impl FnOnce(Range<i64>, Range<i64>) -> Vec<Color32>) {
        self.paint_blocks(stage, 0, version, colours);
    }

    /// The same with a texel for each block of 2^`scale` squares a side. The columns and rows count blocks.
    pub fn paint_blocks(
        &mut self,
        stage: &Stage,
        scale: u32,
        version: V,
        colours: impl FnOnce(Range<i64>, Range<i64>) -> Vec<Color32>,
    ) {
        let blocks = |squares: Range<i64>| squares.start >> scale..(squares.end.saturating_sub(1) >> scale) + 1;
        let [columns, rows] = stage.camera.squares().map(blocks);
        let side = f64::from(scale).exp2();
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let place = |block: i64| block as f64 * side;
        let rect = stage.rect([columns.start, rows.start].map(place), [columns.end, rows.end].map(place));
        // Below a pixel a square, picking the nearest would drop whole rows.
        let options =
            if stage.square_pixels() * (side as f32) < 1.0 { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let contents = Contents { version, scale, squares: [columns.clone(), rows.clone()], options };
        if self.made.as_ref().is_none_or(|(made_for, _)| *made_for != contents) {
            let size = [&columns, &rows].map(|range| (range.end - range.start) as usize);
            let image = ColorImage { size, pixels: colours(columns, rows) };
            let texture = match self.made.take() {
                Some((_, mut texture)) => {
                    texture.set(image, options);
                    texture
                }
                None => stage.painter.ctx().load_texture("squares", image, options),
            };
            self.made = Some((contents, texture));
        }
        let Some((_, texture)) = &self.made else { return };
        stage.painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), Color32::WHITE);
    }
}
