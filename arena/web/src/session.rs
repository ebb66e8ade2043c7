//! The window, from one frame of the page to the next.

use std::rc::Rc;
use std::time::Duration;

use corelife_studio::battle::bout::Bout;
use corelife_studio::host::start::Start;
use corelife_studio::link::Link;
use corelife_vm::Settings;
use corelife_window::App;
use corelife_window::egui::{CursorIcon, Modifiers, Pos2, RawInput, Rect, ViewportId};
use serde::{Deserialize, Serialize};

use crate::host::PageHost;
use crate::input::Input;
use crate::{painter, paths};

#[derive(Deserialize)]
pub struct Frame {
    /// In points.
    size: [f32; 2],
    /// Pixels to a point.
    scale: f32,
    input: Vec<Input>,
}

/// What the page needs to know after a frame.
#[derive(Serialize)]
pub struct Drawn {
    /// Milliseconds until the next frame is due, if one is.
    wait: Option<f64>,
    has_work: bool,
    /// By its name in CSS.
    cursor: &'static str,
    /// Where text would go, if a field has the keyboard.
    caret: Option<[f32; 2]>,
    screen: String,
    battle_text: String,
    screen_text: String,
    draft_file: Option<String>,
}

pub struct Session {
    pub host: Rc<PageHost>,
    pub app: App,
    modifiers: Modifiers,
}

impl Session {
    /// `hill` has the settings of the hill that serves the page, so that a draft is tried as it will be fought there.
    pub fn new(site: String, hill: Option<Settings>) -> Self {
        let host = Rc::new(PageHost::new(site, hill.is_some()));
        let bout = Bout::showcase(hill.unwrap_or_default(), fastrand::u64(..1_000_000));
        let app = App::new(host.clone(), Start::Welcome(bout)).expect("a hill has room for two");
        Self { host, app, modifiers: Modifiers::NONE }
    }

    pub fn open_link(&mut self, text: &str) -> Result<(), Box<dyn std::error::Error>> {
        Ok(self.app.open_link(Link::parse(text)?)?)
    }

    pub fn frame(&mut self, Frame { size, scale, input }: Frame) -> Drawn {
        let events = input.into_iter().filter_map(|input| input.interpret(&mut self.modifiers, &self.host)).collect();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size.into()));
        let mut input = RawInput { events, modifiers: self.modifiers, screen_rect, ..Default::default() };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        let output = self.app.frame(input);
        painter::paint(output.textures_delta, self.app.context().tessellate(output.shapes, output.pixels_per_point));
        Drawn {
            wait: Some(self.app.wait()).filter(|&wait| wait != Duration::MAX).map(|wait| wait.as_secs_f64() * 1000.0),
            has_work: self.host.has_work(),
            cursor: match output.platform_output.cursor_icon {
                CursorIcon::PointingHand => "pointer",
                CursorIcon::Text => "text",
                CursorIcon::Crosshair => "crosshair",
                CursorIcon::ResizeHorizontal => "ew-resize",
                _ => "default",
            },
            caret: output.platform_output.ime.map(|field| field.cursor_rect.min.into()),
            screen: self.app.screen_name(),
            battle_text: self.app.battle_in_words(),
            screen_text: self.app.screen_in_words(),
            draft_file: self.app.draft_file().map(paths::absolute),
        }
    }
}
