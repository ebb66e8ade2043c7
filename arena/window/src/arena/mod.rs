//! The arena: a battle, its scoreboard, its debugger and its controls.

mod banner;
mod breakpoint_list;
mod chain;
mod close_up;
mod controls;
mod dock;
pub(crate) mod field_view;
mod history;
mod inspector;
mod legend;
pub(crate) mod overlay;
pub(crate) mod projection;
mod rows;
mod scoreboard;
mod sharing;
mod side_panel;
mod source_pane;
mod square_history;
mod thread_list;
mod watch_list;

use std::rc::Rc;
use std::time::Duration;

use corelife_studio::battle::bout::Bout;
use corelife_studio::debugger::{Debugger, Forecast, Stride, Thread};
use corelife_studio::view::camera::{Camera, World};
use corelife_vm::{SetupError, Size};
use egui::{Context, Rect, Ui};

use self::breakpoint_list::BreakpointList;
pub(crate) use self::close_up::{READING_ZOOM, SMALLEST_VALUE, SMALLEST_ZOOM};
use self::dock::Dock;
use self::field_view::FieldView;
use self::legend::Legend;
use self::projection::middle;
use self::square_history::SquareHistory;
use crate::help::Help;
use crate::host::{Host, frame_budget};
use crate::stage::{self, Stage};
use crate::{narrow, theme, transport};

/// What the user asked for that the arena does not do itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    /// Choose warriors and settings.
    Setup,
    /// Edit the warrior with this number.
    Edit(usize),
}

/// The tabs of the side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Panel {
    Scores,
    Debug,
    Breakpoints,
}

/// What a forecast depends on: the arena's version, and the selected thread.
type ForecastKey = ((u64, u64), Option<Thread>);

pub(crate) struct ArenaScreen {
    host: Rc<dyn Host>,
    arena: Debugger,
    request: Option<Request>,
    camera: Camera,
    field: FieldView,
    legend: Legend,
    help: Help,
    breakpoints: BreakpointList,
    dock: Dock,
    square_history: SquareHistory,
    /// Whether the Debug tab has the selected square's history, in place of its present state.
    shows_history: bool,
    forecast: Option<(ForecastKey, Option<Forecast>)>,
    timeline_end: u64,
    panel: Panel,
    /// Whether the camera keeps the selected thread in view.
    follows: bool,
    banner_dismissed: bool,
    /// The tick at which the battle is paused or is heading for, or 0 while it plays.
    resting_tick: u32,
}

fn camera(size: Size) -> Camera {
    Camera::new(World::Torus([size.width.into(), size.height.into()]))
}

fn introduction(ui: &mut Ui) {
    ui.heading("The game");
    crate::help::the_game(ui);
    ui.add_space(8.0);
}

impl ArenaScreen {
    pub fn new(host: Rc<dyn Host>, bout: Bout) -> Result<Self, SetupError> {
        Ok(Self {
            host,
            camera: camera(bout.settings.size),
            arena: Debugger::new(bout)?,
            request: None,
            field: FieldView::new(),
            legend: Legend::default(),
            help: Help::default(),
            breakpoints: BreakpointList::new(),
            dock: Dock::default(),
            square_history: SquareHistory::default(),
            shows_history: false,
            forecast: None,
            timeline_end: 1,
            panel: Panel::Scores,
            follows: true,
            banner_dismissed: false,
            resting_tick: 0,
        })
    }

    pub fn bout(&self) -> &Bout {
        self.arena.bout()
    }

    /// Plays another battle, keeping the speed and the breakpoints. If it cannot start, nothing changes.
    pub fn load(&mut self, bout: Bout) -> Result<(), SetupError> {
        let old_size = self.bout().settings.size;
        let size = bout.settings.size;
        let has_same_seed = bout.seed == self.bout().seed;
        self.arena.load(bout)?;
        self.arena.pacer.set_running(true);
        self.resting_tick = 0;
        if size != old_size {
            self.camera = camera(size);
        } else if has_same_seed {
            self.fit_for_replay();
        } else {
            self.camera.fit_world();
        }
        Ok(())
    }

    /// A close view is of use only if the battle will stop there again.
    fn fit_for_replay(&mut self) {
        if self.arena.breakpoints.is_empty() {
            self.camera.fit_world();
        }
    }

    /// A battle that is over plays again from its start.
    fn play_or_pause(&mut self) {
        if self.arena.battle().is_over() {
            self.fit_for_replay();
        }
        self.arena.toggle();
    }

    /// Plays or pauses, and returns whether it was playing.
    pub fn set_playing(&mut self, plays: bool) -> bool {
        let was_playing = self.arena.pacer.is_running();
        self.arena.pacer.set_running(plays);
        was_playing
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    fn reseed(&mut self) {
        let bout = Bout { seed: crate::host::new_seed(), ..self.bout().clone() };
        match self.arena.load(bout) {
            Ok(()) => self.camera.fit_world(),
            Err(problem) => self.arena.notice = Some(format!("That seed {problem}.")),
        }
    }

    fn explain_exit(&mut self, warrior: usize) {
        self.arena.explain_exit(warrior);
        self.panel = Panel::Debug;
        self.banner_dismissed = true;
        self.close_in_on_selection();
    }

    fn show_selection(&mut self) {
        self.panel = Panel::Debug;
        self.arena.square.into_iter().for_each(|at| self.camera.keep_in_view(middle(at)));
    }

    fn close_in_on_selection(&mut self) {
        if let Some(at) = self.arena.square {
            self.camera.close_in_on(middle(at), close_up::SMALLEST_ZOOM * 1.5);
        }
    }

    /// Operand arrows are for the selected thread, or in the debugger or at a crawl for the one that runs next.
    fn update_forecast(&mut self) {
        let crawling = self.arena.pacer.speed().unit == Stride::Instruction;
        let studied = self.panel == Panel::Debug && !self.arena.is_playing() && self.arena.square.is_none();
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
        self.panel = Panel::Debug;
    }

    fn notice(&self, ctx: &Context, stage: Rect) {
        let Some(notice) = &self.arena.notice else { return };
        let is_in_panel = self.panel == Panel::Debug
            && self.arena.autopsy.as_ref().is_some_and(|autopsy| autopsy.explanation() == *notice);
        if !is_in_panel {
            theme::notice(ctx, stage, notice, theme::DANGER);
        }
    }

    fn ending(&mut self, ui: &mut Ui) {
        let Some(outcome) = self.arena.battle().outcome() else {
            self.banner_dismissed = false;
            return;
        };
        if self.banner_dismissed {
            return;
        }
        match banner::show(ui, self.arena.bout(), &outcome) {
            Some(banner::Choice::Replay) => self.play_or_pause(),
            Some(banner::Choice::NewSeed) => {
                self.reseed();
                self.arena.pacer.set_running(true);
            }
            Some(banner::Choice::Explain(warrior)) => self.explain_exit(warrior),
            Some(banner::Choice::Dismiss) => self.banner_dismissed = true,
            None => {}
        }
    }

    pub fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.arena.advance(elapsed, frame_budget(&*self.host));
        self.shortcuts(ctx);
        self.update_forecast();
        self.side_panel(ctx);
        transport::bar(ctx, |ui| self.controls(ui));
        if !narrow::is_narrow(ctx) && self.dock.show(ctx, &mut self.arena) {
            self.show_selection();
        }
        let stage = egui::CentralPanel::default().frame(narrow::backdrop(ctx)).show(ctx, |ui| self.stage(ui, elapsed));
        self.notice(ctx, stage.response.rect);
        self.help.show(ctx, introduction, controls::KEYS, |ui| self.legend.show_fully(ui));
        if self.arena.is_playing() {
            self.resting_tick = 0;
        } else if !self.arena.is_travelling() {
            self.resting_tick = self.tick();
        }
        if self.arena.is_moving() {
            ctx.request_repaint();
        }
    }
}
