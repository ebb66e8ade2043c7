//! Conditions that pause a battle.

use corelife_vm::{Battle, Event, Point, Status};

use super::action::Action;
use crate::battle::bout::Bout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Area,
    Threads,
}

/// `warrior` is `None` for any warrior.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// Before a thread runs the square.
    Run(Point),
    /// After a write attempt on the square, or a birth that acts on it.
    Write(Point),
    /// After a thread ends.
    Death { warrior: Option<usize> },
    /// After the tick.
    Tick(u32),
    /// After a tick in which a measure went from at most `level` to above it, or from at least `level` to below it.
    Threshold { warrior: Option<usize>, measure: Measure, above: bool, level: u32 },
}

/// What one instruction did.
pub struct Step<'a> {
    pub events: &'a [Event],
    pub battle: &'a Battle,
    /// If it ended a tick, how the warriors stood when that tick began.
    pub tick_began: Option<&'a [Status]>,
}

/// A breakpoint that was met.
pub struct Hit {
    pub notice: String,
    /// The square to look at.
    pub square: Option<Point>,
}

impl Step<'_> {
    /// The first of the breakpoints that this step meets.
    pub fn hit(&self, breakpoints: &[Breakpoint], bout: &Bout) -> Option<Hit> {
        let (breakpoint, square) = breakpoints.iter().find_map(|&one| Some((one, one.check(self)?)))?;
        let names = bout.names();
        let what = match breakpoint {
            Breakpoint::Write(at) => {
                let attempts = Action::all_on(at, self.events).filter(Action::is_attempt);
                attempts.map(|action| action.describe(&at.to_string(), &names)).collect::<Vec<_>>().join("; then ")
            }
            _ => breakpoint.describe(&names),
        };
        Some(Hit { notice: format!("Breakpoint: {what}."), square })
    }
}

impl Breakpoint {
    /// If the step trips this breakpoint, the square to look at, where there is one.
    fn check(self, step: &Step) -> Option<Option<Point>> {
        let concerns = |wanted: Option<usize>, warrior| wanted.is_none_or(|wanted| wanted == warrior);
        match self {
            Self::Run(square) => step.battle.next_thread().filter(|&(_, at)| at == square).map(|_| Some(square)),
            Self::Write(at) => Action::all_on(at, step.events).any(|action| action.is_attempt()).then_some(Some(at)),
            Self::Death { warrior: wanted } => step.events.iter().find_map(|event| match *event {
                Event::ThreadEnded { warrior, at, .. } if concerns(wanted, warrior) => Some(Some(at)),
                _ => None,
            }),
            Self::Tick(tick) => (step.tick_began.is_some() && step.battle.ticks() == tick).then_some(None),
            Self::Threshold { warrior: wanted, measure, above, level } => {
                let beyond = |status: &Status| {
                    let value = if measure == Measure::Area { status.area } else { status.threads };
                    if above { value > level } else { value < level }
                };
                let mut changes = step.tick_began?.iter().zip(step.battle.warriors()).enumerate();
                changes
                    .any(|(warrior, (then, now))| concerns(wanted, warrior) && !beyond(then) && beyond(&now))
                    .then_some(None)
            }
        }
    }

    /// Its square, if it is set on one.
    pub fn square(self) -> Option<Point> {
        match self {
            Self::Run(at) | Self::Write(at) => Some(at),
            _ => None,
        }
    }

    /// Whether it still means something in another battle.
    pub fn suits(self, battle: &Battle) -> bool {
        let size = battle.field().size();
        match self {
            Self::Run(at) | Self::Write(at) => at.x < size.width && at.y < size.height,
            Self::Death { warrior } | Self::Threshold { warrior, .. } => warrior < Some(battle.warriors().len()),
            Self::Tick(_) => true,
        }
    }

    pub fn describe(self, names: &[String]) -> String {
        let whose = |warrior: Option<usize>| warrior.map_or("any warrior", |warrior| &names[warrior]);
        match self {
            Self::Run(at) => format!("{at} is about to run"),
            Self::Write(at) => format!("a write on {at} is tried"),
            Self::Death { warrior } => format!("a thread of {} ends", whose(warrior)),
            Self::Tick(tick) => format!("tick {tick} ends"),
            Self::Threshold { warrior, measure, above, level } => {
                let measure = if measure == Measure::Area { "area" } else { "thread count" };
                format!("the {measure} of {} goes {} {level}", whose(warrior), if above { "above" } else { "below" })
            }
        }
    }
}
