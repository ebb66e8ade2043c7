//! Runs an [`App`] frame by frame, and finds things by the text that it draws.

use std::rc::Rc;
use std::time::Duration;

use corelife_studio::battle::bout::Bout;
use corelife_studio::host::start::Start;
use corelife_studio::link::{Link, SharedBattle};
use corelife_studio::workspace::{Session, Workspace};
use corelife_warriors::Entrant;
use corelife_window::egui::epaint::ClippedShape;
use corelife_window::egui::{Color32, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, Vec2, vec2};
use corelife_window::{App, HistoryStep};

use crate::host::FakeHost;

/// Enough frames for any run of keys to be taken and any dialog to be laid out.
const USUAL_FRAMES: usize = 6;
const MOST_FRAMES: usize = 5000;
pub const FRAMES_TO_STORE: usize = 12;
const BACKDROP: Color32 = Color32::from_rgb(8, 10, 16);

/// A battle of built-ins, with the default settings.
pub fn bout(names: &[&str], seed: u64) -> Bout {
    let entrants = names.iter().map(|name| Entrant::built_in(name).unwrap()).collect();
    Bout { entrants, settings: Default::default(), seed }
}

/// A text that was drawn, with the rectangle that it had to stay in.
pub struct Drawn {
    pub text: String,
    pub place: Rect,
    pub clip: Rect,
}

pub struct Window {
    pub app: App,
    pub host: Rc<FakeHost>,
    pub size: Vec2,
    /// The text in the last frame that is not clipped away, in the order in which it was drawn.
    pub texts: Vec<Drawn>,
    /// The ground of the field, the grid or the source.
    pub stage: Rect,
    /// The steps that a browser's history would have, with the present one last.
    pub history: Vec<HistoryStep>,
}

impl Window {
    pub fn open(start: Start) -> Self {
        Self::open_on(Rc::default(), start)
    }

    pub fn open_on(host: Rc<FakeHost>, start: Start) -> Self {
        Self::with_session(host, start, None)
    }

    /// As the page opens, or the command with no arguments.
    pub fn visit(host: Rc<FakeHost>) -> Self {
        Self::open_on(host, welcome())
    }

    fn with_session(host: Rc<FakeHost>, start: Start, session: Option<Session>) -> Self {
        let app = App::new(host.clone(), start, session).unwrap();
        let size = vec2(1024.0, 640.0);
        let mut window = Self { app, host, size, texts: Vec::new(), stage: Rect::NOTHING, history: Vec::new() };
        window.frames(USUAL_FRAMES);
        window
    }

    /// As a page is reloaded.
    pub fn reload(mut self) -> Self {
        self.app.keep_work();
        self.frames(1);
        Self::with_session(self.host.beside(), welcome(), self.history.pop().map(|step| step.session))
    }

    /// As a link is opened in the page.
    pub fn go_to(&mut self, link: &Link) {
        let fragment = link.to_url("").unwrap();
        self.app.go_to(&fragment, None);
        self.history.push(HistoryStep { is_new: true, fragment, session: Session::default() });
        self.frames(USUAL_FRAMES);
    }

    pub fn go_back(&mut self) {
        self.history.pop();
        let step = self.history.last().unwrap();
        self.app.go_to(&step.fragment, Some(&step.session));
        self.frames(USUAL_FRAMES);
    }

    /// Once the window has had time to store its state.
    pub fn address(&mut self) -> String {
        self.frames(FRAMES_TO_STORE);
        self.history.last().unwrap().fragment.clone()
    }

    pub fn workspace(&self) -> Workspace {
        Workspace::new(self.host.clone(), || 1)
    }

    /// Returns whether there is more to come with no input.
    fn frame(&mut self, events: Vec<Event>) -> bool {
        let had_jobs = self.host.pass_time();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let shapes = self.app.frame(RawInput { events, screen_rect, ..Default::default() }).shapes;
        self.texts.clear();
        for ClippedShape { clip_rect: clip, shape } in shapes {
            match shape {
                Shape::Text(text) => {
                    let place = text.galley.rect.translate(text.pos.to_vec2());
                    if clip.is_positive() && clip.intersects(place) {
                        self.texts.push(Drawn { text: text.galley.text().into(), place, clip });
                    }
                }
                Shape::Rect(ground) if ground.fill == BACKDROP && ground.corner_radius == 0.into() => {
                    self.stage = ground.rect;
                }
                _ => {}
            }
        }
        for step in self.app.take_history_steps() {
            self.history.pop_if(|_| !step.is_new);
            self.history.push(step);
        }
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
    fn find(&self, wanted: &str) -> Option<&Drawn> {
        let texts = || self.texts.iter().rev();
        texts().find(|drawn| drawn.text == wanted).or_else(|| texts().find(|drawn| drawn.text.contains(wanted)))
    }

    pub fn shows(&self, wanted: &str) -> bool {
        self.find(wanted).is_some()
    }

    #[track_caller]
    pub fn expect(&self, wanted: &str) -> &Drawn {
        let Some(found) = self.find(wanted) else {
            panic!("`{wanted}` is not among {:?}", self.texts.iter().map(|drawn| &drawn.text).collect::<Vec<_>>())
        };
        found
    }

    /// The whole of the text that has `wanted` in it.
    #[track_caller]
    pub fn text(&self, wanted: &str) -> String {
        self.expect(wanted).text.clone()
    }

    #[track_caller]
    pub fn place(&self, wanted: &str) -> Rect {
        self.expect(wanted).place
    }

    /// Where the first text that is just `wanted` was drawn on the stage, below the bars at the top.
    pub fn first_place(&self, wanted: &str) -> Rect {
        self.texts.iter().find(|drawn| drawn.text == wanted && drawn.place.top() > 100.0).unwrap().place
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
        self.press_and_release(pos);
        self.send(vec![Event::PointerGone]);
    }

    pub fn double_click_at(&mut self, pos: Pos2) {
        self.press_and_release(pos);
        self.frames(1);
        self.click_at(pos);
    }

    fn press_and_release(&mut self, pos: Pos2) {
        self.frame(vec![Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            let button = PointerButton::Primary;
            let modifiers = Modifiers::NONE;
            self.frame(vec![Event::PointerButton { pos, button, pressed, modifiers }]);
        }
    }

    /// Replaces the draft's text. The editor must have its grid or its source in view.
    pub fn write_source(&mut self, text: &str) {
        self.click("Source");
        self.keys("ctrl+A");
        self.send(vec![Event::Paste(text.into())]);
        self.frames(FRAMES_TO_STORE);
    }

    /// The link that Share copies.
    pub fn share(&mut self) -> Link {
        self.click("Share");
        self.copied_link()
    }

    pub fn copied_link(&self) -> Link {
        self.expect("Copied a link");
        Link::parse(&self.host.clipboard.take().unwrap()).unwrap()
    }

    pub fn share_battle(&mut self) -> SharedBattle {
        let Link::Battle(battle) = self.share() else { panic!("it is not a battle") };
        battle
    }
}

fn welcome() -> Start {
    Start::Welcome(Bout::showcase(Default::default(), 1))
}
