//! A battle under the debugger: run, step, rewind, select and break.

mod action;
mod autopsy;
mod breakpoint;
mod change;
mod damage;
mod flashes;
mod flat_out;
mod history;
mod last_blow;
mod lifetimes;
mod moment;
mod past;
mod run_back;
mod selection;
mod source;
mod thread;
mod timeline;

use std::time::Duration;

use corelife_vm::{Battle, Event, Point, SetupError, Status};

pub use self::action::{Action, Deed};
pub use self::autopsy::{Autopsy, Cause, Clue, examine};
pub use self::breakpoint::{Breakpoint, Measure};
use self::breakpoint::{Hit, Step};
pub use self::change::{Author, Change, Lineage};
pub use self::flashes::{Flash, FlashKind, Flashes};
pub use self::history::{History, HistoryRow};
pub(crate) use self::last_blow::find_last_blow;
pub use self::lifetimes::Lifetimes;
pub use self::moment::Moment;
pub use self::past::Past;
pub use self::source::{SourceCell, Watch, places};
pub use self::thread::{Forecast, Thread, running_order};
use self::timeline::Stretch;
pub use self::timeline::{Goal, Timeline};
use crate::battle::bout::Bout;
use crate::view::pacer::{Pacer, Speed};

/// How far one step goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Instruction,
    Tick,
    Generation,
}

const SPEEDS: [Speed<Stride>; 12] = [
    Speed::new("1 instruction/s", Stride::Instruction, 1.0),
    Speed::new("4 instructions/s", Stride::Instruction, 4.0),
    Speed::new("2 ticks/s", Stride::Tick, 2.0),
    Speed::new("5 ticks/s", Stride::Tick, 5.0),
    Speed::new("15 ticks/s", Stride::Tick, 15.0),
    Speed::new("30 ticks/s", Stride::Tick, 30.0),
    Speed::new("60 ticks/s", Stride::Tick, 60.0),
    Speed::new("120 ticks/s", Stride::Tick, 120.0),
    Speed::new("300 ticks/s", Stride::Tick, 300.0),
    Speed::new("1,000 ticks/s", Stride::Tick, 1000.0),
    Speed::new("5,000 ticks/s", Stride::Tick, 5000.0),
    Speed::flat_out(Stride::Tick),
];
/// At 60 ticks a second, a battle that goes the distance takes about a minute.
const FIRST_NOTCH: usize = 6;
/// Tracing a thread back means replaying the way, so it is given up over more instructions than this.
const LONGEST_TRACE_BACK: u64 = 500_000;
const STEPS_BETWEEN_CLOCK_CHECKS: u64 = 64;

/// The search of one stretch, while running backwards.
struct Search {
    stretch: Stretch,
    tick_began: Vec<Status>,
    /// The latest so far, with its position.
    found: Option<(u64, Hit)>,
}
/// About a frame's worth.
const HURRIED_INSTRUCTIONS: u64 = 100_000;

/// A move to another moment, which may take several frames.
#[derive(Clone, Copy)]
struct Seek {
    goal: Goal,
    /// Whether it is watched like play: marks appear and breakpoints count.
    live: bool,
    /// A thread, and the position at which it was known, to be found again on arrival.
    thread_to_find: Option<(Thread, u64)>,
    /// A square to be selected on arrival, with the thread on it.
    square_to_select: Option<Point>,
}

/// A battle being watched and debugged.
pub struct Debugger {
    bout: Bout,
    timeline: Timeline,
    /// Flat out, a copy runs ahead of the timeline on the VM's fast path, which tells nothing of each square's past.
    /// It is the battle that is shown and stepped, until the timeline has caught up with it or goes back.
    ahead: Option<Battle>,
    /// The warrior whose exit is to be explained once the timeline has caught up.
    awaits_autopsy: Option<usize>,
    loads: u64,
    seeking: Option<Seek>,
    search: Option<Search>,
    /// How the warriors stood when the present tick began.
    tick_began: Vec<Status>,
    /// Whether the battle has just begun again, so that no breakpoint has had a look at its first instruction.
    just_begun: bool,
    events: Vec<Event>,
    flashes: Flashes,
    thread: Option<Thread>,
    pub pacer: Pacer<Stride>,
    pub breakpoints: Vec<Breakpoint>,
    pub watches: Vec<Watch>,
    pub square: Option<Point>,
    /// Why the battle is paused here: a breakpoint, or an autopsy.
    pub notice: Option<String>,
    /// The latest answer to "Why?".
    pub autopsy: Option<Autopsy>,
}

impl Debugger {
    pub fn new(bout: Bout) -> Result<Self, SetupError> {
        let start = Moment::new(bout.start()?, &Lifetimes::of_each(&bout));
        Ok(Self {
            bout,
            tick_began: start.battle().warriors().collect(),
            timeline: Timeline::new(start),
            ahead: None,
            awaits_autopsy: None,
            loads: 0,
            seeking: None,
            search: None,
            just_begun: false,
            events: Vec::new(),
            flashes: Flashes::default(),
            thread: None,
            pacer: Pacer::new(&SPEEDS, FIRST_NOTCH),
            breakpoints: Vec::new(),
            watches: Vec::new(),
            square: None,
            notice: None,
            autopsy: None,
        })
    }

    /// Starts another battle, keeping the speed, the pause, the breakpoints and the watches. If it cannot start,
    /// nothing changes.
    pub fn load(&mut self, bout: Bout) -> Result<(), SetupError> {
        let old = std::mem::replace(self, Self::new(bout)?);
        self.loads = old.loads + 1;
        self.pacer = old.pacer;
        self.just_begun = true;
        self.breakpoints = old.breakpoints.into_iter().filter(|breakpoint| breakpoint.suits(self.battle())).collect();
        self.watches = old.watches.into_iter().filter(|watch| self.read(watch).is_some()).collect();
        Ok(())
    }

    pub fn bout(&self) -> &Bout {
        &self.bout
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// It is earlier than [`battle`](Self::battle) while [`past`](Self::past) is not known.
    pub fn moment(&self) -> &Moment {
        self.timeline.now()
    }

    pub fn battle(&self) -> &Battle {
        self.ahead.as_ref().unwrap_or(self.moment().battle())
    }

    /// What is remembered of a square. After running flat out, it takes a while to be worked out.
    pub fn past(&self, at: Point) -> Option<&Past> {
        self.ahead.is_none().then(|| self.moment().past(at))
    }

    pub fn flashes(&self) -> &Flashes {
        &self.flashes
    }

    /// The selected thread.
    pub fn thread(&self) -> Option<Thread> {
        self.thread
    }

    /// Differs whenever the field may.
    pub fn version(&self) -> (u64, u64) {
        (self.loads, self.battle().instructions())
    }

    pub fn is_playing(&self) -> bool {
        self.pacer.is_running() && !self.battle().is_over()
    }

    /// Whether it is playing, or on its way to another moment.
    pub fn is_travelling(&self) -> bool {
        self.is_playing() || self.seeking.is_some() || self.search.is_some()
    }

    /// Whether the next frame may differ from this one with no input.
    pub fn is_moving(&self) -> bool {
        self.is_travelling() || !self.flashes.is_empty() || self.wants_to_catch_up()
    }

    /// Plays or pauses. A battle that is over plays again from its start.
    pub fn toggle(&mut self) {
        if self.search.is_some() {
            return self.pause();
        }
        self.pacer.set_running(!self.is_playing());
        self.notice = None;
        self.awaits_autopsy = None;
        if self.battle().is_over() {
            self.restart();
        }
    }

    /// Stops playing, running backwards or waiting to explain an exit, and withdraws the notice.
    fn pause(&mut self) {
        self.pacer.set_running(false);
        self.notice = None;
        self.search = None;
        self.awaits_autopsy = None;
    }

    /// Goes back to the start, still paused if it was.
    pub fn restart(&mut self) {
        self.notice = None;
        self.begin_seek(Goal::Position(0), false);
        self.just_begun = self.pacer.is_running();
    }

    /// Lets time pass.
    pub fn advance(&mut self, elapsed: Duration, mut out_of_time: impl FnMut() -> bool) {
        self.flashes.fade(elapsed);
        if self.seeking.is_some() {
            return self.continue_seek(out_of_time);
        }
        if self.search.is_some() {
            return self.continue_search(out_of_time);
        }
        if std::mem::take(&mut self.just_begun) && self.is_playing() && self.battle().instructions() == 0 {
            self.events.clear();
            self.check_breakpoints(false);
        }
        if self.wants_to_catch_up() {
            return self.catch_up(out_of_time);
        }
        let mut pacer = self.pacer.clone();
        let is_unwatched =
            pacer.speed().per_second.is_infinite() && self.breakpoints.is_empty() && self.thread.is_none();
        pacer.advance(elapsed, &mut out_of_time, |stride| {
            let goal = self.goal_ahead(stride);
            if is_unwatched && self.is_playing() {
                self.run_ahead();
            }
            while !goal.is_reached(self.battle()) && self.pacer.is_running() {
                self.run_instruction(true);
            }
            self.is_playing()
        });
        if self.pacer.is_running() {
            self.pacer = pacer;
        }
    }

    /// Pauses, and takes one step forwards. A breakpoint may cut it short.
    pub fn step(&mut self, stride: Stride) {
        self.hurry_seek();
        self.pause_and_seek(self.goal_ahead(stride), true);
    }

    /// Pauses, and takes one step backwards.
    pub fn step_back(&mut self, stride: Stride) {
        self.hurry_seek();
        let battle = self.battle();
        let earlier_tick = battle.ticks().saturating_sub((!battle.is_mid_tick()).into());
        let goal = match stride {
            Stride::Instruction => Goal::Position(battle.instructions().saturating_sub(1)),
            Stride::Tick => Goal::Tick(earlier_tick),
            Stride::Generation => Goal::Tick(earlier_tick - earlier_tick % u32::from(battle.settings().life_period)),
        };
        self.pause_and_seek(goal, false);
    }

    /// Pauses, and goes to any moment, past or future, heeding no breakpoint.
    pub fn seek(&mut self, goal: Goal) {
        self.pause_and_seek(goal, false);
    }

    pub fn toggle_breakpoint(&mut self, breakpoint: Breakpoint) {
        match self.breakpoints.iter().position(|&set| set == breakpoint) {
            Some(index) => drop(self.breakpoints.remove(index)),
            None => self.breakpoints.push(breakpoint),
        }
    }

    fn goal_ahead(&self, stride: Stride) -> Goal {
        let battle = self.battle();
        let period = u32::from(self.battle().settings().life_period);
        match stride {
            Stride::Instruction => Goal::Position(battle.instructions() + 1),
            Stride::Tick => Goal::Tick(battle.ticks().saturating_add(1)),
            Stride::Generation => Goal::Tick((battle.ticks() - battle.ticks() % period).saturating_add(period)),
        }
    }

    fn pause_and_seek(&mut self, goal: Goal, live: bool) {
        self.pause();
        self.begin_seek(goal, live);
    }

    fn begin_seek(&mut self, goal: Goal, live: bool) {
        self.awaits_autopsy = None;
        self.search = None;
        let mut thread_to_find = self.seeking.and_then(|seek| seek.thread_to_find);
        if goal.is_behind(self.battle()) {
            thread_to_find = thread_to_find.or(self.thread.take().map(|thread| (thread, self.battle().instructions())));
            self.ahead = None;
        }
        if !live {
            self.flashes.clear();
            // A selected thread cannot be followed across a jump to a checkpoint.
            if self.thread.is_none() && self.ahead.is_none() {
                self.timeline.jump_towards(goal);
                if !self.battle().is_mid_tick() {
                    self.tick_began = self.battle().warriors().collect();
                }
            }
        }
        self.seeking = Some(Seek { goal, live, thread_to_find, square_to_select: None });
    }

    /// Steps that come faster than frames must each start where the last one ends.
    fn hurry_seek(&mut self) {
        let mut checks = 0..HURRIED_INSTRUCTIONS / STEPS_BETWEEN_CLOCK_CHECKS;
        self.continue_seek(|| checks.next().is_none());
    }

    fn continue_seek(&mut self, mut out_of_time: impl FnMut() -> bool) {
        while let Some(Seek { goal, live, thread_to_find, square_to_select }) = self.seeking {
            if goal.is_reached(self.battle()) {
                self.seeking = None;
                let distance = |position: u64| position.saturating_sub(self.battle().instructions());
                if let Some((thread, position)) =
                    thread_to_find.filter(|&(_, position)| distance(position) <= LONGEST_TRACE_BACK)
                {
                    let ancestor = thread.ancestor(self.battle(), position);
                    self.follow(
                        Some(ancestor).filter(|thread| self.battle().threads(thread.warrior).any(|at| at == thread.at)),
                    );
                }
                square_to_select.into_iter().for_each(|at| self.select(at));
                return;
            }
            self.run_instruction(live);
            if self.battle().instructions().is_multiple_of(STEPS_BETWEEN_CLOCK_CHECKS) && out_of_time() {
                return;
            }
        }
    }

    fn follow(&mut self, thread: Option<Thread>) {
        self.thread = thread;
        self.square = thread.map(|thread| thread.at).or(self.square);
    }

    fn run_instruction(&mut self, live: bool) {
        let ticks = self.battle().ticks();
        self.events.clear();
        match &mut self.ahead {
            Some(battle) => {
                battle.step_instruction(&mut |event| self.events.push(event));
                self.timeline.record_history_of(battle);
            }
            None => self.timeline.step(|event| self.events.push(*event)),
        }
        if let Some(thread) = self.thread {
            self.follow(thread.after(&self.events));
        }
        let tick_ended = self.battle().ticks() != ticks;
        if live {
            self.flashes.add(&self.events);
            self.check_breakpoints(tick_ended);
        }
        if tick_ended {
            self.tick_began.clear();
            self.tick_began.extend(self.ahead.as_ref().unwrap_or(self.timeline.now().battle()).warriors());
        }
    }

    fn check_breakpoints(&mut self, tick_ended: bool) {
        let step =
            Step { events: &self.events, battle: self.battle(), tick_began: tick_ended.then_some(&self.tick_began) };
        let Some(hit) = step.hit(&self.breakpoints, &self.bout) else { return };
        self.pacer.set_running(false);
        self.seeking = None;
        self.notice = Some(hit.notice);
        if let Some(square) = hit.square {
            self.select(square);
        }
    }
}

#[cfg(test)]
mod tests;
