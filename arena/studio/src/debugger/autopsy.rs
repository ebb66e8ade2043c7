//! "Why did it die?"

use corelife_vm::{Colour, Point};
use corelife_warriors::text::counted;

use super::moment::{Author, Moment};
use super::thread::Thread;
use super::timeline::Goal;

/// Why a warrior went out, and where to look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Autopsy {
    pub explanation: String,
    /// Just after the write or birth that is to blame; if none is, just before the end.
    pub goal: Goal,
    pub square: Point,
    /// The doomed thread, if it is to blame itself.
    pub thread: Option<Thread>,
}

impl Author {
    /// As the subject or agent of a sentence.
    pub fn describe(self, names: &[String]) -> String {
        match self {
            Self::Thread { warrior, from } => format!("{}'s thread on {from}", names[usize::from(warrior)]),
            Self::Birth(Colour::Warrior(warrior)) => format!("a birth in {}'s colour", names[warrior]),
            Self::Birth(Colour::Wild) => "a wild birth".into(),
        }
    }
}

/// Examines a warrior that is out at this moment.
pub fn examine(moment: &Moment, warrior: usize, names: &[String]) -> Option<Autopsy> {
    let (status, name) = (moment.battle().warriors().nth(warrior)?, &names[warrior]);
    let exit = status.exit?;
    if exit.threads > 0 {
        let explanation = format!(
            "{name}'s net area ran out at tick {}: it had {} and only {}. A warrior needs a square for each thread.",
            exit.tick,
            counted(exit.threads, "thread"),
            counted(exit.area, "square"),
        );
        return Some(Autopsy { explanation, goal: Goal::Tick(exit.tick), square: status.origin, thread: None });
    }
    let end = moment.last_end(warrior)?;
    let fault = if end.cell.is_code() { "a cell with no flow" } else { "data" };
    let death = format!("{name}'s last thread ran {fault} on {} at tick {}.", end.at, end.tick);
    Some(match end.past.spoiled_by {
        Some(change) => Autopsy {
            explanation: format!(
                "{death} That was the work of {}, at tick {}.",
                change.author.describe(names),
                change.tick
            ),
            goal: Goal::Position(change.position),
            square: end.at,
            thread: None,
        },
        None => Autopsy {
            explanation: format!(
                "{death} That square never had a way on. Step back to see what sent the thread there."
            ),
            goal: Goal::Position(end.position),
            square: end.at,
            thread: Some(Thread { warrior, at: end.at, tick: end.tick }),
        },
    })
}
