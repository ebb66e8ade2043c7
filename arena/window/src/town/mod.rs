//! Schelling's model: the town, its sliders and its charts.

mod settings;
mod side_panel;
mod town_view;

use std::rc::Rc;
use std::time::Duration;

use corelife_life::segregation::{Settings, SettingsError, Stop};
use corelife_studio::link::{Link, SharedTown};
use corelife_studio::town::Experiment;
use corelife_studio::view::camera::{Camera, World};
use corelife_text::{grouped, percent};
use egui::{Context, Ui};

use self::town_view::TownView;
use crate::help::Help;
use crate::host::{Host, frame_budget};
use crate::stage::{self, Stage};
use crate::{narrow, transport};

const KEYS: &[(&str, &str)] = &[
    ("Space", "Play or pause"),
    ("+ -", "Faster, slower"),
    ("S  Shift+S", "One move forwards, or back"),
    ("E", "Skip to the end"),
    ("R  N", "Restart with the same seed, or a new one"),
    ("[ ]", "Lower the threshold, or raise it"),
    ("Drag, arrows", "Pan"),
    ("Wheel, PgUp PgDn", "Zoom"),
    ("F", "Fit the whole town"),
];
/// The width of the buttons beside the timeline.
const BESIDE_TIMELINE: f32 = 216.0;

pub(crate) struct TownScreen {
    host: Rc<dyn Host>,
    experiment: Experiment,
    camera: Camera,
    view: TownView,
    help: Help,
    /// What is in the seed's field while it is being typed.
    typed_seed: Option<String>,
}

fn camera(settings: &Settings) -> Camera {
    Camera::new(World::Bounded([settings.width.into(), settings.height.into()]))
}

impl TownScreen {
    pub fn new(host: Rc<dyn Host>, settings: Settings, seed: u64) -> Result<Self, SettingsError> {
        let camera = camera(&settings);
        Ok(Self {
            host,
            experiment: Experiment::new(settings, seed)?,
            camera,
            view: TownView::new(),
            help: Help::default(),
            typed_seed: None,
        })
    }

    /// The settings and the seed.
    pub fn link(&self) -> Link {
        Link::Town(SharedTown { settings: self.experiment.settings().clone(), seed: self.experiment.seed() })
    }

    /// While the run plays this does not change, since a screen reader says it at each change.
    pub fn state_in_words(&self) -> String {
        let town = self.experiment.town();
        let rule = self.experiment.settings().relocation.description();
        if self.experiment.is_moving() {
            return format!("{rule}.");
        }
        let state = town.stop().map_or("Paused", Stop::reason);
        let likeness = percent(town.census().likeness());
        format!("{rule}. {state} at move {}, with a mean likeness of {likeness}.", grouped(town.moves()))
    }

    fn controls(&mut self, ui: &mut Ui) {
        let experiment = &mut self.experiment;
        let now = experiment.town().moves();
        let furthest = experiment.history().latest_time().max(1);
        if let Some(goal) = transport::scrubber(ui, now, furthest, BESIDE_TIMELINE) {
            experiment.seek(goal);
        }
        if transport::button(ui, "Restart", "r", "Start again with the same seed") > 0 {
            experiment.restart();
            self.camera.fit_world();
        }
        if transport::button(ui, "New seed", "n", "Scatter the agents afresh") > 0 {
            experiment.change(experiment.settings().clone(), crate::host::new_seed());
            self.camera.fit_world();
        }
        if transport::button(ui, "Fit", "f", "Show the whole town") > 0 {
            self.camera.fit_world();
        }
        ui.end_row();

        if transport::play_pause(ui, experiment.is_playing()) {
            experiment.toggle();
        }
        let [back, forward] = transport::stepper(ui, "Move", 's', "move");
        if back != forward {
            experiment.step(forward as i64 - back as i64);
        }
        if transport::button(ui, "End", "e", "Skip to the end") > 0 {
            experiment.finish();
        }
        transport::speed(ui, &mut experiment.pacer);
    }

    pub fn frame(&mut self, ctx: &Context, elapsed: Duration) {
        self.experiment.advance(elapsed, frame_budget(&*self.host));
        let version = self.experiment.version();
        self.side_panel(ctx);
        transport::bar(ctx, |ui| self.controls(ui));
        // Catching up now keeps a step back from showing the start for a frame.
        self.experiment.advance(Duration::ZERO, frame_budget(&*self.host));
        egui::CentralPanel::default().frame(narrow::backdrop(ctx)).show(ctx, |ui| {
            stage::steer_by_keys(ui, &mut self.camera);
            self.view.paint(&Stage::new(ui, &mut self.camera, elapsed, true), &self.experiment);
        });
        self.help.show(ctx, |_| {}, KEYS, town_view::legend);
        if self.experiment.is_moving() || self.experiment.version() != version {
            ctx.request_repaint();
        }
    }
}
