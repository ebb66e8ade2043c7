//! The five screens, and the ways between them. Each keeps its state while another is shown.

mod editing;
mod keeping;
mod learning;
mod opening;
mod page;
mod sharing;
mod work;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use corelife_life::{Options, Pattern, segregation};
use corelife_studio::battle::bout::Bout;
use corelife_studio::host::files::FileError;
use corelife_studio::host::start::Start;
use corelife_studio::lab::LabError;
use corelife_studio::lesson::LessonError;
use corelife_studio::link::Link;
use corelife_studio::workspace::{Kept, Opponents, Seating, Session, Workspace};
use corelife_vm::SetupError;
use egui::Context;

pub use self::keeping::HistoryStep;
use self::keeping::Keeper;
use crate::arena::{ArenaScreen, Request};
use crate::clipboard;
use crate::editor::EditorScreen;
use crate::host::{Host, new_seed};
use crate::lab::{self, LabScreen};
use crate::lessons::LessonScreen;
use crate::narrow::{self, is_narrow};
use crate::reload::Reloader;
use crate::setup::{Choice, Setup};
use crate::top_bar::{self, Tab};
use crate::town::TownScreen;
use crate::work_list::WorkList;

/// Why a [`Start`] cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum StartError {
    #[error(transparent)]
    Battle(#[from] SetupError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the link's warrior {0}")]
    Warrior(#[from] Box<corelife_warriors::Rejected>),
    #[error(transparent)]
    Laboratory(#[from] LabError),
    #[error(transparent)]
    Town(#[from] segregation::SettingsError),
    #[error(transparent)]
    Lesson(#[from] LessonError),
}

enum DraftChoice {
    /// The warrior of the battle with this number.
    Seat(usize),
    /// A small warrior to start from.
    New,
    /// The answer to the lesson that is open.
    Answer,
    File(PathBuf),
    Kept(Box<Kept>),
}

enum AfterDraft {
    Edit(DraftChoice),
    Quit,
}

/// What the strip under the tabs says, until it is dismissed.
enum Message {
    Warning(String),
    News(String),
    /// Why the link in the page's address cannot be opened.
    BadLink(String),
    /// What was copied from this screen. It waits until the clipboard has it.
    Copied(Tab, String),
}

pub(crate) struct Screens {
    host: Rc<dyn Host>,
    workspace: Workspace,
    keeper: Keeper,
    tab: Tab,
    drawn_tab: Option<Tab>,
    /// It has the line-up, settings and seed, for the editor too.
    arena: ArenaScreen,
    seating: Seating,
    /// The dialog, and whether the battle was playing before it opened.
    setup: Option<(Setup, bool)>,
    reloader: Reloader,
    editor: Option<EditorScreen>,
    /// What is to happen once the user agrees to leave the draft.
    after_draft: AfterDraft,
    lab: Option<LabScreen>,
    town: Option<TownScreen>,
    lessons: Option<LessonScreen>,
    /// The opening of the editor's draft, if that is the lesson's answer.
    lesson_draft: Option<u32>,
    work_list: Option<WorkList>,
    watched: Vec<PathBuf>,
    shows_welcome: bool,
    message: Option<Message>,
    finished: bool,
}

impl Screens {
    pub fn new(host: Rc<dyn Host>, start: Start, own_session: Option<Session>) -> Result<Self, StartError> {
        let (bout, opponents) = match &start {
            Start::Welcome(bout) | Start::Showcase(bout) => (bout.clone(), Opponents::Showcase),
            Start::Arena(bout) | Start::Editor(_, bout) => (bout.clone(), Opponents::Chosen),
            Start::AtTick(bout, _) => (bout.clone(), Opponents::Linked),
            _ => (Bout::showcase(Default::default(), new_seed()), Opponents::Showcase),
        };
        let calendar = Rc::clone(&host);
        let workspace = Workspace::new(host.clone(), move || calendar.date());
        let is_reload = own_session.is_some();
        let session = own_session.or_else(|| workspace.session()).unwrap_or_default();
        let mut screens = Self {
            keeper: Keeper::new(session.clone()),
            workspace,
            tab: Tab::Arena,
            drawn_tab: None,
            arena: ArenaScreen::new(Rc::clone(&host), bout)?,
            seating: Seating::without_draft(opponents),
            setup: None,
            reloader: Reloader::default(),
            editor: None,
            after_draft: AfterDraft::Quit,
            lab: None,
            town: None,
            lessons: None,
            lesson_draft: None,
            work_list: None,
            watched: Vec::new(),
            shows_welcome: false,
            message: None,
            finished: false,
            host: Rc::clone(&host),
        };
        match start {
            Start::Welcome(_) => screens.resume(&session, is_reload),
            Start::Showcase(_) => screens.shows_welcome = !session.is_welcomed,
            Start::Arena(_) => {}
            Start::AtTick(_, tick) => screens.arena.go_to_tick(tick),
            Start::Editor(path, _) => screens.edit_first_warrior_as(&path)?,
            Start::Laboratory(pattern, options) => {
                screens.resume_unseen(session);
                screens.tab = Tab::Laboratory;
                screens.lab = Some(LabScreen::new(host, screens.workspace.clone(), pattern, options)?);
            }
            Start::Town(settings, seed) => {
                screens.resume_unseen(session);
                screens.tab = Tab::Town;
                screens.town = Some(TownScreen::new(host, settings, seed)?);
            }
            Start::Lesson(shared) => {
                screens.resume_unseen(session);
                screens.open_lesson(&shared, None)?;
            }
        }
        Ok(screens)
    }

    pub fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        let has_input = ctx.input(|input| !input.events.is_empty());
        // An open dialog takes the keys, so it comes first.
        self.show_work_list(ctx);
        self.top_bar(ctx);
        let tab = self.tab;
        if self.drawn_tab.replace(tab) != Some(tab) {
            narrow::set_drawer_open(ctx, false);
            // A button of the last screen must not keep the keys from this one.
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        match tab {
            Tab::Arena => self.arena_frame(ctx, elapsed),
            Tab::Editor => self.editor_frame(ctx),
            Tab::Laboratory => self.lab_frame(ctx, elapsed),
            Tab::Town => self.town().frame(ctx, elapsed),
            Tab::Lessons => self.lessons_frame(ctx, elapsed),
        }
        self.editor.iter_mut().for_each(EditorScreen::follow_file);
        self.watch_files();
        self.keep_when_due(ctx, has_input);
        if self.tab != tab {
            ctx.request_repaint();
        }
    }

    fn show(&mut self, tab: Tab) {
        match tab {
            Tab::Editor if self.editor.is_none() => self.edit_first_draft(),
            Tab::Arena => self.show_arena(),
            tab => self.tab = tab,
        }
    }

    fn top_bar(&mut self, ctx: &Context) {
        let draft = self.editor.as_ref().filter(|_| !matches!(self.tab, Tab::Editor | Tab::Lessons));
        let mut shares = false;
        let mut lists_work = false;
        let chosen = top_bar::tabs(ctx, self.tab, |ui| {
            shares = top_bar::share_button(ui, self.tab);
            lists_work = top_bar::work_button(ui);
            draft.into_iter().filter(|_| !is_narrow(ctx)).for_each(|editor| editor.summary(ui));
        });
        chosen.into_iter().for_each(|tab| self.show(tab));
        if shares {
            self.share(ctx);
        }
        if lists_work {
            self.open_work_list();
        }
        self.strip(ctx);
    }

    /// Only the most pressing strip is shown, so that a small screen keeps its field.
    fn strip(&mut self, ctx: &Context) {
        self.message.take_if(|message| matches!(message, Message::Copied(tab, _) if *tab != self.tab));
        let mut is_dismissed = false;
        match &self.message {
            _ if self.keeper.failure().is_some() => self.offer_unkept_work(ctx),
            Some(Message::Warning(text) | Message::BadLink(text)) => {
                is_dismissed = top_bar::warning(ctx, text);
            }
            Some(Message::News(text)) => is_dismissed = top_bar::news(ctx, text),
            Some(Message::Copied(_, text)) if clipboard::is_copied(ctx) => is_dismissed = top_bar::news(ctx, text),
            _ if self.shows_welcome && self.tab == Tab::Arena => {
                let answer = top_bar::welcome(ctx);
                self.shows_welcome = answer.is_none();
                if answer == Some(true) {
                    self.tab = Tab::Lessons;
                }
            }
            _ if self.tab == Tab::Editor && self.answer_in_editor().is_some() && top_bar::answer_in_editor(ctx) => {
                self.tab = Tab::Lessons;
            }
            _ => {}
        }
        self.message.take_if(|_| is_dismissed);
    }

    fn arena_frame(&mut self, ctx: &Context, elapsed: Duration) {
        // An open dialog takes the keys, so it comes first.
        self.set_up(ctx);
        // Saves wait while the dialog is open, so that its older copy of a warrior cannot undo them.
        if self.setup.is_none() {
            if let Some(bout) = self.reloader.follow(&*self.host, self.arena.bout()) {
                self.arena.load(bout).expect("whether a battle can start does not depend on its programs");
            }
            self.reloader.show(ctx);
        }
        self.arena.frame(ctx, elapsed);
        match self.arena.take_request() {
            Some(Request::Setup) => _ = self.open_setup(),
            Some(Request::Edit(warrior)) => self.edit(DraftChoice::Seat(warrior)),
            None => {}
        }
    }

    fn open_setup(&mut self) -> &mut Setup {
        let setup = self.setup.take().unwrap_or_else(|| {
            let setup = Setup::new(Rc::clone(&self.host), self.arena.bout(), self.seating.draft_seat, self.drafts());
            (setup, self.arena.set_playing(false))
        });
        &mut self.setup.insert(setup).0
    }

    fn set_up(&mut self, ctx: &Context) {
        let Some((setup, was_playing)) = &mut self.setup else { return };
        match setup.show(ctx) {
            Some(Choice::Fight(bout, draft_seat)) => {
                let sources = |bout: &Bout| Vec::from_iter(bout.entrants.iter().map(|entrant| entrant.source.clone()));
                let is_linked =
                    self.seating.opponents == Opponents::Linked && sources(&bout) == sources(self.arena.bout());
                if let Err(error) = self.arena.load(bout) {
                    return setup.refuse(error.into());
                }
                let opponents = if is_linked { Opponents::Linked } else { Opponents::Chosen };
                self.seating = Seating { opponents, draft_seat };
                self.setup = None;
            }
            Some(Choice::Cancel) => {
                self.arena.set_playing(*was_playing);
                self.setup = None;
            }
            None => {}
        }
    }

    /// It starts with the session's pattern.
    fn lab(&mut self) -> &mut LabScreen {
        self.lab.get_or_insert_with(|| {
            let lab =
                LabScreen::new(Rc::clone(&self.host), self.workspace.clone(), Pattern::default(), Options::default());
            let mut lab = lab.expect("the plane holds an empty pattern");
            lab.reopen(self.keeper.session.pattern.as_ref());
            lab
        })
    }

    fn lab_frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.lab().frame(ctx, elapsed);
        match self.lab().take_request() {
            Some(lab::Request::Quit) => self.request_close(),
            Some(lab::Request::Left) => {
                self.lab = None;
                self.request_close();
            }
            Some(lab::Request::Share(pattern)) => self.copy_link(ctx, Link::Pattern(*pattern), "this pattern"),
            None => {}
        }
    }

    /// It starts with the session's settings and seed.
    fn town(&mut self) -> &mut TownScreen {
        self.town.get_or_insert_with(|| {
            let start = |settings, seed| TownScreen::new(Rc::clone(&self.host), settings, seed);
            let kept = match self.keeper.session.town.as_deref().map(Link::parse) {
                Some(Ok(Link::Town(town))) => start(town.settings, town.seed).ok(),
                _ => None,
            };
            kept.unwrap_or_else(|| start(Default::default(), new_seed()).expect("the default settings are allowed"))
        })
    }

    fn watch_files(&mut self) {
        let draft = self.editor.as_ref().and_then(EditorScreen::path);
        let paths = || self.reloader.paths().iter().map(PathBuf::as_path).chain(draft);
        if !paths().eq(&self.watched) {
            self.watched = paths().map(PathBuf::from).collect();
            self.host.watch(&self.watched);
        }
    }

    pub fn file_changed(&mut self, path: PathBuf) {
        if let Some(editor) = &mut self.editor {
            editor.file_changed(&path);
        }
        self.reloader.file_changed(path);
    }

    pub fn warn(&mut self, message: String) {
        self.message = Some(Message::Warning(message));
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.editor.as_ref().is_some_and(EditorScreen::is_unsaved)
            || self.lab.as_ref().is_some_and(LabScreen::is_unsaved)
            || self.unkept_answer().is_some()
    }

    /// Stores everything, and asks about a draft's file and about anything that could not be stored. Each screen calls
    /// this again once it has been left.
    pub fn request_close(&mut self) {
        self.keep_work();
        self.work_list = None;
        if let Some(editor) = self.editor.as_mut().filter(|editor| editor.needs_saving()) {
            editor.leave();
            self.tab = Tab::Editor;
            self.after_draft = AfterDraft::Quit;
        } else if let Some(lab) = self.lab.as_mut().filter(|lab| !lab.state().is_kept()) {
            lab.leave();
            self.tab = Tab::Laboratory;
        } else if self.unkept_answer().is_some() && self.keeper.failure().is_some() {
            // The strip offers it as a download. Once that is dismissed, the window may close.
            self.tab = Tab::Lessons;
        } else {
            self.finished = true;
        }
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }
}
