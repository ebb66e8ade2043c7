//! The lesson's field, which follows the answer as it is typed, and its controls.

use std::sync::Arc;
use std::time::Duration;

use corelife_studio::battle::bout::Bout;
use corelife_studio::debugger::{Breakpoint, Debugger, Stride};
use corelife_studio::lesson::{Answer, Figures, Lesson, LessonBattle, Scene, Sight, answer_source};
use corelife_studio::view::camera::{Camera, World};
use corelife_warriors::{Entrant, Source};
use egui::{Button, Context, Ui};

use super::layout::pressed_once;
use super::running::Running;
use super::{caption, drawing};
use crate::arena::field_view::FieldView;
use crate::arena::projection::middle;
use crate::arena::{READING_ZOOM, overlay};
use crate::host::{Host, frame_budget};
use crate::stage::{self, Stage};
use crate::transport;

/// A battle is played at a speed at which its goal takes about this long.
const SECONDS_TO_PLAY: f64 = 8.0;

pub(super) struct LessonField {
    lesson: Arc<Lesson>,
    /// The last answer that could fight.
    entrant: Option<Entrant>,
    /// Why the present one cannot.
    unfit: Option<String>,
    running: Option<Running>,
    camera: Camera,
    view: FieldView,
}

impl LessonField {
    pub fn new(answer: &Answer) -> Self {
        let lesson = Arc::clone(&answer.lesson);
        let size = lesson.settings.size;
        let camera = Camera::new(World::Torus([size.width.into(), size.height.into()]));
        let mut field = Self { lesson, entrant: None, unfit: None, running: None, camera, view: FieldView::new() };
        field.follow(answer);
        if field.running.is_none() {
            // The goal is worth seeing while the answer is being mended.
            let _ = field.take_up(answer_source(&answer.lesson.starter.source));
        }
        field
    }

    /// Starts the same battle again with the answer as it is now, if that can fight.
    pub fn follow(&mut self, answer: &Answer) {
        self.unfit = self.take_up(answer.source()).err();
    }

    fn take_up(&mut self, source: Source) -> Result<(), String> {
        let entrant = self.lesson.assemble(source).map_err(|unfit| unfit.to_string())?;
        let is_first = self.running.is_none();
        self.start(&entrant, self.battle().map_or(0, |battle| battle.number))?;
        self.entrant = Some(entrant);
        if is_first || self.camera.is_fitted() || self.lesson.needs_whole_field() {
            self.fit();
        }
        Ok(())
    }

    fn start(&mut self, entrant: &Entrant, number: u32) -> Result<(), String> {
        let battle = self.lesson.battle(entrant, number).map_err(|unfit| unfit.to_string())?;
        let started = match self.running.take() {
            Some(Running { mut debugger, .. }) => debugger.load(battle.bout.clone()).map(|()| debugger),
            None => Debugger::new(battle.bout.clone()),
        };
        let mut debugger = started.map_err(|error| format!("The battle cannot start: {error}."))?;
        debugger.breakpoints.clear();
        debugger.pacer.set_running(false);
        let ticks = self.lesson.par.and_then(|par| par.ticks).unwrap_or(self.lesson.settings.tick_limit);
        let is_fast_enough = |debugger: &Debugger| {
            let speed = debugger.pacer.speed();
            speed.unit == Stride::Tick && speed.per_second * SECONDS_TO_PLAY >= ticks.into()
        };
        for notch in 0..debugger.pacer.top_notch() {
            debugger.pacer.set_notch(notch);
            if is_fast_enough(&debugger) {
                break;
            }
        }
        let is_scored = self.lesson.wanted_score().is_some();
        self.running = Some(Running::new(battle, debugger, self.lesson.marks(number), is_scored));
        Ok(())
    }

    /// Goes to the start of another battle.
    fn choose(&mut self, number: u32) -> Option<&mut Debugger> {
        let entrant = self.entrant.clone()?;
        self.start(&entrant, number).ok()?;
        self.jump_to_fit();
        Some(&mut self.running.as_mut()?.debugger)
    }

    fn fit(&mut self) {
        let Some(running) = &self.running else { return };
        if self.lesson.needs_whole_field() {
            // The learner's plot is in the middle, and not cut by an edge.
            let size = self.lesson.settings.size;
            let half = [size.width, size.height].map(|side| f64::from(side / 2));
            let [x, y] = middle(running.learner().origin).map(f64::floor);
            self.camera.fit([x - half[0], y - half[1]], [x + half[0], y + half[1]]);
        } else {
            let [min, max] = running.bounds();
            self.camera.fit(min, max);
        }
    }

    /// Another battle's origin is far off, and a glide there would only confuse.
    fn jump_to_fit(&mut self) {
        self.fit();
        self.camera.glide(f64::INFINITY);
    }

    pub fn unfit(&self) -> Option<&str> {
        self.unfit.as_deref()
    }

    pub fn battle(&self) -> Option<&LessonBattle> {
        self.running.as_ref().map(|running| &running.battle)
    }

    pub fn show_scene(&mut self, scene: Scene) {
        let Some(debugger) = self.choose(scene.battle) else { return };
        match scene.sight {
            Sight::Square(square) => debugger.visit(scene.moment, square),
            Sight::Field | Sight::CauseOfExit(_) => debugger.seek(scene.moment),
        }
        if let (Sight::CauseOfExit(seat), Some(running)) = (scene.sight, &mut self.running) {
            running.exit_to_explain = Some(seat);
        }
        self.jump_to_fit();
    }

    /// Plays the battle that is shown, as far as the goal.
    pub fn play_pass(&mut self, figures: Figures) {
        let Some(debugger) = self.battle().map(|battle| battle.number).and_then(|number| self.choose(number)) else {
            return;
        };
        debugger.breakpoints.extend(figures.ticks.map(Breakpoint::Tick));
        debugger.pacer.set_running(true);
    }

    pub fn advance(&mut self, ctx: &Context, host: &dyn Host, elapsed: Duration) {
        let Some(running) = &mut self.running else { return };
        let debugger = &mut running.debugger;
        debugger.advance(elapsed, frame_budget(host));
        if let Some(seat) = running.exit_to_explain.take_if(|_| !debugger.is_travelling()) {
            debugger.explain_exit(seat);
            debugger.square.into_iter().for_each(|at| self.camera.close_in_on(middle(at), drawing::SMALLEST_WORDED));
        }
        if debugger.is_moving() {
            ctx.request_repaint();
        }
        running.update_forecast();
    }

    pub fn show(&mut self, ui: &mut Ui, elapsed: Duration) {
        let Some(running) = &mut self.running else { return };
        stage::steer_by_keys(ui, &mut self.camera);
        let stage = Stage::new(ui, &mut self.camera, elapsed, true);
        self.view.paint(&stage, &running.debugger);
        drawing::pointers(&stage, running);
        drawing::marks(&stage, running);
        overlay::paint(&stage, &running.debugger, running.forecast());
        drawing::rulers(&stage, running);
        if self.unfit.is_some() {
            drawing::veil(&stage);
        }
        let click = stage.response.interact_pointer_pos().filter(|_| stage.response.clicked());
        let Some([x, y]) = click.and_then(|position| stage.square_at(position)) else { return };
        let at = self.lesson.settings.size.fold(x, y);
        if stage.response.double_clicked() {
            self.camera.close_in_on(middle(at), READING_ZOOM);
        }
        running.debugger.select(at);
    }

    pub fn caption(&self, ui: &mut Ui) {
        self.running.iter().for_each(|running| caption::show(ui, running));
    }

    /// Returns the battle and its tick, if the user wants it in the arena.
    pub fn controls(&mut self, ui: &mut Ui) -> Option<(Bout, u32)> {
        let Running { debugger, battle, .. } = self.running.as_mut()?;
        let number = battle.number;
        let tick = debugger.battle().ticks();
        let is_roomy = ui.available_width() > 600.0;
        if transport::play_pause(ui, debugger.is_playing()) {
            debugger.breakpoints.clear();
            debugger.deselect();
            debugger.toggle();
        }
        let steppers = [("Tick", 't', "tick", Stride::Tick), ("Step", 's', "instruction", Stride::Instruction)];
        for (label, key, unit, stride) in steppers.into_iter().take(if is_roomy { 2 } else { 1 }) {
            let [back, forward] = transport::stepper(ui, label, key, unit);
            if back + forward > 0 && debugger.thread().is_none() {
                debugger.deselect();
            }
            (0..back).for_each(|_| debugger.step_back(stride));
            (0..forward).for_each(|_| debugger.step(stride));
        }
        let has_room = |ui: &Ui, width: f32| ui.available_width() > width;
        if has_room(ui, 190.0) && transport::button(ui, "Restart", "r", "Go back to the start") > 0 {
            debugger.deselect();
            debugger.restart();
        }
        let count = self.lesson.battles();
        let label = format!("{}{}/{count}", if has_room(ui, 100.0) { "Battle " } else { "" }, number + 1);
        if has_room(ui, 36.0)
            && transport::button(ui, &label, "n", "Show the next of the battles that Check fights") > 0
        {
            self.choose((number + 1) % count);
        }
        if has_room(ui, 36.0) && transport::button(ui, "Fit", "f", "Show the goal and your code") > 0 {
            self.fit();
        }
        let help = "Open this moment in the arena, with the whole debugger";
        let is_wanted = has_room(ui, 56.0) && pressed_once(ui, Button::new("Debug"), help);
        Some((self.battle().filter(|_| is_wanted)?.bout.clone(), tick))
    }
}
