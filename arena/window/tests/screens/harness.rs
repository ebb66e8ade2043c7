//! Runs an [`App`] frame by frame, and finds things by the text that it draws.

use std::rc::Rc;
use std::time::Duration;

use corelife_studio::battle::bout::Bout;
use corelife_studio::host::start::Start;
use corelife_warriors::Entrant;
use corelife_window::App;
use corelife_window::egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, vec2};

use crate::host::FakeHost;

/// Enough frames for any run of keys to be taken and any dialog to be laid out.
const USUAL_FRAMES: usize = 6;
const MOST_FRAMES: usize = 5000;

/// A battle of built-ins, with the default settings.
pub fn bout(names: &[&str], seed: u64) -> Bout {
    let entrants = names.iter().map(|name| Entrant::built_in(name).unwrap()).collect();
    Bout { entrants, settings: Default::default(), seed }
}

/// A window of 1024 × 640.
pub struct Window {
    pub app: App,
    pub host: Rc<FakeHost>,
    /// The text in the last frame that is not clipped away, in the order in which it was drawn.
    texts: Vec<(String, Rect)>,
}

impl Window {
    pub fn open(start: Start) -> Self {
        Self::open_on(Rc::default(), start)
    }

    pub fn open_on(host: Rc<FakeHost>, start: Start) -> Self {
        let mut window = Self { app: App::new(host.clone(), start).unwrap(), host, texts: Vec::new() };
        window.frames(USUAL_FRAMES);
        window
    }

    /// Returns whether there is more to come with no input.
    fn frame(&mut self, events: Vec<Event>) -> bool {
        let had_jobs = self.host.pass_time();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1024.0, 640.0)));
        let shapes = self.app.frame(RawInput { events, screen_rect, ..Default::default() }).shapes;
        let texts = shapes.into_iter().filter_map(|clipped| {
            let Shape::Text(text) = clipped.shape else { return None };
            let rect = text.galley.rect.translate(text.pos.to_vec2());
            clipped.clip_rect.intersects(rect).then(|| (text.galley.text().to_owned(), rect))
        });
        self.texts = texts.collect();
        had_jobs || self.app.wait() != Duration::MAX
    }

    pub fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.frame(Vec::new()));
    }

    /// Runs until the window would sleep.
    pub fn rest(&mut self) {
        assert!((0..MOST_FRAMES).any(|_| !self.frame(Vec::new())), "the window never sleeps");
    }

    /// Gives one frame all the events at once, as after a stall.
    pub fn send(&mut self, events: Vec<Event>) {
        let count = events.len();
        self.frame(events);
        self.frames(2 * count + USUAL_FRAMES);
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(text.chars().map(|character| Event::Text(character.into())).collect());
    }

    /// Presses keys such as `ctrl+S Enter`, by egui's names.
    pub fn keys(&mut self, keys: &str) {
        let events = keys.split(' ').flat_map(|chord| {
            let ctrl = chord.contains("ctrl+");
            let shift = chord.contains("shift+");
            let modifiers = Modifiers { ctrl, command: ctrl, shift, ..Modifiers::NONE };
            let key = Key::from_name(chord.rsplit('+').next().unwrap()).unwrap();
            [true, false].map(|pressed| match key {
                Key::C if ctrl && pressed => Event::Copy,
                _ => Event::Key { key, physical_key: None, pressed, repeat: false, modifiers },
            })
        });
        self.send(events.collect());
    }

    /// The topmost text that is just `wanted`, or failing that has it within.
    fn find(&self, wanted: &str) -> Option<&(String, Rect)> {
        let texts = || self.texts.iter().rev();
        texts().find(|(text, _)| text == wanted).or_else(|| texts().find(|(text, _)| text.contains(wanted)))
    }

    pub fn shows(&self, wanted: &str) -> bool {
        self.find(wanted).is_some()
    }

    #[track_caller]
    fn expect(&self, wanted: &str) -> &(String, Rect) {
        let Some(found) = self.find(wanted) else {
            panic!("`{wanted}` is not among {:?}", self.texts.iter().map(|(text, _)| text).collect::<Vec<_>>())
        };
        found
    }

    /// The whole of the text that has `wanted` in it.
    #[track_caller]
    pub fn text(&self, wanted: &str) -> String {
        self.expect(wanted).0.clone()
    }

    #[track_caller]
    pub fn place(&self, wanted: &str) -> Rect {
        self.expect(wanted).1
    }

    /// Where the first text that is just `wanted` was drawn on the stage, below the bars at the top.
    pub fn first_place(&self, wanted: &str) -> Rect {
        self.texts.iter().find(|(text, rect)| text == wanted && rect.top() > 100.0).unwrap().1
    }

    pub fn point_at(&mut self, pos: Pos2) {
        self.send(vec![Event::PointerMoved(pos)]);
        self.rest();
    }

    #[track_caller]
    pub fn click(&mut self, wanted: &str) {
        self.click_at(self.place(wanted).center());
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.frame(vec![Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            let button = PointerButton::Primary;
            let modifiers = Modifiers::NONE;
            self.frame(vec![Event::PointerButton { pos, button, pressed, modifiers }]);
        }
        self.send(vec![Event::PointerGone]);
    }
}
