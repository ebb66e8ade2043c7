//! The arena: a battle, its scoreboard and its controls.

mod banner;
mod field_view;
mod legend;
mod scoreboard;
mod state;

use std::time::Duration;

use corelife_vm::SetupError;

use self::field_view::FieldView;
use self::legend::Legend;
use self::state::{Arena, Stride};
use super::camera::{Camera, World};
use super::egui::{self, Context, Key, Ui};
use super::shell::Screen;
use super::stage::{self, Stage};
use super::{keys, pacer, theme, transport};
use crate::league::Bout;

/// What the user asked for that the arena does not do itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    /// Choose warriors and settings.
    Setup,
    /// Edit the warrior with this number.
    Edit(usize),
}

pub(super) struct ArenaScreen {
    request: Option<Request>,
    arena: Arena,
    camera: Camera,
    field: FieldView,
    legend: Legend,
    banner_dismissed: bool,
    /// Why the last restart failed.
    problem: Option<SetupError>,
}

impl ArenaScreen {
    pub fn new(bout: Bout) -> Result<Self, SetupError> {
        let size = bout.settings.size;
        Ok(Self {
            arena: Arena::new(bout)?,
            camera: Camera::new(World::Torus([size.width.into(), size.height.into()])),
            field: FieldView::new(),
            legend: Legend::default(),
            banner_dismissed: false,
            problem: None,
            request: None,
        })
    }

    pub fn bout(&self) -> &Bout {
        self.arena.bout()
    }

    /// Starts another battle. If it cannot start, nothing changes.
    pub fn load(&mut self, bout: Bout) -> Result<(), SetupError> {
        *self = Self::new(bout)?;
        Ok(())
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    fn replay(&mut self) {
        self.problem = self.arena.restart(self.arena.bout().seed).err();
    }

    fn reseed(&mut self) {
        // Short enough to read off the screen and type after `--seed`.
        self.problem = self.arena.restart(fastrand::u64(..1_000_000)).err();
    }

    fn controls(&mut self, ui: &mut Ui) {
        if transport::play_pause(ui, self.arena.is_playing()) {
            self.problem = self.arena.toggle().err();
        }
        for (label, key, help, stride) in
            [("Step", "s", "Run one instruction", Stride::Instruction), ("Tick", "t", "Run one tick", Stride::Tick)]
        {
            (0..transport::button(ui, label, key, help)).for_each(|_| self.arena.step(stride));
        }
        ui.separator();
        if transport::button(ui, "Restart", "r", "Start again with the same seed") > 0 {
            self.replay();
        }
        if transport::button(ui, "New seed", "n", "Start again with a new seed") > 0 {
            self.reseed();
        }
        if transport::button(ui, "Fit", "f", "Show the whole field") > 0 {
            self.camera.fit_world();
        }
        if transport::button(ui, "Set up", "o", "Choose warriors and settings") > 0 {
            self.request = Some(Request::Setup);
        }
        if transport::button(ui, "Edit", "e", "Edit a warrior") > 0 {
            self.request = Some(Request::Edit(0));
        }
        ui.separator();
        transport::speed(ui, &mut self.arena.pacer);
    }

    fn side_panel(&mut self, ctx: &Context) {
        let width = (ctx.screen_rect().width() * 0.28).clamp(310.0, 400.0).round();
        egui::SidePanel::right("side").frame(theme::panel()).resizable(false).exact_width(width).show(ctx, |ui| {
            egui::TopBottomPanel::bottom("legend").frame(egui::Frame::new()).show_inside(ui, |ui| self.legend.show(ui));
            egui::ScrollArea::vertical().show(ui, |ui| {
                if let Some(problem) = &self.problem {
                    ui.colored_label(theme::DANGER, format!("That seed {problem}"));
                }
                scoreboard::show(ui, self.arena.bout(), self.arena.battle());
            });
        });
    }

    fn ending(&mut self, ctx: &Context, stage: egui::Rect) {
        let Some(outcome) = self.arena.battle().outcome() else {
            self.banner_dismissed = false;
            return;
        };
        self.banner_dismissed |= keys::pressed(ctx, Key::Escape) > 0;
        if self.banner_dismissed {
            return;
        }
        let Some(choice) = banner::show(ctx, stage, self.arena.bout(), &outcome) else { return };
        match choice {
            banner::Choice::Replay => self.replay(),
            banner::Choice::NewSeed => self.reseed(),
            banner::Choice::Dismiss => self.banner_dismissed = true,
        }
        self.arena.pacer.set_running(true);
        ctx.request_repaint();
    }
}

impl Screen for ArenaScreen {
    fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.arena.advance(elapsed, pacer::frame_budget());
        let version = self.arena.version();
        self.side_panel(ctx);
        transport::bar(ctx, |ui| self.controls(ui));
        let stage = egui::CentralPanel::default().frame(theme::backdrop()).show(ctx, |ui| {
            stage::steer_by_keys(ui, &mut self.camera);
            self.field.paint(&Stage::new(ui, &mut self.camera, elapsed, true), &self.arena);
        });
        self.ending(ctx, stage.response.rect);
        // The scoreboard is drawn before the controls act, so it needs another frame to catch up with them.
        if self.arena.is_playing() || self.arena.version() != version {
            ctx.request_repaint();
        }
    }
}
