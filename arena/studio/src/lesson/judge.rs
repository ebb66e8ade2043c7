//! Follows one battle, and says when its goals are met or what happened instead.

use std::collections::BTreeMap;

use corelife_text::{counted, grouped};
use corelife_vm::{Battle, BirthEffect, Colour, Event, Fate, PLOT_SIDE, Point, Status, WriteKind, WriteOutcome};

use super::Lesson;
use super::goal::{Demand, Goal};
use super::squares::Offset;
use crate::battle::bout::describe_exit;
use crate::debugger::Goal as Moment;

/// The learner's number, in a lesson that has no score.
const LEARNER: usize = 0;

/// What went wrong, and where to see it.
pub(super) struct Miss {
    pub reason: String,
    pub moment: Moment,
    pub square: Option<Point>,
}

/// What is remembered of a square.
#[derive(Clone, Copy, Default)]
struct SquarePast {
    /// The last tick in which one of the learner's threads ran code there.
    run_in: Option<u32>,
    is_written: bool,
    /// The last thing that went against the learner there, and its tick.
    setback: Option<(u32, Setback)>,
}

#[derive(Clone, Copy)]
enum Setback {
    /// With the write's chance, in percent.
    LostDice(u64),
    Shield,
    OutOfReach,
    OverLimit,
    SeedFailed,
    Bombed,
    OwnBomb,
    Birth,
}

/// The learner's last thread to end.
#[derive(Clone, Copy)]
struct Ending {
    at: Point,
    on_code: bool,
    was_blank: bool,
    /// The instructions that had run before it.
    position: u64,
}

pub(super) struct Judge<'a> {
    lesson: &'a Lesson,
    number: u32,
    demands: Vec<(Demand, Point)>,
    is_tidy: bool,
    past: BTreeMap<Point, SquarePast>,
    tick: u32,
    /// The square of the thread that ran last, and whether that was blank.
    running: (Point, bool),
    ending: Option<Ending>,
    stray: Option<Miss>,
}

impl<'a> Judge<'a> {
    pub fn new(lesson: &'a Lesson, number: u32) -> Self {
        Self {
            lesson,
            number,
            demands: lesson.demands(number).map(|(demand, offset)| (demand, lesson.square(number, offset))).collect(),
            is_tidy: lesson.goals.iter().any(|goal| matches!(goal, Goal::Tidy)),
            past: BTreeMap::new(),
            tick: 0,
            running: (Point::new(0, 0), false),
            ending: None,
            stray: None,
        }
    }

    /// Runs a tick. Once the battle is decided, gives the ticks that it took or why it failed.
    pub fn run_tick(&mut self, battle: &mut Battle) -> Option<Result<u32, Miss>> {
        let before = battle.ticks();
        while battle.ticks() == before && self.stray.is_none() {
            let position = battle.instructions();
            battle.step_instruction(&mut |event| self.observe(event, position));
        }
        if let Some(stray) = self.stray.take() {
            return Some(Err(stray));
        }
        let unmet = self.demands.iter().find(|&&(demand, at)| !self.is_met(demand, at, battle));
        if unmet.is_none() && self.lesson.goals.iter().all(|goal| self.holds(goal, battle)) {
            return Some(Ok(battle.ticks()));
        }
        battle.is_over().then(|| Err(self.miss(battle)))
    }

    fn observe(&mut self, event: Event, position: u64) {
        match event {
            Event::Run { tick, warrior, at, cell, .. } => {
                self.tick = tick;
                self.running = (at, cell.is_blank());
                if warrior == LEARNER && cell.is_code() {
                    self.past.entry(at).or_default().run_in = Some(tick);
                }
            }
            Event::Write { warrior: LEARNER, at, kind, outcome, .. } => self.note_write(at, kind, outcome, position),
            Event::Write { at, outcome, .. } if outcome.succeeded() => self.set_back(at, Setback::Bombed),
            Event::OutOfReach { warrior: LEARNER, at, .. } => self.set_back(at, Setback::OutOfReach),
            Event::Sown { warrior: LEARNER, at, took: false, .. } => self.set_back(at, Setback::SeedFailed),
            Event::Successor { warrior: LEARNER, at, fate: Fate::OverLimit, .. } => {
                self.set_back(at, Setback::OverLimit);
            }
            Event::Birth { at, effect: BirthEffect::Cleared, on_code: true, .. } => self.set_back(at, Setback::Birth),
            Event::ThreadEnded { warrior: LEARNER, at, on_code, .. } => {
                self.ending = Some(Ending { at, on_code, was_blank: self.running.1, position });
            }
            _ => {}
        }
    }

    fn note_write(&mut self, at: Point, kind: WriteKind, outcome: WriteOutcome, position: u64) {
        match outcome {
            WriteOutcome::LostDice(odds) => {
                let total = odds.attack + odds.defence;
                self.set_back(at, Setback::LostDice((100 * odds.attack + total / 2) / total.max(1)));
            }
            WriteOutcome::Shield => self.set_back(at, Setback::Shield),
            _ if kind == WriteKind::Cell => {
                let past = self.past.entry(at).or_default();
                past.is_written = true;
                past.setback = past.run_in.map(|_| (self.tick, Setback::OwnBomb));
            }
            _ => {}
        }
        let offset = self.offset(at);
        let is_in_plot = [offset.x, offset.y].iter().all(|side| (0..PLOT_SIDE.into()).contains(side));
        let is_allowed = || (is_in_plot && kind != WriteKind::Cell) || self.demands.iter().any(|demand| demand.1 == at);
        if self.is_tidy && self.stray.is_none() && !is_allowed() {
            let from = self.offset(self.running.0);
            let to_write = self.demands.iter().filter(|(demand, _)| matches!(demand, Demand::Write(_)));
            let wanted = match Vec::from_iter(to_write)[..] {
                [&(_, only)] => format!("The marked square is {}.", self.offset(only)),
                _ if self.demands.is_empty() => "This lesson allows no such write.".into(),
                _ => "That square is not marked.".into(),
            };
            let reason = format!("In tick {} the cell on {from} aimed a write at {offset}. {wanted}", self.tick);
            self.stray = Some(Miss { reason, moment: Moment::Position(position + 1), square: Some(at) });
        }
    }

    fn set_back(&mut self, at: Point, setback: Setback) {
        self.past.entry(at).or_default().setback = Some((self.tick, setback));
    }

    fn past(&self, at: Point) -> SquarePast {
        self.past.get(&at).copied().unwrap_or_default()
    }

    /// From the learner's origin, the shorter way round.
    fn offset(&self, at: Point) -> Offset {
        let origin = self.lesson.square(self.number, Offset::default());
        let size = self.lesson.settings.size;
        let (x, y) =
            size.signed(size.fold(i64::from(at.x) - i64::from(origin.x), i64::from(at.y) - i64::from(origin.y)));
        Offset { x, y }
    }

    fn is_met(&self, demand: Demand, at: Point, battle: &Battle) -> bool {
        let field = battle.field();
        match demand {
            Demand::Run => self.past(at).run_in.is_some(),
            Demand::Threads => self.past(at).run_in == Some(battle.ticks()),
            Demand::Write(kind) => {
                self.past(at).is_written && kind.is_none_or(|kind| field.cell(at).mnemonic() == kind)
            }
            Demand::Own => field.owner(at) == Some(LEARNER),
            Demand::Shield => field.is_shielded(at),
            Demand::Alive => field.life(at) == Some(Colour::Warrior(LEARNER)),
        }
    }

    fn holds(&self, goal: &Goal, battle: &Battle) -> bool {
        let learner = status(battle, LEARNER);
        match goal {
            Goal::Area(squares) => learner.area >= *squares,
            Goal::Few(threads) => (1..=*threads).contains(&learner.threads),
            Goal::Stop => learner.exit.is_some_and(|exit| exit.threads == 0),
            Goal::Survive => battle.is_over() && learner.exit.is_none(),
            Goal::Kill => status(battle, 1).exit.is_some(),
            // These are judged elsewhere.
            Goal::OnSquares(..) | Goal::Tidy | Goal::Score(_) => true,
        }
    }

    /// For a battle that is over: how the learner went out, if that was not wanted, and the first goal that is unmet.
    fn miss(&self, battle: &Battle) -> Miss {
        let mut unmet = self.demands.iter().filter(|&&(demand, at)| !self.is_met(demand, at, battle));
        let first = unmet.next().copied();
        let shortfall = match first {
            Some((demand, at)) => {
                let others = match unmet.count() {
                    0 => String::new(),
                    1 => " Another marked square is missed too.".into(),
                    count => format!(" {count} more marked squares are missed too."),
                };
                format!("{}{}{others}", self.square_in_words(demand, at, battle), self.setback_in_words(at))
            }
            None => {
                let unmet = self.lesson.goals.iter().find(|goal| !self.holds(goal, battle));
                unmet.map(|goal| self.goal_in_words(goal, battle)).unwrap_or_default()
            }
        };
        let tick = battle.ticks();
        let end = Miss { reason: shortfall.clone(), moment: Moment::Tick(tick), square: first.map(|(_, at)| at) };
        match (status(battle, LEARNER).exit, self.ending) {
            (Some(exit), Some(ending)) if exit.threads == 0 => {
                let how = match ending {
                    Ending { on_code: true, .. } => "whose cell has no arrow to follow",
                    Ending { was_blank: true, .. } => "which is blank",
                    _ => "which holds `data`",
                };
                let at = self.offset(ending.at);
                let cause = if first.is_some_and(|(_, first)| first == ending.at) {
                    ""
                } else {
                    &self.setback_in_words(ending.at)
                };
                let reason = format!("Your last thread ended in tick {tick} on {at}, {how}.{cause} {shortfall}");
                Miss {
                    reason: reason.trim_end().into(),
                    moment: Moment::Position(ending.position),
                    square: Some(ending.at),
                }
            }
            (Some(exit), _) => Miss { reason: format!("In tick {tick} you {}.", describe_exit(exit)), ..end },
            (None, _) if tick < self.lesson.settings.tick_limit => Miss {
                reason: format!("The battle ended in tick {tick}, as your opponent went out. {shortfall}"),
                ..end
            },
            (None, _) => Miss { reason: format!("Time ran out after tick {tick}. {shortfall}"), ..end },
        }
    }

    fn square_in_words(&self, demand: Demand, at: Point, battle: &Battle) -> String {
        let square = self.offset(at);
        match demand {
            Demand::Run => format!("No thread ran code on {square}."),
            Demand::Threads => format!("In the last tick no thread ran code on {square}."),
            Demand::Write(Some(kind)) if self.past(at).is_written => {
                format!("{square} holds `{}`, and not a `{}` cell.", battle.field().cell(at), kind.name())
            }
            Demand::Write(_) => format!("Nothing was written on {square}."),
            Demand::Own => format!("{square} is not yours."),
            Demand::Shield => format!("{square} has no shield."),
            Demand::Alive => format!("{square} has none of your Life."),
        }
    }

    fn goal_in_words(&self, goal: &Goal, battle: &Battle) -> String {
        let learner = status(battle, LEARNER);
        match goal {
            Goal::Area(squares) => {
                format!("You own {} squares, and need {}.", grouped(learner.area.into()), grouped((*squares).into()))
            }
            Goal::Few(most) if learner.threads > 0 => {
                format!("You still have {}, and may keep {most}.", counted(learner.threads, "thread"))
            }
            Goal::Few(_) => "One thread must go on running.".into(),
            Goal::Stop => "A thread is still running.".into(),
            Goal::Kill => {
                let name = self.lesson.opponents[0].name();
                let running =
                    |at| format!("{name} is still running on {}.{}", self.offset(at), self.setback_in_words(at));
                battle.threads(1).next().map(running).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    /// A sentence with a space before it, or nothing.
    fn setback_in_words(&self, at: Point) -> String {
        let Some((tick, setback)) = self.past(at).setback else { return String::new() };
        let what = match setback {
            Setback::LostDice(chance) => format!("your write there lost the dice, with a {chance}% chance"),
            Setback::Shield => "a shield stopped your write there".into(),
            Setback::OutOfReach => "it was out of your thread's reach".into(),
            Setback::OverLimit => {
                let limit = counted(self.lesson.settings.thread_limit, "thread");
                format!("a thread on its way there was dropped, at the limit of {limit}")
            }
            Setback::SeedFailed => "your seed there did not take, since you had too many threads".into(),
            Setback::Bombed => format!("{} wrote on it", self.lesson.opponents[0].name()),
            Setback::OwnBomb => "you wrote over it yourself".into(),
            Setback::Birth => "a birth wiped it".into(),
        };
        format!(" In tick {tick} {what}.")
    }
}

fn status(battle: &Battle, warrior: usize) -> Status {
    battle.warriors().nth(warrior).expect("a lesson with a goal of `kill` has an opponent")
}
