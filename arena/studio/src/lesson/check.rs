//! Checking an answer, at once or in the background.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use corelife_vm::Point;
use corelife_warriors::Source;

use super::judge::Judge;
use super::{Figures, Lesson, LessonBattle, Unfit, answer_source, scored};
use crate::debugger::Goal;
use crate::host::pool::{Dispatcher, StopHandle};
use crate::host::task::{Background, Clock, Task, pause};

pub type Verdict = Result<Figures, Failure>;

/// What happened in place of the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub reason: String,
    pub scene: Option<Scene>,
}

/// Where to see a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scene {
    /// From 0.
    pub battle: u32,
    pub moment: Goal,
    pub sight: Sight,
}

/// What to look at, at the moment of a [`Scene`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Field,
    Square(Point),
    /// The earlier event that is to blame for the exit of the warrior in this seat.
    CauseOfExit(usize),
}

impl From<Unfit> for Failure {
    fn from(unfit: Unfit) -> Self {
        Self { reason: unfit.to_string(), scene: None }
    }
}

/// Where a check runs, and how far it has come.
#[derive(Default)]
pub(super) struct Runner {
    /// With none, the check runs to its end on the caller's thread.
    background: Option<(Clock, Dispatcher)>,
    fought: AtomicU32,
}

impl Runner {
    pub fn dispatcher(&self) -> Option<&Dispatcher> {
        self.background.as_ref().map(|(_, dispatcher)| dispatcher)
    }

    pub fn count_battle(&self) {
        self.fought.fetch_add(1, Ordering::Relaxed);
    }

    /// Pauses if the slice has had its time.
    async fn breathe(&self, slice_began: &mut Option<Duration>) {
        let Some((Clock { now, slice }, _)) = self.background else { return };
        if now() >= *slice_began.get_or_insert_with(now) + slice {
            pause().await;
            *slice_began = None;
        }
    }
}

/// A check that is under way. Dropping it stops the battles.
pub struct Checking {
    task: Task<Verdict>,
    runner: Arc<Runner>,
    _stop: StopHandle,
}

impl Checking {
    pub fn start(background: &dyn Background, lesson: Arc<Lesson>, answer: Source) -> Self {
        let (dispatcher, stop) = Dispatcher::new(background.pool());
        let runner = Arc::new(Runner { background: Some((background.clock(), dispatcher)), ..Runner::default() });
        let shared = Arc::clone(&runner);
        let task = Task::start(background, async move { check(&lesson, answer, &shared).await });
        Self { task, runner, _stop: stop }
    }

    pub fn battles_fought(&self) -> u32 {
        self.runner.fought.load(Ordering::Relaxed)
    }

    /// The verdict, once, when it is ready.
    pub fn take(&mut self) -> Option<Verdict> {
        Some(self.task.take()?.unwrap_or_else(|aborted| Err(unchecked(aborted))))
    }
}

fn unchecked(cause: impl Display) -> Failure {
    Failure { reason: format!("It could not be checked: {cause}."), scene: None }
}

impl Lesson {
    /// Fights all the battles before it returns.
    pub fn check(&self, answer: Source) -> Verdict {
        pollster::block_on(check(self, answer, &Runner::default()))
    }

    /// What is wrong with the lesson itself: the solution must pass at par, and the starter and each wrong answer must
    /// fail for its reason.
    pub fn faults(&self) -> Vec<String> {
        let check = |text: &str| self.check(answer_source(text));
        let mut faults = Vec::from_iter(match check(&self.solution) {
            Ok(figures) if self.par == Some(figures) => None,
            Ok(figures) => Some(format!("The solution passes, and its line should be `par: {figures}`.")),
            Err(failure) => Some(format!("The solution fails. {}", failure.reason)),
        });
        let wrong = (1..).zip(&self.wrong_answers).map(|(number, wrong)| (format!("Wrong answer {number}"), wrong));
        for (name, example) in [("The starter".into(), &self.starter)].into_iter().chain(wrong) {
            match check(&example.source) {
                Ok(_) => faults.push(format!("{name} passes.")),
                Err(failure) if failure.reason.contains(&example.reason) => {}
                Err(failure) => {
                    faults.push(format!("{name} fails, but not with \"{}\". {}", example.reason, failure.reason))
                }
            }
        }
        faults
    }
}

async fn check(lesson: &Lesson, answer: Source, runner: &Runner) -> Verdict {
    let answer = lesson.assemble(answer)?;
    if let Some(wanted) = lesson.wanted_score() {
        let checked = scored::check(lesson, &answer, wanted, runner).await;
        return match runner.dispatcher() {
            Some(dispatcher) => dispatcher.in_words(Ok(checked)).map_err(unchecked)?,
            None => checked.map_err(unchecked)?,
        };
    }
    let mut slice_began = None;
    let mut figures = Figures::default();
    for number in 0..lesson.battles() {
        let LessonBattle { bout, seat, .. } = lesson.battle(&answer, number)?;
        let mut battle = bout.start().map_err(unchecked)?;
        let mut judge = Judge::new(lesson, number);
        let result = loop {
            runner.breathe(&mut slice_began).await;
            if let Some(result) = judge.run_tick(&mut battle) {
                break result;
            }
        };
        let ticks = result.map_err(|miss| Failure {
            reason: format!("{}{}", which_battle(lesson, number), miss.reason),
            scene: Some(Scene {
                battle: number,
                moment: miss.moment,
                sight: miss.square.map_or(Sight::Field, Sight::Square),
            }),
        })?;
        figures.cells = figures.cells.max(bout.entrants[seat].warrior.program.cells().len() as u32);
        figures.ticks = figures.ticks.max(Some(ticks));
        runner.count_battle();
    }
    Ok(figures)
}

/// The sentence that opens a failure, if there is anything to say.
fn which_battle(lesson: &Lesson, number: u32) -> String {
    let inputs = lesson.inputs_in_words(number);
    let place = if inputs.is_empty() { String::new() } else { format!(", where {inputs}") };
    match number {
        0 if inputs.is_empty() => String::new(),
        0 => format!("It fails battle 1{place}. "),
        1 => format!("It passes battle 1, but not battle 2{place}. "),
        _ => format!("It passes {number} battles, but not battle {}{place}. ", number + 1),
    }
}
