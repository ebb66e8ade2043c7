//! What a lesson can ask for.

use corelife_text::{counted, grouped, listed};
use corelife_vm::Mnemonic;

use super::Lesson;
use super::squares::{self, Squares, Variable, quoted, words};

const GOALS: &str = "run, threads, write, own, shield, alive, area, few, tidy, stop, survive, kill or score";

/// A battle passes at the end of the first tick in which all of a lesson's goals hold.
#[derive(Debug)]
pub(super) enum Goal {
    OnSquares(Demand, Squares),
    /// The learner owns at least this many squares.
    Area(u32),
    /// The learner has threads, but no more than this many.
    Few(u32),
    /// Nothing is written off the marked squares, but for numbers and arrows in the learner's plot.
    Tidy,
    /// The learner's threads have all ended.
    Stop,
    /// The learner is in when the battle ends.
    Survive,
    /// The opponent is out.
    Kill,
    /// Points out of 300, over all the battles. It stands alone.
    Score(u32),
}

/// What each of some squares must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Demand {
    /// A thread has run code there, at any time.
    Run,
    /// A thread ran code there in this tick.
    Threads,
    /// A `move` has written it, and it holds this kind of cell.
    Write(Option<Mnemonic>),
    Own,
    Shield,
    /// It is alive in the learner's colour.
    Alive,
}

impl Demand {
    /// The word on a marked square.
    pub fn word(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Threads => "thread",
            Self::Write(_) => "write",
            Self::Own => "own",
            Self::Shield => "shield",
            Self::Alive => "alive",
        }
    }

    fn in_words(self, squares: &str) -> String {
        match self {
            Self::Run => format!("Get a thread to run code on {squares}."),
            Self::Threads => format!("Have a thread run on {squares}, all in one tick."),
            Self::Write(None) => format!("Write on {squares}."),
            Self::Write(Some(mnemonic)) => format!("Write a `{}` cell on {squares}.", mnemonic.name()),
            Self::Own => format!("Own {squares}."),
            Self::Shield => format!("Have a shield on {squares}."),
            Self::Alive => format!("Have your Life on {squares}, all at once."),
        }
    }
}

impl Goal {
    pub fn parse(text: &str, variables: &[Variable]) -> Result<Self, String> {
        let words = words(text);
        let (kind, rest) = words.split_first().ok_or_else(|| format!("a goal begins with {GOALS}"))?;
        let on = |demand, squares| Ok(Self::OnSquares(demand, Squares::parse(squares, variables)?));
        let number = |most| squares::number(&rest.join(" "), 1..=most).map(|number| number as u32);
        let alone = |goal| if rest.is_empty() { Ok(goal) } else { Err(format!("nothing may follow `{kind}`")) };
        match (kind.to_ascii_lowercase().as_str(), rest) {
            ("run", _) => on(Demand::Run, rest),
            ("threads", _) => on(Demand::Threads, rest),
            ("write", [squares @ .., with, name]) if with == "with" => {
                let mnemonic = Mnemonic::from_name(name).ok_or_else(|| format!("`{}` is no mnemonic", quoted(name)))?;
                on(Demand::Write(Some(mnemonic)), squares)
            }
            ("write", _) => on(Demand::Write(None), rest),
            ("own", _) => on(Demand::Own, rest),
            ("shield", _) => on(Demand::Shield, rest),
            ("alive", _) => on(Demand::Alive, rest),
            ("area", _) => number(65_536).map(Self::Area),
            ("few", _) => number(256).map(Self::Few),
            ("score", _) => number(300).map(Self::Score),
            ("tidy", _) => alone(Self::Tidy),
            ("stop", _) => alone(Self::Stop),
            ("survive", _) => alone(Self::Survive),
            ("kill", _) => alone(Self::Kill),
            _ => Err(format!("`{}` is no goal: use {GOALS}", quoted(kind))),
        }
    }

    pub fn in_words(&self, lesson: &Lesson, spells_squares: bool) -> String {
        let opponents = listed(&Vec::from_iter(lesson.opponents.iter().map(|opponent| opponent.name())));
        match self {
            Self::OnSquares(demand, squares) if spells_squares => demand.in_words(&squares.as_written),
            Self::OnSquares(demand, squares) => {
                let has_others =
                    |goal: &Self| matches!(goal, Self::OnSquares(other, _) if other.word() != demand.word());
                let is_one = squares.in_battle(&lesson.variables, 0).nth(1).is_none();
                let which = if is_one { "the" } else { "each" };
                if lesson.goals.iter().any(has_others) {
                    demand.in_words(&format!("{which} square marked \"{}\"", demand.word()))
                } else {
                    demand.in_words(&format!("{which} marked square"))
                }
            }
            Self::Area(squares) => format!("Own {} squares.", grouped((*squares).into())),
            Self::Few(threads) => format!("Be down to {}.", counted(*threads, "thread")),
            Self::Tidy if lesson.demands(0).next().is_none() => "Write on no square.".into(),
            Self::Tidy => "Hit no other square.".into(),
            Self::Stop => "Then let every thread end.".into(),
            Self::Survive if lesson.demands(0).any(|(demand, _)| !matches!(demand, Demand::Run | Demand::Write(_))) => {
                "Keep that so until the end, and still be running.".into()
            }
            Self::Survive => "Still be running at the end.".into(),
            Self::Kill => format!("End {opponents}'s last thread."),
            Self::Score(points) => {
                let each = if lesson.opponents.len() > 1 { " each" } else { "" };
                format!("Score {points} of 300 against {opponents}, in {}{each}.", counted(lesson.rounds, "battle"))
            }
        }
    }
}
