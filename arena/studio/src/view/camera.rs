//! Which part of a grid is in view. Plain state: it knows neither input nor drawing.
//!
//! A *place* is in squares, with square (x,y) covering x..x+1 and y..y+1. A *pixel* is a position in the viewport
//! from its top left, in the display's points.

use std::array::from_fn;
use std::ops::Range;

/// X and Y. Doubles keep a square's place exact far out on the plane.
pub type Pair = [f64; 2];

const LARGEST_ZOOM: f64 = 160.0;
const SMALLEST_ZOOM_ON_PLANE: f64 = 1e-15;
/// The time in which a glide covers about two thirds of what is left.
const GLIDE_SECONDS: f64 = 0.07;

/// The shape of the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum World {
    /// Wraps at this size. Each square is shown once at most, so panning rolls the grid through a fixed frame.
    Torus(Pair),
    /// Ends at this size.
    Bounded(Pair),
    /// Has no edges.
    Plane,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct View {
    centre: Pair,
    zoom: f64,
}

/// A view that glides towards wherever it was last sent.
#[derive(Clone, Debug)]
pub struct Camera {
    world: World,
    viewport: Pair,
    now: View,
    goal: View,
    /// The corners to keep in view when the viewport changes, until the view is moved.
    fitted: Option<[Pair; 2]>,
}

impl Camera {
    /// A camera on the whole of a finite world, or on the middle of the plane.
    pub fn new(world: World) -> Self {
        let view = View { centre: [0.0; 2], zoom: 8.0 };
        let mut camera = Self { world, viewport: [1.0; 2], now: view, goal: view, fitted: None };
        camera.fit_world();
        camera.now = camera.goal;
        camera
    }

    fn size(&self) -> Option<Pair> {
        match self.world {
            World::Torus(size) | World::Bounded(size) => Some(size),
            World::Plane => None,
        }
    }

    pub fn set_viewport(&mut self, viewport: Pair) {
        let viewport = viewport.map(|side| side.max(1.0));
        if viewport != self.viewport {
            self.viewport = viewport;
            if let Some([min, max]) = self.fitted {
                self.fit(min, max);
                self.now = self.goal;
            }
        }
    }

    /// Glides to show the whole of a finite world.
    pub fn fit_world(&mut self) {
        if let Some(size) = self.size() {
            self.fit([0.0; 2], size);
        }
    }

    /// Glides to show everything between two places.
    pub fn fit(&mut self, min: Pair, max: Pair) {
        self.goal.zoom = self.allowed_zoom(self.zoom_to_hold(from_fn(|axis| max[axis] - min[axis])));
        self.centre_on(from_fn(|axis| min[axis].midpoint(max[axis])));
        self.fitted = Some([min, max]);
    }

    /// Glides to a place, on a torus by the shorter way round.
    pub fn centre_on(&mut self, place: Pair) {
        if let World::Torus(size) = self.world {
            let Self { now, .. } = self;
            now.centre =
                from_fn(|axis| now.centre[axis] - ((now.centre[axis] - place[axis]) / size[axis]).round() * size[axis]);
        }
        self.aim(View { centre: place, ..self.goal });
    }

    /// Glides to a place, and in to `zoom` if the view is farther out than that.
    pub fn close_in_on(&mut self, place: Pair, zoom: f64) {
        self.goal.zoom = self.allowed_zoom(self.goal.zoom.max(zoom));
        self.centre_on(place);
    }

    /// Glides to a place if it has left the middle of the view, unless the whole world is in sight.
    pub fn keep_in_view(&mut self, place: Pair) {
        let strays = (0..2).any(|axis| {
            let span = self.viewport[axis] / self.goal.zoom;
            let mut offset = place[axis] - self.goal.centre[axis];
            if let World::Torus(size) = self.world {
                offset -= (offset / size[axis]).round() * size[axis];
            }
            offset.abs() > 0.35 * span && self.size().is_none_or(|size| span + 0.5 < size[axis])
        });
        if strays {
            self.centre_on(place);
        }
    }

    /// Moves the picture at once, as a hand on it would.
    pub fn drag(&mut self, pixels: Pair) {
        self.goal = self.now;
        self.pan(pixels.map(|distance| -distance));
        self.now = self.goal;
    }

    /// Glides the view by so many pixels.
    pub fn pan(&mut self, pixels: Pair) {
        let View { centre, zoom } = self.goal;
        self.aim(View { centre: from_fn(|axis| centre[axis] + pixels[axis] / zoom), zoom });
    }

    /// Glides closer by `factor`, keeping still the place under `pixel`.
    pub fn zoom_about(&mut self, pixel: Pair, factor: f64) {
        let place = self.place_at(pixel);
        let zoom = self.allowed_zoom(self.goal.zoom * factor);
        let centre = from_fn(|axis| place[axis] - (pixel[axis] - self.viewport[axis] / 2.0) / zoom);
        self.aim(View { centre, zoom });
    }

    fn aim(&mut self, mut goal: View) {
        if let World::Bounded(size) = self.world {
            goal.centre = from_fn(|axis| {
                let margin = (self.viewport[axis] / goal.zoom).min(size[axis]) / 2.0;
                goal.centre[axis].clamp(margin, size[axis] - margin)
            });
        }
        self.goal = goal;
        self.fitted = None;
    }

    fn zoom_to_hold(&self, size: Pair) -> f64 {
        (self.viewport[0] / size[0]).min(self.viewport[1] / size[1])
    }

    fn allowed_zoom(&self, zoom: f64) -> f64 {
        zoom.max(self.size().map_or(SMALLEST_ZOOM_ON_PLANE, |size| self.zoom_to_hold(size))).min(LARGEST_ZOOM)
    }

    /// Lets time pass, and says whether the camera is still moving.
    pub fn glide(&mut self, seconds: f64) -> bool {
        let now = self.now;
        let goal = self.goal;
        let left = (-seconds / GLIDE_SECONDS).exp();
        // Squares per pixel change in step with the centre, which is what keeps the place under the pointer still.
        let between = |from: f64, to: f64| to + (from - to) * left;
        self.now = View {
            centre: from_fn(|axis| between(now.centre[axis], goal.centre[axis])),
            zoom: between(now.zoom.recip(), goal.zoom.recip()).recip(),
        };
        let close = (0..2).all(|axis| (self.now.centre[axis] - goal.centre[axis]).abs() * goal.zoom < 0.2);
        if close && (self.now.zoom / goal.zoom - 1.0).abs() < 0.001 {
            self.now = goal;
        }
        self.now != goal
    }

    /// Whether the view is as [`fit`](Self::fit) left it.
    pub fn is_fitted(&self) -> bool {
        self.fitted.is_some()
    }

    /// Pixels to a square.
    pub fn zoom(&self) -> f64 {
        self.now.zoom
    }

    /// The place under a pixel. On a torus it is not folded.
    pub fn place_at(&self, pixel: Pair) -> Pair {
        from_fn(|axis| self.now.centre[axis] + (pixel[axis] - self.viewport[axis] / 2.0) / self.now.zoom)
    }

    /// The pixel over a place, which on a torus is not folded either.
    pub fn pixel_of(&self, place: Pair) -> Pair {
        from_fn(|axis| (place[axis] - self.now.centre[axis]) * self.now.zoom + self.viewport[axis] / 2.0)
    }

    /// The top-left and bottom-right corners of what is shown.
    pub fn shown(&self) -> [Pair; 2] {
        [-0.5, 0.5].map(|side| {
            from_fn(|axis| {
                let centre = self.now.centre[axis];
                let span = self.viewport[axis] / self.now.zoom;
                match self.world {
                    World::Torus(size) => centre + side * span.min(size[axis]),
                    World::Bounded(size) => (centre + side * span).clamp(0.0, size[axis]),
                    World::Plane => centre + side * span,
                }
            })
        })
    }

    /// The columns and rows that are shown, wholly or in part. On a torus they are not folded.
    pub fn squares(&self) -> [Range<i64>; 2] {
        let [min, max] = self.shown();
        from_fn(|axis| (min[axis] + 1e-6).floor() as i64..(max[axis] - 1e-6).ceil() as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera(world: World) -> Camera {
        let mut camera = Camera::new(world);
        camera.set_viewport([800.0, 600.0]);
        camera
    }

    fn settle(camera: &mut Camera) {
        assert!((0..600).any(|_| !camera.glide(1.0 / 60.0)), "the camera never stops");
    }

    #[test]
    fn a_fitted_torus_shows_each_square_once_at_any_window_size() {
        let mut camera = camera(World::Torus([100.0, 50.0]));
        assert_eq!((camera.zoom(), camera.squares()), (8.0, [0..100, 0..50]));
        camera.set_viewport([1000.0, 200.0]);
        assert_eq!((camera.zoom(), camera.squares()), (4.0, [0..100, 0..50]));
    }

    #[test]
    fn the_place_under_the_pointer_stays_still_throughout_a_zoom() {
        let mut camera = camera(World::Torus([100.0; 2]));
        let pointer = [220.0, 90.0];
        let place = camera.place_at(pointer);
        camera.zoom_about(pointer, 5.0);
        while camera.glide(0.01) {
            let [x, y] = camera.pixel_of(place);
            assert!((x - 220.0).hypot(y - 90.0) < 1e-6);
        }
        assert_eq!(camera.zoom(), 30.0);
    }

    #[test]
    fn a_torus_rolls_and_comes_back_the_short_way() {
        let mut camera = camera(World::Torus([100.0; 2]));
        camera.drag([6.0 * 310.0, 0.0]);
        assert_eq!(camera.squares(), [-310..-210, 0..100]);
        camera.fit_world();
        assert_eq!(camera.squares(), [-10..90, 0..100]);
        settle(&mut camera);
        assert_eq!(camera.squares(), [0..100, 0..100]);
    }

    #[test]
    fn a_bounded_grid_cannot_be_lost() {
        let mut camera = camera(World::Bounded([40.0; 2]));
        camera.zoom_about([0.0; 2], 0.01);
        settle(&mut camera);
        camera.drag([5000.0, -5000.0]);
        assert_eq!((camera.zoom(), camera.squares()), (15.0, [0..40, 0..40]));
    }

    #[test]
    fn the_plane_can_be_seen_far_from_its_middle() {
        let mut camera = camera(World::Plane);
        camera.fit([1e9, -30.0], [1e9 + 80.0, 30.0]);
        settle(&mut camera);
        assert_eq!(camera.squares(), [1_000_000_000..1_000_000_080, -30..30]);
    }
}
