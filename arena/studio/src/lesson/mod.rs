//! Lessons: puzzles in data files, whose goals are checked on real battles. `docs/lessons.md` has the format.

mod answer;
mod battles;
mod check;
mod figures;
mod format;
mod goal;
mod judge;
mod scored;
mod squares;
#[cfg(test)]
mod tests;
mod text;

use std::sync::{Arc, OnceLock};

use corelife_vm::Settings;
use corelife_warriors::{Entrant, Origin, Source};
use serde::{Deserialize, Serialize};

pub use self::answer::{Answer, LessonWork, best_results};
pub use self::battles::{LessonBattle, Mark, Unfit};
pub use self::check::{Checking, Failure, Scene, Sight, Verdict};
pub use self::figures::Figures;
pub use self::format::{LESSON_ENDING, LessonError, MAX_LESSON_BYTES};
use self::goal::Goal;
use self::squares::{Place, Variable};
pub use self::text::Paragraph;

/// The name and the text of each file in `lessons/`, in order.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// Which lesson it is, as links and the workspace say it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LessonId {
    /// One of the course, by its name.
    BuiltIn(String),
    /// A teacher's own, by the whole text of its file.
    Written(String),
}

/// A puzzle. Its text has no control characters.
#[derive(Debug)]
pub struct Lesson {
    pub id: LessonId,
    pub title: String,
    pub course: String,
    pub task: Vec<Paragraph>,
    pub starter: Example,
    pub hints: Vec<Vec<Paragraph>>,
    pub solution: String,
    /// What is said after a pass.
    pub after: Vec<Paragraph>,
    /// The solution's figures.
    pub par: Option<Figures>,
    pub settings: Settings,
    pub opponents: Vec<Entrant>,
    wrong_answers: Vec<Example>,
    goals: Vec<Goal>,
    variables: Vec<Variable>,
    /// Where the opponent's origin is, unless the goal is a score.
    opponent_place: Option<Place>,
    /// The battles against each opponent, or alone.
    rounds: u32,
}

/// An answer that fails.
#[derive(Debug)]
pub struct Example {
    pub source: String,
    /// Words that its failure has.
    reason: String,
}

/// The built-in lessons, in order.
pub fn course() -> impl ExactSizeIterator<Item = Arc<Lesson>> {
    (0..FILES.len()).map(numbered)
}

/// Each is read when it is first wanted, since that assembles its opponents.
fn numbered(number: usize) -> Arc<Lesson> {
    static LESSONS: [OnceLock<Arc<Lesson>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let (name, text) = FILES[number];
    let read = || {
        let lesson = Lesson::parse(text).unwrap_or_else(|error| panic!("the lesson {name}, {error}"));
        Arc::new(Lesson { id: LessonId::BuiltIn(name.into()), ..lesson })
    };
    Arc::clone(LESSONS[number].get_or_init(read))
}

/// The names of the built-in lessons, in order.
pub fn names() -> impl ExactSizeIterator<Item = &'static str> {
    FILES.iter().map(|file| file.0)
}

/// An answer that is in no file.
pub fn answer_source(text: &str) -> Source {
    Source { origin: Origin::Draft("Answer".into()), text: text.into() }
}

impl Lesson {
    pub fn first() -> Arc<Self> {
        numbered(0)
    }

    /// One of the course, by its name in any letter case.
    pub fn built_in(name: &str) -> Option<Arc<Self>> {
        names().position(|own| own.eq_ignore_ascii_case(name)).map(numbered)
    }

    pub fn of(id: &LessonId) -> Result<Arc<Self>, LessonError> {
        match id {
            LessonId::BuiltIn(name) => Self::built_in(name).ok_or_else(|| LessonError::unknown(name)),
            LessonId::Written(text) => Self::parse(text).map(Arc::new),
        }
    }

    /// Its name, if it is one of the course.
    pub fn name(&self) -> Option<&str> {
        if let LessonId::BuiltIn(name) = &self.id { Some(name) } else { None }
    }

    /// Its place in the course, from 0.
    pub fn number(&self) -> Option<usize> {
        names().position(|name| Some(name) == self.name())
    }

    pub fn previous(&self) -> Option<Arc<Self>> {
        self.number()?.checked_sub(1).map(numbered)
    }

    pub fn next(&self) -> Option<Arc<Self>> {
        Some(self.number()? + 1).filter(|&next| next < FILES.len()).map(numbered)
    }

    /// The text of its file.
    pub fn file_text(&self) -> &str {
        match &self.id {
            LessonId::BuiltIn(_) => self.number().map_or("", |number| FILES[number].1),
            LessonId::Written(text) => text,
        }
    }

    /// The points out of 300 that it asks for, if its goal is a score.
    pub fn wanted_score(&self) -> Option<u32> {
        self.goals.iter().find_map(|goal| if let Goal::Score(points) = goal { Some(*points) } else { None })
    }
}
