//! The four screens, and the ways between them. Each keeps its state while another is shown.

mod editing;
mod page;
mod sharing;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use corelife_life::{Options, Pattern, segregation};
use corelife_studio::battle::bout::Bout;
use corelife_studio::editor::RecoveryCopy;
use corelife_studio::host::files::{FileError, has_ending};
use corelife_studio::host::start::Start;
use corelife_studio::lab::LabError;
use corelife_studio::patterns;
use corelife_vm::SetupError;
use egui::Context;

use crate::arena::{ArenaScreen, Request};
use crate::editor::EditorScreen;
use crate::host::{Host, new_seed};
use crate::lab::LabScreen;
use crate::narrow::is_narrow;
use crate::reload::Reloader;
use crate::setup::{Choice, Setup};
use crate::top_bar::{self, Tab};
use crate::town::TownScreen;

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
}

enum DraftChoice {
    /// The warrior of the battle with this number.
    Seat(usize),
    /// A small warrior to start from.
    New,
    File(PathBuf),
    Recover(RecoveryCopy),
}

enum AfterDraft {
    Edit(DraftChoice),
    Quit,
}

pub(crate) struct Screens {
    host: Rc<dyn Host>,
    tab: Tab,
    arena: ArenaScreen,
    /// The dialog, and whether the battle was playing before it opened.
    setup: Option<(Setup, bool)>,
    reloader: Reloader,
    editor: Option<EditorScreen>,
    /// What is to happen once the user agrees to leave the draft.
    after_draft: AfterDraft,
    lab: Option<LabScreen>,
    town: Option<TownScreen>,
    watched: Vec<PathBuf>,
    shows_welcome: bool,
    /// The last of them is on offer.
    recovery_copies: Vec<RecoveryCopy>,
    warning: Option<String>,
    /// The screen from which a link was copied, and the words that say so.
    shared: Option<(Tab, String)>,
    finished: bool,
}

impl Screens {
    pub fn new(host: Rc<dyn Host>, start: Start) -> Result<Self, StartError> {
        let bout = match &start {
            Start::Welcome(bout) | Start::Arena(bout) | Start::AtTick(bout, _) | Start::Editor(_, bout) => bout.clone(),
            _ => Bout::showcase(Default::default(), new_seed()),
        };
        let mut screens = Self {
            tab: Tab::Arena,
            arena: ArenaScreen::new(Rc::clone(&host), bout)?,
            setup: None,
            reloader: Reloader::default(),
            editor: None,
            after_draft: AfterDraft::Quit,
            lab: None,
            town: None,
            watched: Vec::new(),
            shows_welcome: matches!(start, Start::Welcome(_)),
            recovery_copies: RecoveryCopy::all(&*host),
            warning: None,
            shared: None,
            finished: false,
            host: Rc::clone(&host),
        };
        match start {
            Start::Welcome(_) | Start::Arena(_) => {}
            Start::AtTick(bout, tick) => screens.show_battle(bout, tick)?,
            Start::Editor(path, bout) => {
                screens.tab = Tab::Editor;
                screens.editor = Some(EditorScreen::open(host, &path, bout)?);
            }
            Start::Laboratory(pattern, options) => {
                screens.tab = Tab::Laboratory;
                screens.lab = Some(LabScreen::new(host, pattern, options)?);
            }
            Start::Town(settings, seed) => {
                screens.tab = Tab::Town;
                screens.town = Some(TownScreen::new(host, settings, seed)?);
            }
        }
        Ok(screens)
    }

    pub fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.top_bar(ctx);
        let tab = self.tab;
        match tab {
            Tab::Arena => self.arena_frame(ctx, elapsed),
            Tab::Editor => self.editor_frame(ctx),
            Tab::Laboratory => self.lab_frame(ctx, elapsed),
            Tab::Town => self.town().frame(ctx, elapsed),
        }
        if let Some(editor) = &mut self.editor {
            editor.tend_files(ctx);
        }
        self.watch_files();
        if self.tab != tab {
            ctx.request_repaint();
        }
    }

    pub fn show(&mut self, tab: Tab) {
        match tab {
            Tab::Editor if self.editor.is_none() => self.edit(self.first_draft()),
            Tab::Arena => self.show_arena(),
            tab => self.tab = tab,
        }
    }

    fn top_bar(&mut self, ctx: &Context) {
        let draft = self.editor.as_ref().filter(|_| self.tab != Tab::Editor);
        let mut action = None;
        let chosen = top_bar::tabs(ctx, self.tab, |ui| {
            action = self.sharing_buttons(ui);
            draft.into_iter().filter(|_| !is_narrow(ctx)).for_each(|editor| editor.summary(ui));
        });
        chosen.into_iter().for_each(|tab| self.show(tab));
        self.act(ctx, action);
        self.warning.take_if(|message| top_bar::warning(ctx, message));
        self.offer_recovery(ctx);
        if self.shows_welcome
            && self.tab == Tab::Arena
            && let Some(writes) = top_bar::welcome(ctx)
        {
            self.shows_welcome = false;
            if writes {
                self.edit(DraftChoice::New);
            }
        }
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
        let open = || (Setup::new(Rc::clone(&self.host), self.arena.bout()), self.arena.set_playing(false));
        &mut self.setup.get_or_insert_with(open).0
    }

    fn set_up(&mut self, ctx: &Context) {
        let Some((setup, was_playing)) = &mut self.setup else { return };
        match setup.show(ctx) {
            Some(Choice::Fight(bout)) => match self.arena.load(bout) {
                Ok(()) => self.setup = None,
                Err(error) => setup.refuse(error.into()),
            },
            Some(Choice::Cancel) => {
                self.arena.set_playing(*was_playing);
                self.setup = None;
            }
            None => {}
        }
    }

    fn lab(&mut self) -> &mut LabScreen {
        let empty = || LabScreen::new(Rc::clone(&self.host), Pattern::default(), Options::default());
        self.lab.get_or_insert_with(|| empty().expect("the plane holds an empty pattern"))
    }

    fn lab_frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.lab().frame(ctx, elapsed);
        if self.lab().take_quit_request() || self.lab.take_if(|lab| lab.has_left()).is_some() {
            self.request_close();
        }
    }

    fn town(&mut self) -> &mut TownScreen {
        let usual = || TownScreen::new(Rc::clone(&self.host), Default::default(), new_seed());
        self.town.get_or_insert_with(|| usual().expect("the default settings are allowed"))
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

    /// A pattern goes to the laboratory. Warriors join the battle, unless the editor is shown.
    pub fn open_files(&mut self, paths: &[PathBuf]) {
        let Some(last) = paths.last() else { return };
        let is_pattern = patterns::endings().iter().any(|ending| has_ending(last, ending));
        if is_pattern || (self.tab == Tab::Laboratory && !has_ending(last, "cl")) {
            self.tab = Tab::Laboratory;
            self.lab().load(last);
        } else if self.tab == Tab::Editor {
            self.edit(DraftChoice::File(last.clone()));
        } else {
            self.tab = Tab::Arena;
            self.open_setup().add_files(paths);
        }
    }

    pub fn warn(&mut self, message: String) {
        self.warning = Some(message);
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.editor.as_ref().is_some_and(EditorScreen::is_unsaved)
            || self.lab.as_ref().is_some_and(LabScreen::is_unsaved)
    }

    /// Asks about the draft and then about the drawing. Each screen calls this again once it has been left.
    pub fn request_close(&mut self) {
        if let Some(editor) = self.editor.as_mut().filter(|editor| editor.is_unsaved()) {
            editor.leave();
            self.tab = Tab::Editor;
            self.after_draft = AfterDraft::Quit;
        } else if let Some(lab) = self.lab.as_mut().filter(|lab| lab.is_unsaved()) {
            lab.leave();
            self.tab = Tab::Laboratory;
        } else {
            self.close_editor();
            self.finished = true;
        }
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }
}
