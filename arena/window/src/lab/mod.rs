//! The laboratory: Life on its own, to run, draw, study and keep.

mod census;
mod controls;
mod dialogs;
mod keeping;
mod keyboard;
mod library;
mod prompt;
mod saving;
mod sharing;
mod side_panel;
mod view;

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use corelife_life::format::{self, ReadOptions, Reading, Warning};
use corelife_life::{Cells, Options, Pattern};
use corelife_studio::host::task::Task;
use corelife_studio::lab::{Lab, LabError};
use corelife_studio::patterns;
use corelife_studio::view::camera::{Camera, World};
use corelife_studio::workspace::Workspace;
use corelife_text::shown;
use egui::{Context, Rect};

use self::census::CensusPanel;
use self::library::Library;
use self::prompt::Prompt;
use self::saving::{NextScene, Saving, Sower};
use crate::file_picker::FilePicker;
use crate::help::Help;
use crate::host::Host;
use crate::problem::{Problem, Result};
use crate::stage::Raster;
use crate::{clipboard, narrow, theme, transport};

enum Dialog {
    Library(Box<Library>),
    File,
    Rule(Prompt),
    Generation(Prompt),
    Save(Saving),
    Sower(Sower),
    /// Whether to share the start of the run, or the generation that is shown.
    Share,
    /// Whether the scene takes the rule of this pattern, which is to be stamped into it.
    StampRule(Box<Pattern>),
}

/// What the user asked for that the laboratory does not do itself.
pub(crate) enum Request {
    Share(Box<Pattern>),
    Quit,
    /// The user has agreed to give up the scene, so that the window can close.
    Left,
}

/// The cells' version, whether ages show, and the stamp where it hovers.
type Picture = Raster<((u64, u128), bool, Option<Cells>)>;

enum Notice {
    Done(String),
    /// It waits until the clipboard has the text.
    Copied(String),
    Problem(String),
}

pub(crate) struct LabScreen {
    host: Rc<dyn Host>,
    workspace: Workspace,
    lab: Lab,
    camera: Camera,
    /// Whether the cursor was last moved by keys, and so needs showing.
    keyed: bool,
    picture: Picture,
    census: CensusPanel,
    help: Help,
    picker: FilePicker,
    dialog: Option<Dialog>,
    loading: Task<Result<Reading>>,
    notice: Option<Notice>,
    timeline_end: u64,
    request: Option<Request>,
}

impl LabScreen {
    pub fn new(host: Rc<dyn Host>, workspace: Workspace, pattern: Pattern, options: Options) -> Result<Self, LabError> {
        let mut screen = Self {
            lab: Lab::new(pattern, options)?,
            camera: Camera::new(World::Plane),
            keyed: false,
            picture: Picture::new(),
            census: CensusPanel::default(),
            help: Help::default(),
            picker: FilePicker::new(Rc::clone(&host), "Open a pattern", &patterns::endings()),
            dialog: None,
            loading: Task::default(),
            notice: None,
            timeline_end: 1,
            request: None,
            workspace,
            host,
        };
        screen.fit();
        Ok(screen)
    }

    /// Does something that can fail, and shows why if it does.
    fn attempt(&mut self, action: impl FnOnce(&mut Lab) -> Result<(), LabError>) {
        if let Err(error) = action(&mut self.lab) {
            self.complain(error);
        }
    }

    fn complain(&mut self, error: impl Into<Problem>) {
        self.notice = Some(Notice::Problem(error.into().headline));
    }

    /// Opens a pattern's file in the background.
    pub fn load(&mut self, path: &Path) {
        let bytes = self.host.read_existing(path, format::MAX_FILE_BYTES);
        let path = path.to_owned();
        self.loading = Task::start(&*self.host, async move {
            let reading = format::read_with(&bytes?, &ReadOptions::default());
            let mut reading = reading.map_err(|fault| Problem::new(format!("{}: {fault}", shown(&path))))?;
            reading.pattern = patterns::named_after(&path, reading.pattern);
            Ok(reading)
        });
    }

    /// A drawing stays in the workspace, so it is asked about only if it cannot be stored.
    fn ask_to_leave_for(&mut self, next: NextScene) {
        if self.lab.keep(&self.workspace).is_ok() {
            self.leave_for(next);
        } else {
            self.ask_to_save(Some(next));
        }
    }

    fn leave_for(&mut self, next: NextScene) {
        match next {
            NextScene::Quit => return self.request = Some(Request::Left),
            NextScene::Open(pattern) => self.attempt(|lab| lab.open(*pattern)),
            NextScene::Play(pattern) => self.attempt(|lab| lab.play(*pattern)),
            NextScene::Resume(kept) => self.attempt(|lab| lab.resume(*kept)),
        }
        self.fit();
    }

    fn paste(&mut self, text: &str) {
        match self.lab.read_pasted(text) {
            Ok(reading) => {
                self.show_warnings("In that text", &reading.warnings);
                self.stamp(reading.pattern);
            }
            Err(error) => self.complain(error),
        }
    }

    /// Picks up a pattern, and asks about its rule if the scene has another.
    fn stamp(&mut self, pattern: Pattern) {
        match self.lab.offer_stamp(pattern) {
            Ok(pattern) => self.dialog = pattern.map(|pattern| Dialog::StampRule(pattern.into())),
            Err(error) => self.complain(error),
        }
    }

    fn show_warnings(&mut self, place: &str, warnings: &[Warning]) {
        if !warnings.is_empty() {
            let warnings: Vec<String> = warnings.iter().map(ToString::to_string).collect();
            self.notice = Some(Notice::Done(format!("{place}, {}.", warnings.join("; "))));
        }
    }

    fn receive_file(&mut self) {
        match self.dialog.is_none().then(|| self.loading.take()).flatten().map(|loaded| loaded?) {
            Some(Ok(Reading { pattern, warnings, .. })) => {
                self.show_warnings("In that file", &warnings);
                self.ask_to_leave_for(NextScene::Open(pattern.into()));
            }
            Some(Err(error)) => self.complain(error),
            None => {}
        }
    }

    fn show_notice(&self, ctx: &Context, stage: Rect) {
        let (text, edge) = match &self.notice {
            Some(Notice::Problem(text)) => (text.as_str(), theme::DANGER),
            Some(Notice::Done(text)) => (text.as_str(), theme::LINE),
            Some(Notice::Copied(text)) if clipboard::is_copied(ctx) => (text.as_str(), theme::LINE),
            _ if self.loading.is_busy() => ("Opening…", theme::LINE),
            _ if self.lab.stamp.is_some() => {
                ("Click or Enter puts it down. T turns it, X and Y flip it, Esc drops it.", theme::ACCENT)
            }
            _ => return,
        };
        theme::notice(ctx, stage, text, edge);
    }

    pub fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.receive_file();
        if self.dialog.is_some() {
            self.show_dialog(ctx);
        } else {
            self.take_keys(ctx);
        }
        let version = self.lab.version();
        let host = Rc::clone(&self.host);
        self.attempt(|lab| lab.advance(elapsed, &*host));
        let moved_on = version != self.lab.version();
        if moved_on {
            self.follow();
        }
        self.side_panel(ctx);
        self.toolbar(ctx);
        transport::bar(ctx, |ui| self.controls(ui));
        let stage = egui::CentralPanel::default().frame(narrow::backdrop(ctx)).show(ctx, |ui| self.stage(ui, elapsed));
        self.show_notice(ctx, stage.response.rect);
        self.help.show(ctx, |_| {}, keyboard::KEYS, side_panel::legend);
        if moved_on || self.lab.is_busy() || self.loading.is_busy() {
            ctx.request_repaint();
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.lab.is_unsaved()
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    /// Asks to be rid of the scene, which the user may refuse.
    pub fn leave(&mut self) {
        self.ask_to_leave_for(NextScene::Quit);
    }
}
