//! The laboratory: Life on its own, to run, draw, study and keep.

mod controls;
mod dialogs;
mod keyboard;
mod library;
mod saving;
mod side_panel;
mod state;
mod view;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use corelife_life::{Options, Pattern};
use corelife_studio::camera::{Camera, World};

use self::dialogs::Dialog;
use self::state::{Lab, Task};
use self::view::Picture;
use super::egui::{self, Context, Event, Rect};
use super::file_picker::{self, FilePicker};
use super::help::Help;
use super::shell::Screen;
use super::{outside, theme, transport};
use crate::patterns;

/// What takes the place of the scene, and so must wait if that is unsaved.
#[derive(Clone)]
enum Departure {
    Open(Box<Pattern>),
    Quit,
}

enum Notice {
    Done(String),
    Problem(String),
}

pub(super) struct LabScreen {
    lab: Lab,
    camera: Camera,
    /// Whether the cursor was last moved by keys, and so needs showing.
    keyed: bool,
    picture: Picture,
    help: Help,
    picker: FilePicker,
    dialog: Option<Dialog>,
    loading: Task<Pattern>,
    notice: Option<Notice>,
    waiting_keys: Vec<Event>,
    timeline_end: u64,
    finished: bool,
}

impl LabScreen {
    pub fn new(pattern: Pattern, options: Options) -> Result<Self> {
        let mut screen = Self {
            lab: Lab::new(pattern, options)?,
            camera: Camera::new(World::Plane),
            keyed: false,
            picture: Picture::new(),
            help: Help::default(),
            picker: FilePicker::new("Open a pattern", &crate::patterns::endings()),
            dialog: None,
            loading: Task::idle(),
            notice: None,
            waiting_keys: Vec::new(),
            timeline_end: 1,
            finished: false,
        };
        screen.fit();
        Ok(screen)
    }

    /// Does something that can fail, and shows why if it does.
    fn attempt(&mut self, action: impl FnOnce(&mut Lab) -> Result<()>) {
        if let Err(error) = action(&mut self.lab) {
            self.notice = Some(Notice::Problem(format!("{error:#}")));
        }
    }

    fn load(&mut self, path: PathBuf) {
        self.loading = Task::start(move |_| patterns::find_named(&file_picker::ordinary_file(&path)?));
    }

    fn ask_to_depart(&mut self, departure: Departure) {
        if self.lab.is_unsaved() {
            self.ask_to_save(Some(departure));
        } else {
            self.depart(departure);
        }
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Quit => self.finished = true,
            Departure::Open(pattern) => {
                self.attempt(|lab| lab.open(*pattern));
                self.fit();
            }
        }
    }

    fn receive_files(&mut self) {
        if let Some(path) = outside::take_dropped().pop() {
            self.load(path);
        }
        match self.dialog.is_none().then(|| self.loading.take()).flatten() {
            Some(Ok(pattern)) => self.ask_to_depart(Departure::Open(pattern.into())),
            Some(Err(error)) => self.attempt(|_| Err(error)),
            None => {}
        }
    }

    fn show_notice(&self, ctx: &Context, stage: Rect) {
        let (text, edge) = match &self.notice {
            Some(Notice::Problem(text)) => (text.as_str(), theme::DANGER),
            Some(Notice::Done(text)) => (text.as_str(), theme::LINE),
            None if self.loading.is_busy() => ("Opening…", theme::LINE),
            None if self.lab.stamp.is_some() => {
                ("Click or Enter puts it down. T turns it, X and Y flip it, Esc drops it.", theme::ACCENT)
            }
            None => return,
        };
        theme::notice(ctx, stage, text, edge);
    }
}

impl Screen for LabScreen {
    fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.pace_keys(ctx);
        let had_input = ctx.input(|input| !input.events.is_empty());
        self.receive_files();
        if self.dialog.is_some() {
            self.show_dialog(ctx);
        } else {
            self.take_keys(ctx);
        }
        let version = self.lab.version();
        self.attempt(|lab| lab.advance(elapsed));
        let moved_on = version != self.lab.version();
        if moved_on {
            self.follow();
        }
        self.side_panel(ctx);
        self.toolbar(ctx);
        transport::bar(ctx, |ui| self.controls(ui));
        let stage = egui::CentralPanel::default().frame(theme::backdrop()).show(ctx, |ui| self.stage(ui, elapsed));
        self.show_notice(ctx, stage.response.rect);
        self.help.show(ctx, keyboard::KEYS, side_panel::legend);
        // Panels are drawn before later controls act, so they need another frame to catch up with them.
        if had_input || moved_on || self.lab.is_busy() || self.loading.is_busy() {
            ctx.request_repaint();
        }
    }

    fn has_unsaved_work(&self) -> bool {
        self.lab.is_unsaved()
    }

    fn close_requested(&mut self) {
        self.ask_to_depart(Departure::Quit);
    }

    fn is_finished(&self) -> bool {
        self.finished
    }
}
