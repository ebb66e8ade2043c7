//! The battles that an answer is checked on. Each has its own seed, origins and inputs.

use corelife_assembler::edit::{Sheet, WrittenCell};
use corelife_assembler::{Options, Severity, line_and_column};
use corelife_league::{Match, seated};
use corelife_vm::{Point, Settings};
use corelife_warriors::{Entrant, Origin, Rejected, Source};

use super::Lesson;
use super::goal::{Demand, Goal};
use super::squares::Offset;
use crate::battle::bout::Bout;

/// How far the learner's origin moves from one battle to the next. The first is at (0,0), so that its squares have
/// the same numbers in the lesson's text and in the debugger.
const ORIGIN_STRIDE: Offset = Offset { x: 37, y: 61 };

/// One of a lesson's battles, with an answer in it.
#[derive(Clone, Debug)]
pub struct LessonBattle {
    /// From 0.
    pub number: u32,
    pub bout: Bout,
    /// The learner's.
    pub seat: usize,
}

/// A square that the goal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// From the learner's origin.
    pub offset: [i64; 2],
    /// What is to be done there, in a word.
    pub word: &'static str,
}

/// Why an answer cannot fight.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unfit {
    #[error("{}", first_error(.0))]
    Rejected(Box<Rejected>),
    #[error("This lesson needs a cell with the label `{0}`, which it fills before each battle.")]
    NoInput(String),
}

pub(super) fn first_error(rejected: &Rejected) -> String {
    let error = rejected.diagnostics.iter().find(|found| found.severity == Severity::Error);
    let Some(error) = error else { return rejected.to_string() };
    let (line, _) = line_and_column(&rejected.source.text, error.span.start);
    let help = error.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    format!("Line {line} has a mistake: {}{help}.", error.message)
}

impl Lesson {
    pub fn battles(&self) -> u32 {
        self.rounds * self.opponents.len().max(1) as u32
    }

    pub fn assemble(&self, answer: Source) -> Result<Entrant, Unfit> {
        answer.into_entrant_for(&self.settings, &[]).map_err(|rejected| Unfit::Rejected(rejected.into()))
    }

    /// For a score, the seeds and seats are those that the league has from seed 1, and the opponents take turns.
    pub fn battle(&self, answer: &Entrant, number: u32) -> Result<LessonBattle, Unfit> {
        let turns = self.opponents.len().max(1) as u32;
        let answer = self.with_inputs(answer, number)?;
        let mut seat = 0;
        let entrants = match self.opponents.get((number % turns) as usize) {
            Some(opponent) => {
                if self.wanted_score().is_some() {
                    seat = Match::seats(&[[&answer.warrior.program, &opponent.warrior.program]])[0];
                }
                seated([answer, opponent.clone()], seat).into()
            }
            None => vec![answer],
        };
        let bout = Bout { entrants, settings: self.settings_of(number), seed: u64::from(1 + number / turns) };
        Ok(LessonBattle { number, bout, seat })
    }

    /// The inputs go into the source, so that the battle is an ordinary one that a link can hold.
    fn with_inputs(&self, answer: &Entrant, battle: u32) -> Result<Entrant, Unfit> {
        let mut answer = answer.clone();
        for input in self.variables.iter().filter(|variable| variable.is_input) {
            let missing = || Unfit::NoInput(input.name.clone());
            let sheet = Sheet::read_with(&answer.source, &Options::new(&self.settings));
            let cell_at = |[x, y]: [usize; 2]| Some(([x, y], &sheet.rows().get(y)?.get(x)?.entry));
            let mut cells = crate::editor::places(crate::editor::PLOT).filter_map(cell_at);
            let has_label =
                |cell: &WrittenCell| cell.labels.iter().any(|label| label.eq_ignore_ascii_case(&input.name));
            let (at, cell) = cells.find(|(_, cell)| has_label(cell)).ok_or_else(missing)?;
            let operands = vec![input.value(battle).to_string()];
            let filled = WrittenCell { mnemonic: "data".into(), operands, ..cell.clone() };
            let text = sheet.with_cells(&[(at, filled)]).map_err(|_| missing())?;
            answer = self.assemble(Source { origin: Origin::Draft(answer.name().into()), text })?;
        }
        Ok(answer)
    }

    pub(super) fn settings_of(&self, battle: u32) -> Settings {
        let mut settings = self.settings.clone();
        if self.wanted_score().is_none() {
            let opponent = self.opponent_place.iter().map(|place| place.in_battle(&self.variables, battle));
            settings.origins =
                [Offset::default()].into_iter().chain(opponent).map(|at| self.square(battle, at)).collect();
        }
        settings
    }

    pub(super) fn square(&self, battle: u32, offset: Offset) -> Point {
        let battle = i64::from(battle);
        self.settings.size.fold(battle * ORIGIN_STRIDE.x + offset.x, battle * ORIGIN_STRIDE.y + offset.y)
    }

    pub(super) fn demands(&self, battle: u32) -> impl Iterator<Item = (Demand, Offset)> {
        let on_squares = self.goals.iter().filter_map(|goal| match goal {
            Goal::OnSquares(demand, squares) => Some((*demand, squares)),
            _ => None,
        });
        on_squares.flat_map(move |(demand, squares)| {
            squares.in_battle(&self.variables, battle).map(move |offset| (demand, offset))
        })
    }

    /// What is drawn on the field in one battle.
    pub fn marks(&self, battle: u32) -> Vec<Mark> {
        let mark = |word, at: Offset| Mark { offset: [at.x, at.y], word };
        let mut marks = Vec::from_iter(self.demands(battle).map(|(demand, at)| mark(demand.word(), at)));
        if let (Some(place), [opponent]) = (&self.opponent_place, &self.opponents[..])
            && self.goals.iter().any(|goal| matches!(goal, Goal::Kill))
        {
            let origin = place.in_battle(&self.variables, battle);
            let start = opponent.warrior.program.start();
            let target = mark("hit", Offset { x: origin.x + i64::from(start.x), y: origin.y + i64::from(start.y) });
            marks.extend(Some(target).filter(|target| marks.iter().all(|mark| mark.offset != target.offset)));
        }
        marks
    }

    /// Whether the goal is about the whole field, and not about some squares of it.
    pub fn needs_whole_field(&self) -> bool {
        self.goals.iter().any(|goal| matches!(goal, Goal::Area(_) | Goal::Score(_)))
    }

    /// What sets a battle apart, as in "`note` holds (3,1)". It may be empty.
    pub(super) fn inputs_in_words(&self, battle: u32) -> String {
        let inputs = self.variables.iter().filter(|variable| variable.is_input);
        corelife_text::listed(&Vec::from_iter(
            inputs.map(|input| format!("`{}` holds {}", input.name, input.value(battle))),
        ))
    }
}
