//! The lessons: a task, an answer to mend, and a field with the goal drawn on it.

mod caption;
mod code;
mod drawing;
mod field;
mod layout;
mod list;
mod running;
mod task;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use corelife_studio::battle::bout::Bout;
use corelife_studio::lesson::{Answer, Checking, Lesson, Verdict};
use corelife_studio::workspace::{Workspace, WorkspaceError};
use egui::{Context, Event, Key, Modifiers};

use self::field::LessonField;
use self::list::{Choice, LessonList};
use crate::editor::source::SourceView;
use crate::editor::symbols::SymbolKeys;
use crate::focus;
use crate::host::Host;

/// How often a check's progress is drawn.
const REFRESH: Duration = Duration::from_millis(50);

/// What the user asked for that this screen does not do itself.
pub(crate) enum Request {
    Open(Arc<Lesson>),
    OpenFile(PathBuf),
    /// Show this battle in the arena, paused at this tick, or else playing.
    Watch(Box<Bout>, Option<u32>),
    /// Hand the user this warrior as a file.
    Download(String),
    /// Work on the answer in the editor, where it has this seat in this battle.
    Edit(Box<Bout>, usize),
}

/// What a small screen shows beside the field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pane {
    Task,
    Code,
}

/// The part of the task's panel that is to be scrolled into view.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reveal {
    Top,
    LastHint,
}

pub(crate) struct LessonScreen {
    host: Rc<dyn Host>,
    workspace: Workspace,
    answer: Answer,
    field: LessonField,
    source: SourceView,
    symbols: SymbolKeys,
    /// The text that the field shows.
    shown_text: String,
    checking: Option<Checking>,
    /// The latest, and the text that it is about.
    verdict: Option<(Verdict, String)>,
    /// One more than there are hints shows the solution too.
    hints_shown: usize,
    pane: Pane,
    reveal: Option<Reveal>,
    list: Option<LessonList>,
    request: Option<Request>,
}

impl LessonScreen {
    pub fn new(host: Rc<dyn Host>, workspace: Workspace, answer: Answer) -> Self {
        let mut screen = Self {
            host,
            workspace,
            field: LessonField::new(&answer),
            source: SourceView::in_lesson(),
            symbols: SymbolKeys::default(),
            shown_text: answer.draft.text().into(),
            answer,
            checking: None,
            verdict: None,
            hints_shown: 0,
            pane: Pane::Task,
            reveal: Some(Reveal::Top),
            list: None,
            request: None,
        };
        // Whoever opens somebody's answer wants to see how it does.
        if screen.answer.is_linked() {
            screen.check();
        }
        screen
    }

    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    fn lesson(&self) -> Arc<Lesson> {
        Arc::clone(&self.answer.lesson)
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// Brings the answer and the workspace up to date with each other.
    pub fn keep(&mut self) -> Result<(), WorkspaceError> {
        self.answer.keep()
    }

    /// Replaces the answer, as a step that can be undone.
    pub fn set_text(&mut self, text: &str) {
        self.answer.draft.set(text.into());
        self.follow_text();
    }

    fn follow_text(&mut self) {
        if self.shown_text != self.answer.draft.text() {
            self.shown_text = self.answer.draft.text().into();
            self.checking = None;
            self.field.follow(&self.answer);
        }
    }

    fn check(&mut self) {
        self.follow_text();
        self.verdict = None;
        self.checking = Some(Checking::start(&*self.host, self.lesson(), self.answer.source()));
    }

    fn poll_check(&mut self, ctx: &Context) {
        let Some(checking) = &mut self.checking else { return };
        let Some(verdict) = checking.take() else { return ctx.request_repaint_after(REFRESH) };
        match &verdict {
            Ok(figures) => {
                self.answer.record_pass(*figures);
                self.field.play_pass(*figures);
            }
            Err(failure) => failure.scene.into_iter().for_each(|scene| self.field.show_scene(scene)),
        }
        self.verdict = Some((verdict, self.shown_text.clone()));
        self.checking = None;
        self.pane = Pane::Task;
        self.reveal = Some(Reveal::Top);
        ctx.request_repaint();
    }

    fn has_passed(&self) -> bool {
        matches!(&self.verdict, Some((Ok(_), text)) if *text == self.shown_text)
    }

    fn open_list(&mut self) {
        self.list = Some(LessonList::new(Rc::clone(&self.host), &self.workspace, &self.answer));
    }

    /// After the last lesson comes the list.
    fn go_on(&mut self) {
        match self.answer.lesson.next() {
            Some(next) => self.request = Some(Request::Open(next)),
            None => self.open_list(),
        }
    }

    fn show_list(&mut self, ctx: &Context) {
        let Some(choice) = self.list.as_mut().and_then(|list| list.show(ctx)) else { return };
        self.list = None;
        self.request = match choice {
            Choice::Lesson(lesson) => Some(Request::Open(lesson)),
            Choice::File(path) => Some(Request::OpenFile(path)),
            Choice::Close => None,
        };
        ctx.request_repaint();
    }

    /// Acts on the keys that are this screen's own, and leaves the rest to the source and the field.
    fn take_keys(&mut self, ctx: &Context) {
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| match *event {
            Event::Key { key, pressed: true, modifiers, .. } => !self.take_key(ctx, key, modifiers),
            _ => true,
        });
        ctx.input_mut(|input| input.events = events);
    }

    fn take_key(&mut self, ctx: &Context, key: Key, modifiers: Modifiers) -> bool {
        match key {
            Key::Enter if modifiers.command && modifiers.shift => self.go_on(),
            Key::Enter if modifiers.command => self.check(),
            Key::Z if modifiers.command && !modifiers.shift => self.answer.draft.undo(),
            Key::Z | Key::Y if modifiers.command => self.answer.draft.redo(),
            Key::O if modifiers.command => self.open_list(),
            Key::Enter if !ctx.wants_keyboard_input() && !focus::is_navigating(ctx) => self.show_code(),
            _ => return self.source.key(&mut self.answer.draft, key, modifiers),
        }
        self.source.close_menu();
        true
    }

    fn show_code(&mut self) {
        self.pane = Pane::Code;
        self.source.take_keyboard();
    }

    pub fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        // An open dialog takes the keys, so it comes first.
        self.show_list(ctx);
        self.symbols.type_pending(ctx);
        self.take_keys(ctx);
        self.follow_text();
        self.poll_check(ctx);
        self.field.advance(ctx, &*self.host, elapsed);
        self.lay_out(ctx, elapsed);
        if self.shown_text != self.answer.draft.text() {
            ctx.request_repaint();
        }
    }
}
