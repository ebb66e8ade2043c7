//! The window, from one frame of the page to the next.

use std::rc::Rc;
use std::time::Duration;

use corelife_league::StoredSettings;
use corelife_studio::battle::bout::Bout;
use corelife_studio::host::start::Start;
use corelife_studio::workspace;
use corelife_window::App;
use corelife_window::egui::{CursorIcon, Modifiers, Pos2, RawInput, Rect, ViewportId};
use serde::{Deserialize, Serialize};

use crate::host::PageHost;
use crate::input::Input;
use crate::painter;

#[derive(Deserialize)]
pub struct Opening {
    pub seed: u32,
    site: String,
    /// How many web workers it may have.
    workers: usize,
    /// Those of the hill that serves the page, so that a draft is tried as it will be fought there.
    hill_settings: Option<StoredSettings>,
    /// This tab's, from before a reload.
    session: Option<String>,
    /// What a tab of release 0.2.0 kept in its place.
    draft_path: Option<String>,
}

/// A change to make to the browser's history.
#[derive(Serialize)]
struct Step {
    is_new: bool,
    fragment: String,
    session: String,
}

#[derive(Serialize)]
pub struct Stored {
    /// Whether the page can close with nothing lost.
    is_safe: bool,
    steps: Vec<Step>,
}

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
    result_text: String,
    screen_text: String,
    steps: Vec<Step>,
}

pub struct Session {
    pub host: Rc<PageHost>,
    pub app: App,
    modifiers: Modifiers,
    caret: Option<[f32; 2]>,
}

impl Session {
    pub fn new(Opening { site, workers, hill_settings, session, draft_path, .. }: Opening) -> Self {
        let host = Rc::new(PageHost::new(site, hill_settings.is_some(), workers));
        let bout = Bout::showcase(hill_settings.map(|stored| stored.0).unwrap_or_default(), fastrand::u64(..1_000_000));
        let own = session.as_deref().and_then(workspace::Session::parse);
        let own = own.or_else(|| Some(workspace::Session::of_draft_at(&*host, &draft_path?)));
        let app = App::new(host.clone(), Start::Welcome(bout), own).expect("a hill has room for two");
        Self { host, app, modifiers: Modifiers::NONE, caret: None }
    }

    pub fn go_to(&mut self, fragment: &str, step: Option<&str>) {
        self.app.go_to(fragment, step.and_then(workspace::Session::parse).as_ref());
    }

    pub fn keep_work(&mut self) -> Stored {
        Stored { is_safe: self.app.keep_work(), steps: self.take_steps() }
    }

    fn take_steps(&mut self) -> Vec<Step> {
        let steps = self.app.take_history_steps().into_iter();
        steps
            .map(|step| Step { is_new: step.is_new, fragment: step.fragment, session: step.session.to_json() })
            .collect()
    }

    pub fn frame(&mut self, Frame { size, scale, input }: Frame) -> Drawn {
        let events = input.into_iter().filter_map(|input| input.interpret(&mut self.modifiers, &self.host)).collect();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size.into()));
        let mut input = RawInput { events, modifiers: self.modifiers, screen_rect, ..Default::default() };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        let output = self.app.frame(input);
        painter::paint(output.textures_delta, self.app.context().tessellate(output.shapes, output.pixels_per_point));
        let caret = output.platform_output.ime.map(|field| field.cursor_rect.min.into());
        // A press takes the keyboard from a field for a moment, and a phone's keyboard must not drop meanwhile.
        let is_clicking = self.app.context().input(|input| input.pointer.any_down() || input.pointer.any_released());
        self.caret = caret.or(self.caret.filter(|_| is_clicking));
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
            caret: self.caret,
            result_text: self.app.result_in_words(),
            screen_text: self.app.screen_in_words(),
            steps: self.take_steps(),
        }
    }
}
