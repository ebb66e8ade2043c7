//! Shows an [`App`] in macroquad's window. A host opens that window, and calls [`Backend::frame`] in its loop.
//!
//! egui-macroquad does this job too, but it reads the clipboard itself, which can block for good, and it brings url and
//! ICU into the build.

mod input;
mod painter;

use egui::{CursorIcon, Pos2, RawInput, Rect, ViewportId, vec2};
pub use macroquad;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::{self, window};

pub use self::input::Composer;
use self::input::Input;
use self::painter::Painter;
use crate::App;

/// The size of a new window, in points.
pub const SIZE: (u32, u32) = (1120, 760);
const USABLE_SCALES: std::ops::RangeInclusive<f32> = 0.25..=8.0;

/// A window that sleeps between frames until there is input or `schedule_update` is called.
pub fn configuration(title: &str) -> Conf {
    let platform =
        miniquad::conf::Platform { blocking_event_loop: true, linux_wm_class: "corelife", ..Default::default() };
    Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: title.into(),
            window_width: SIZE.0 as i32,
            window_height: SIZE.1 as i32,
            high_dpi: true,
            platform,
            ..Default::default()
        },
        update_on: Some(UpdateTrigger {
            key_down: true,
            mouse_down: true,
            mouse_up: true,
            mouse_motion: true,
            mouse_wheel: true,
            specific_key: None,
            touch: true,
        }),
        draw_call_vertex_capacity: painter::MOST_VERTICES,
        draw_call_index_capacity: painter::MOST_INDICES,
        ..Default::default()
    }
}

/// Pixels to a point. On X11 miniquad takes `Xft.dpi` on trust, though 0 or -1 there only means that it is not known.
pub fn scale() -> f32 {
    Some(window::dpi_scale()).filter(|scale| USABLE_SCALES.contains(scale)).unwrap_or(1.0)
}

/// Whether macroquad has emptied the clipboard for this frame. Ask before [`Backend::frame`].
///
/// Its own widgets, which cannot be turned off, copy their empty selection for as long as Ctrl+C or Ctrl+X is down.
pub fn has_emptied_clipboard() -> bool {
    use macroquad::input::{KeyCode, is_key_down, is_key_pressed};
    let has_control = [KeyCode::LeftControl, KeyCode::RightControl].into_iter().any(is_key_down);
    has_control && [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key))
}

/// The link between egui and an open window.
pub struct Backend {
    input: Input,
    painter: Painter,
    cursor: CursorIcon,
}

impl Backend {
    /// The window must be open, with [`configuration`].
    pub fn new(composer: Option<Box<dyn Composer>>) -> Self {
        Self { input: Input::new(composer), painter: Painter::new(), cursor: CursorIcon::Default }
    }

    /// Gives the app the window's input, and draws it. [`App::wait`] then says when the next frame is due.
    pub fn frame(&mut self, app: &mut App) {
        let scale = scale();
        let (width, height) = window::screen_size();
        let (events, modifiers) = self.input.take(scale);
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(width, height) / scale));
        let mut input = RawInput { events, modifiers, screen_rect, ..Default::default() };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        let output = app.frame(input);
        self.set_cursor(output.platform_output.cursor_icon);
        let primitives = app.context().tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint(output.textures_delta, primitives, output.pixels_per_point);
    }

    fn set_cursor(&mut self, cursor: CursorIcon) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window::set_mouse_cursor(match cursor {
                CursorIcon::PointingHand => miniquad::CursorIcon::Pointer,
                CursorIcon::Text => miniquad::CursorIcon::Text,
                CursorIcon::Crosshair => miniquad::CursorIcon::Crosshair,
                CursorIcon::ResizeHorizontal => miniquad::CursorIcon::EWResize,
                _ => miniquad::CursorIcon::Default,
            });
        }
    }
}
