//! One of a lesson's battles under the debugger, and how the lesson counts its squares.

use corelife_studio::debugger::{Debugger, Forecast, Thread};
use corelife_studio::editor::{PLOT, places};
use corelife_studio::lesson::{LessonBattle, Mark};
use corelife_studio::view::camera::Pair;
use corelife_vm::{Event, Point, Size, Status, Target};
use corelife_warriors::Entrant;

/// The fewest squares in view, across and down.
const SMALLEST_VIEW: Pair = [6.0, 3.0];
/// The view takes in what the next instruction names, if that is no farther than this from the origin.
const FARTHEST_FOLLOWED: i64 = 12;

/// What a forecast depends on: the debugger's version, and the selected thread.
type ForecastKey = ((u64, u64), Option<Thread>);

pub(super) struct Running {
    pub battle: LessonBattle,
    pub debugger: Debugger,
    pub marks: Vec<Mark>,
    /// The seat whose exit the debugger is on its way to.
    pub exit_to_explain: Option<usize>,
    /// A lesson with a score numbers squares as the arena does, and any other from the learner's origin.
    is_scored: bool,
    forecast: Option<(ForecastKey, Option<Forecast>)>,
}

impl Running {
    pub fn new(battle: LessonBattle, debugger: Debugger, marks: Vec<Mark>, is_scored: bool) -> Self {
        Self { battle, debugger, marks, exit_to_explain: None, is_scored, forecast: None }
    }

    pub fn size(&self) -> Size {
        self.battle.bout.settings.size
    }

    pub fn learner(&self) -> Status {
        self.debugger.battle().warriors().nth(self.battle.seat).expect("the learner has a seat")
    }

    fn answer(&self) -> &Entrant {
        &self.battle.bout.entrants[self.battle.seat]
    }

    /// The square that is this far from the learner's origin.
    pub fn square(&self, [x, y]: [i64; 2]) -> Point {
        let origin = self.learner().origin;
        self.size().fold(i64::from(origin.x) + x, i64::from(origin.y) + y)
    }

    fn offset(&self, at: Point) -> [i64; 2] {
        let origin = self.learner().origin;
        let offset = self.size().fold(i64::from(at.x) - i64::from(origin.x), i64::from(at.y) - i64::from(origin.y));
        self.size().signed(offset).into()
    }

    /// A square's numbers, as the lesson's messages have them.
    pub fn numbers(&self, at: Point) -> [i64; 2] {
        if self.is_scored { [at.x, at.y].map(i64::from) } else { self.offset(at) }
    }

    /// Each `data` cell of the answer that has a label, with its square.
    pub fn pointers(&self) -> impl Iterator<Item = (&str, Point)> {
        places(PLOT).filter_map(|[x, y]| {
            let place = Point::new(x as u16, y as u16);
            let label = self.answer().source_map.labels(place).first()?;
            let is_data = !self.answer().warrior.program.cell(place).is_code();
            is_data.then(|| (label.as_str(), self.square([x as i64, y as i64])))
        })
    }

    /// The pair that a square holds now.
    pub fn value(&self, at: Point) -> String {
        let pair = self.debugger.battle().field().cell(at).operands()[0];
        format!("({},{})", pair.x, pair.y)
    }

    /// The corners of the code, the marks and what is pointed at, as the camera has them.
    pub fn bounds(&self) -> [Pair; 2] {
        let program = &self.answer().warrior.program;
        let mut squares = vec![[0, 0], [program.width() - 1, program.height() - 1].map(i64::from)];
        squares.extend(self.marks.iter().map(|mark| mark.offset));
        squares.extend(self.pointers().map(|(_, at)| at).chain(self.debugger.square).map(|at| self.offset(at)));
        for event in self.debugger.forecast().into_iter().flat_map(|forecast| forecast.events) {
            if let Event::Resolved { target: Target::Square(at), .. } = event {
                let is_near = |offset: &[i64; 2]| offset.iter().all(|side| side.abs() <= FARTHEST_FOLLOWED);
                squares.extend(Some(self.offset(at)).filter(is_near));
            }
        }
        let origin = self.learner().origin;
        let sides = [0, 1].map(|axis| {
            let along = || squares.iter().map(|square| square[axis] as f64 + f64::from([origin.x, origin.y][axis]));
            let first = along().fold(f64::MAX, f64::min) - 0.5;
            let last = along().fold(f64::MIN, f64::max) + 1.5;
            let spare = ((SMALLEST_VIEW[axis] - (last - first)) / 2.0).max((last - first) * 0.04);
            [first - spare, last + spare]
        });
        [0, 1].map(|end| sides.map(|side| side[end]))
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.forecast.as_ref()?.1.as_ref()
    }

    pub fn update_forecast(&mut self) {
        let debugger = &self.debugger;
        // A selected square has its own outline and arrow, which a forecast would muddle.
        let is_about_a_square = debugger.square.is_some() && debugger.thread().is_none();
        let is_too_fast = debugger.is_playing() && debugger.pacer.speed().per_second >= 10.0;
        let key = (debugger.version(), debugger.thread());
        if is_about_a_square || is_too_fast {
            self.forecast = None;
        } else if self.forecast.as_ref().is_none_or(|(made_for, _)| *made_for != key) {
            self.forecast = Some((key, debugger.forecast()));
        }
    }
}
