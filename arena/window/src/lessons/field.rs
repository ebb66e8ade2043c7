//! One of the lesson's battles under the debugger, with the goal drawn on it.

use std::sync::Arc;
use std::time::Duration;

use corelife_studio::battle::bout::Bout;
use corelife_studio::battle::trace::Narrator;
use corelife_studio::debugger::{Breakpoint, Debugger, Forecast, Stride, Thread};
use corelife_studio::lesson::{Answer, Figures, Lesson, LessonBattle, Mark, Scene, Sight};
use corelife_studio::view::camera::{Camera, World};
use corelife_studio::view::palette;
use corelife_text::counted;
use corelife_vm::{Event, Point};
use corelife_warriors::{Entrant, Origin, Source};
use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Button, Color32, Context, FontId, Label, Shape, Ui, pos2, vec2};

use super::layout::pressed_once;
use crate::arena::field_view::FieldView;
use crate::arena::overlay::{self, OPERAND_COLOURS};
use crate::arena::projection::{Projection, middle};
use crate::host::{Host, frame_budget};
use crate::stage::{self, Stage};
use crate::{theme, transport};

pub(super) const GOAL: Color32 = Color32::from_rgb(255, 214, 92);
/// The fewest squares in view, across and down.
const SMALLEST_VIEW: [f64; 2] = [6.0, 3.0];
/// A battle is played at a speed at which its goal takes about this long.
const SECONDS_TO_PLAY: f64 = 8.0;
/// The sides of a square, in points, from which it has room for its number and for a mark's word.
const SMALLEST_RULED: f64 = 13.0;
const SMALLEST_WORDED: f64 = 44.0;

/// What a forecast depends on: the debugger's version, and the selected thread.
type ForecastKey = ((u64, u64), Option<Thread>);

/// A battle that has started.
struct Running {
    battle: LessonBattle,
    debugger: Debugger,
    marks: Vec<Mark>,
    /// The seat whose exit the debugger is on its way to.
    exit_to_explain: Option<usize>,
    forecast: Option<(ForecastKey, Option<Forecast>)>,
}

impl Running {
    fn origin(&self) -> Point {
        self.debugger.battle().warriors().nth(self.battle.seat).expect("the learner has a seat").origin
    }

    /// The corners of the code and the marks, as the camera has them.
    fn bounds(&self) -> [[f64; 2]; 2] {
        let program = &self.battle.bout.entrants[self.battle.seat].warrior.program;
        let size = self.battle.bout.settings.size;
        let origin = self.origin();
        let from_origin = |at: Point| -> [i64; 2] {
            size.signed(size.fold(i64::from(at.x) - i64::from(origin.x), i64::from(at.y) - i64::from(origin.y))).into()
        };
        let mut squares = vec![[0, 0], [program.width() - 1, program.height() - 1].map(i64::from)];
        squares.extend(self.marks.iter().map(|mark| mark.offset));
        squares.extend(self.debugger.square.map(from_origin));
        let sides = [0, 1].map(|axis| {
            let along = || squares.iter().map(|square| square[axis] as f64 + f64::from([origin.x, origin.y][axis]));
            let first = along().fold(f64::MAX, f64::min) - 0.5;
            let last = along().fold(f64::MIN, f64::max) + 1.5;
            let spare = ((SMALLEST_VIEW[axis] - (last - first)) / 2.0).max((last - first) * 0.04);
            [first - spare, last + spare]
        });
        [0, 1].map(|end| sides.map(|side| side[end]))
    }

    fn forecast(&self) -> Option<&Forecast> {
        self.forecast.as_ref()?.1.as_ref()
    }
}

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
            let text = field.lesson.starter.source.clone();
            let _ = field.take_up(Source { origin: Origin::Draft("Starter".into()), text });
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
        self.running =
            Some(Running { marks: self.lesson.marks(number), battle, debugger, exit_to_explain: None, forecast: None });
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
            let [x, y] = middle(running.origin()).map(f64::floor);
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
        let Some(Running { debugger, exit_to_explain, forecast, .. }) = &mut self.running else { return };
        debugger.advance(elapsed, frame_budget(host));
        if let Some(seat) = exit_to_explain.take_if(|_| !debugger.is_travelling()) {
            debugger.explain_exit(seat);
            debugger.square.into_iter().for_each(|square| self.camera.close_in_on(middle(square), SMALLEST_WORDED));
        }
        // A selected square has its own outline and arrow, which a forecast would muddle.
        let is_about_a_square = debugger.square.is_some() && debugger.thread().is_none();
        let is_readable = !is_about_a_square && (!debugger.is_playing() || debugger.pacer.speed().per_second < 10.0);
        let key = (debugger.version(), debugger.thread());
        if !is_readable {
            *forecast = None;
        } else if forecast.as_ref().is_none_or(|(made_for, _)| *made_for != key) {
            *forecast = Some((key, debugger.forecast()));
        }
        if debugger.is_moving() {
            ctx.request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, elapsed: Duration) {
        let Some(running) = &mut self.running else { return };
        stage::steer_by_keys(ui, &mut self.camera);
        let stage = Stage::new(ui, &mut self.camera, elapsed, true);
        self.view.paint(&stage, &running.debugger);
        paint_marks(&stage, running);
        overlay::paint(&stage, &running.debugger, running.forecast());
        if self.lesson.wanted_score().is_none() && stage.camera.zoom() >= SMALLEST_RULED {
            paint_rulers(&stage, running);
        }
        let click = stage.response.interact_pointer_pos().filter(|_| stage.response.clicked());
        let Some([x, y]) = click.and_then(|position| stage.square_at(position)) else { return };
        let at = self.lesson.settings.size.fold(x, y);
        if stage.response.double_clicked() {
            self.camera.close_in_on(middle(at), crate::arena::READING_ZOOM);
        }
        running.debugger.select(at);
    }

    /// Two lines: how the learner stands, and what the next thread will do.
    pub fn caption(&self, ui: &mut Ui) {
        let Some(running) = self.running.as_ref().filter(|_| ui.max_rect().is_positive()) else { return };
        let battle = running.debugger.battle();
        let learner = battle.warriors().nth(running.battle.seat).expect("the learner has a seat");
        let mut state =
            format!(" have {} and {}.", counted(learner.area, "square"), counted(learner.threads, "thread"));
        let inputs = self.lesson.inputs_in_words(running.battle.number);
        if !inputs.is_empty() {
            state += &format!(" At the start, {inputs}.");
        }
        if learner.origin != Point::new(0, 0) {
            state += &format!(" Your origin is the field's {}.", learner.origin);
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(4.0);
        let mut job = LayoutJob::default();
        let own_colour = theme::colour(palette::WARRIORS[running.battle.seat].text);
        let when = match battle.ticks() {
            tick if battle.is_mid_tick() => format!("In tick {}. ", theme::count(tick + 1)),
            tick => format!("Tick {}. ", theme::count(tick)),
        };
        append(&mut job, &when, theme::MUTED);
        append(&mut job, "You", own_colour);
        append(&mut job, &state, theme::MUTED);
        ui.add(Label::new(job).truncate());
        let Some(forecast) = running.forecast() else {
            let selected =
                running.debugger.square.map(|at| format!("The outlined square holds {}", battle.field().cell(at)));
            return selected.into_iter().for_each(|line| _ = ui.add(Label::new(theme::note(line)).truncate()));
        };
        let names = running.battle.bout.names();
        let narrator = Narrator { names: &names, size: battle.field().size() };
        let mut job = LayoutJob::default();
        append(&mut job, "Next: ", theme::MUTED);
        job.append(&forecast.cell.to_string(), 0.0, TextFormat::simple(FontId::monospace(11.0), theme::TEXT));
        for &event in &forecast.events {
            let tint =
                if let Event::Resolved { operand, .. } = event { OPERAND_COLOURS[operand] } else { theme::MUTED };
            if let Some(clause) = narrator.clause(event) {
                append(&mut job, &format!("    {clause}"), tint);
            }
        }
        ui.add(Label::new(job).truncate());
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
        if has_room(ui, 140.0) && transport::button(ui, "Restart", "r", "Go back to the start") > 0 {
            debugger.deselect();
            debugger.restart();
        }
        let count = self.lesson.battles();
        let label = format!("{}{}/{count}", if is_roomy { "Battle " } else { "" }, number + 1);
        if has_room(ui, 36.0) && transport::button(ui, &label, "n", "Show the lesson's next battle") > 0 {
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

/// Adds words to a line of the caption.
fn append(line: &mut LayoutJob, words: &str, tint: Color32) {
    line.append(&theme::readable(&words.replace('`', "")), 0.0, TextFormat::simple(FontId::proportional(12.0), tint));
}

fn paint_marks(stage: &Stage, running: &Running) {
    let size = running.battle.bout.settings.size;
    let projection = Projection::new(stage, size);
    let origin = running.origin();
    for &Mark { offset: [x, y], word } in &running.marks {
        let Some(rect) = projection.square(size.fold(i64::from(origin.x) + x, i64::from(origin.y) + y)) else {
            continue;
        };
        let rect = if rect.width() < 8.0 { rect.expand(2.0) } else { rect.shrink((rect.width() * 0.07).min(5.0)) };
        stage.painter.rect_filled(rect, 2, GOAL.gamma_multiply(0.1));
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        stage.painter.extend(Shape::dashed_line(&corners, (1.5, GOAL), 5.0, 3.0));
        if stage.camera.zoom() >= SMALLEST_WORDED {
            let corner = rect.right_top() + vec2(-3.0, 1.0);
            stage.painter.text(corner, Align2::RIGHT_TOP, word, FontId::proportional(10.0), GOAL);
        }
    }
}

/// Numbers the columns and rows from the learner's origin, as the lesson's text does.
fn paint_rulers(stage: &Stage, running: &Running) {
    let size = running.battle.bout.settings.size;
    let origin = running.origin();
    let edge = stage.painter.clip_rect();
    let offset = |x: i64, y: i64| size.signed(size.fold(x - i64::from(origin.x), y - i64::from(origin.y)));
    let every = if stage.camera.zoom() < 2.0 * SMALLEST_RULED { 2 } else { 1 };
    let write = |number: i64, place, anchor| {
        if number % every == 0 {
            let tint = if number == 0 { theme::TEXT } else { theme::MUTED };
            stage.painter.text(place, anchor, number, FontId::monospace(10.0), tint);
        }
    };
    let [columns, rows] = stage.camera.squares();
    for x in columns {
        write(offset(x, 0).0, pos2(stage.square(x, 0).center().x, edge.top() + 1.0), Align2::CENTER_TOP);
    }
    for y in rows {
        let place = pos2(edge.left() + 3.0, stage.square(0, y).center().y);
        // The corner belongs to the columns.
        if (edge.top() + 16.0..edge.bottom() - 5.0).contains(&place.y) {
            write(offset(0, y).1, place, Align2::LEFT_CENTER);
        }
    }
}
