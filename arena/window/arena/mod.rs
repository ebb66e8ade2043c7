//! The arena: a battle, its scoreboard, its debugger and its controls.

mod banner;
mod breakpoint_list;
mod close_up;
mod controls;
mod field_view;
mod history;
mod inspector;
mod key_queue;
mod legend;
mod overlay;
mod projection;
mod scoreboard;
mod side_panel;

use std::time::Duration;

use corelife_studio::bout::Bout;
use corelife_studio::camera::{Camera, World};
use corelife_studio::debugger::{Debugger, Forecast, Stride, Thread};
use corelife_vm::{SetupError, Size};

use self::breakpoint_list::BreakpointList;
use self::field_view::FieldView;
pub(super) use self::key_queue::KeyQueue;
use self::legend::Legend;
use self::projection::middle;
use super::egui::{self, Context, Rect, Ui};
use super::help::Help;
use super::shell::Screen;
use super::stage::{self, Stage};
use super::{theme, transport};

/// What the user asked for that the arena does not do itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    /// Choose warriors and settings.
    Setup,
    /// Edit the warrior with this number.
    Edit(usize),
}

/// What a forecast depends on: the arena's version, and the selected thread.
type ForecastKey = ((u64, u64), Option<Thread>);

pub(super) struct ArenaScreen {
    arena: Debugger,
    request: Option<Request>,
    camera: Camera,
    field: FieldView,
    legend: Legend,
    help: Help,
    breakpoints: BreakpointList,
    forecast: Option<(ForecastKey, Option<Forecast>)>,
    timeline_end: u64,
    debugging: bool,
    /// Whether the camera keeps the selected thread in view.
    follows: bool,
    banner_dismissed: bool,
}

fn camera(size: Size) -> Camera {
    Camera::new(World::Torus([size.width.into(), size.height.into()]))
}

impl ArenaScreen {
    pub fn new(bout: Bout) -> Result<Self, SetupError> {
        Ok(Self {
            camera: camera(bout.settings.size),
            arena: Debugger::new(bout)?,
            request: None,
            field: FieldView::new(),
            legend: Legend::default(),
            help: Help::default(),
            breakpoints: BreakpointList::new(),
            forecast: None,
            timeline_end: 1,
            debugging: false,
            follows: true,
            banner_dismissed: false,
        })
    }

    pub fn bout(&self) -> &Bout {
        self.arena.bout()
    }

    /// Plays another battle, keeping the view, the speed and the breakpoints. If it cannot start, nothing changes.
    pub fn load(&mut self, bout: Bout) -> Result<(), SetupError> {
        let (old_size, size) = (self.bout().settings.size, bout.settings.size);
        self.arena.load(bout)?;
        self.arena.pacer.set_running(true);
        if size != old_size {
            self.camera = camera(size);
        }
        Ok(())
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    fn reseed(&mut self) {
        let bout = Bout { seed: crate::window::new_seed(), ..self.bout().clone() };
        if let Err(problem) = self.arena.load(bout) {
            self.arena.notice = Some(format!("That seed {problem}."));
        }
    }

    fn explain_exit(&mut self, warrior: usize) {
        self.arena.explain_exit(warrior);
        (self.debugging, self.banner_dismissed) = (true, true);
        if let Some(at) = self.arena.square {
            self.camera.close_in_on(middle(at), close_up::SMALLEST_ZOOM * 1.5);
        }
    }

    /// Operand arrows are for the selected thread, or in the debugger or at a crawl for the one that runs next.
    fn update_forecast(&mut self) {
        let crawling = self.arena.pacer.speed().unit == Stride::Instruction;
        let studied = self.debugging && !self.arena.is_playing() && self.arena.square.is_none();
        let key = (self.arena.version(), self.arena.thread());
        if key.1.is_none() && !crawling && !studied {
            self.forecast = None;
        } else if self.forecast.as_ref().is_none_or(|(made_for, _)| *made_for != key) {
            self.forecast = Some((key, self.arena.forecast()));
            if let Some(thread) = key.1.filter(|_| self.follows) {
                self.camera.keep_in_view(middle(thread.at));
            }
        }
    }

    fn stage(&mut self, ui: &mut Ui, elapsed: Duration) {
        stage::steer_by_keys(ui, &mut self.camera);
        let stage = Stage::new(ui, &mut self.camera, elapsed, true);
        self.field.paint(&stage, &self.arena);
        overlay::paint(&stage, &self.arena, self.forecast.as_ref().and_then(|(_, forecast)| forecast.as_ref()));
        let click = stage.response.interact_pointer_pos().filter(|_| stage.response.clicked());
        let Some([x, y]) = click.and_then(|position| stage.square_at(position)) else { return };
        let at = self.arena.bout().settings.size.fold(x, y);
        if stage.response.double_clicked() {
            self.camera.close_in_on(middle(at), close_up::READING_ZOOM);
        }
        self.arena.select(at);
        self.debugging = true;
    }

    fn notice(&self, ctx: &Context, stage: Rect) {
        let Some(notice) = &self.arena.notice else { return };
        theme::notice(ctx, stage, notice, theme::DANGER);
    }

    fn ending(&mut self, ctx: &Context, stage: Rect) {
        let Some(outcome) = self.arena.battle().outcome() else {
            self.banner_dismissed = false;
            return;
        };
        if self.banner_dismissed || self.arena.notice.is_some() {
            return;
        }
        match banner::show(ctx, stage, self.arena.bout(), &outcome) {
            Some(banner::Choice::Replay) => self.arena.toggle(),
            Some(banner::Choice::NewSeed) => {
                self.reseed();
                self.arena.pacer.set_running(true);
            }
            Some(banner::Choice::Explain(warrior)) => self.explain_exit(warrior),
            Some(banner::Choice::Dismiss) => self.banner_dismissed = true,
            None => {}
        }
    }
}

impl Screen for ArenaScreen {
    fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.arena.advance(elapsed, super::frame_budget());
        self.shortcuts(ctx);
        self.update_forecast();
        self.side_panel(ctx);
        transport::bar(ctx, |ui| self.controls(ui));
        let stage = egui::CentralPanel::default().frame(theme::backdrop()).show(ctx, |ui| self.stage(ui, elapsed));
        self.notice(ctx, stage.response.rect);
        self.ending(ctx, stage.response.rect);
        self.help.show(ctx, controls::KEYS, |ui| self.legend.show_fully(ui));
        // Panels are drawn before later controls act, so they need another frame to catch up with them.
        if self.arena.is_moving() || ctx.input(|input| !input.events.is_empty()) {
            ctx.request_repaint();
        }
    }
}
