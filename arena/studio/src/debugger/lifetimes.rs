//! How long a warrior's threads last when it is left alone. That tells a thread whose end mattered from one that was
//! meant to end.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use corelife_vm::{Battle, Event, Fate, PLOT_SIDE, Point, Program, Settings, Size, Target, WriteKind};

use crate::battle::bout::Bout;

/// The tick at which a thread is due to end, if it is not meant to.
pub(super) const NEVER: u32 = u32::MAX;

const PLOT: Size = Size::new(PLOT_SIDE, PLOT_SIDE);
/// A run alone ends at either of these.
const MOST_TICKS: u32 = 1024;
const MOST_INSTRUCTIONS: u64 = 50_000;
/// A warrior that goes out alone may only have been unlucky, so it gets a few tries.
const SEEDS: u64 = 4;

/// For each cell of a program, how long a thread on it lasts at most, with all the threads that come of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lifetimes {
    /// In ticks, for each place in the plot on which a thread was seen.
    by_place: Vec<Option<u32>>,
    /// When the warrior goes out by itself, if it does.
    exit: Option<u32>,
}

impl Lifetimes {
    /// The settings must be those of a battle that has started.
    pub fn of(program: &Program, settings: &Settings) -> Self {
        let mut longest = SoloRun::of(program, settings, 0);
        for seed in 1..SEEDS {
            if longest.has_gone_out {
                let run = SoloRun::of(program, settings, seed);
                longest = std::cmp::max_by_key(longest, run, |run| (!run.has_gone_out, run.ticks));
            }
        }
        longest.lifetimes()
    }

    /// Those of each warrior of a bout that has started.
    pub fn of_each(bout: &Bout) -> Vec<Arc<Self>> {
        bout.programs().into_iter().map(|program| Arc::new(Self::of(program, &bout.settings))).collect()
    }

    /// The last tick of a thread that runs this cell at this tick, unless no thread ran it.
    #[inline]
    pub(super) fn due(&self, place: Point, tick: u32) -> Option<u32> {
        let lifetime = (*self.by_place.get(PLOT.index(place))?)?;
        Some(tick.saturating_add(lifetime).min(self.exit.unwrap_or(NEVER)))
    }
}

/// One instruction of a run alone.
struct Step {
    tick: u32,
    at: Point,
    /// The cell of the program that it was, or was a copy of.
    place: Option<Point>,
    /// Its part of the run's `successors`.
    successors: Range<usize>,
}

struct SoloRun {
    steps: Vec<Step>,
    successors: Vec<Point>,
    ticks: u32,
    has_gone_out: bool,
}

impl SoloRun {
    fn of(program: &Program, settings: &Settings, seed: u64) -> Self {
        let mut alone = settings.clone();
        alone.tick_limit = MOST_TICKS;
        alone.wild_patterns = 0;
        alone.origins = vec![Point::new(0, 0)];
        let mut battle = Battle::new(&[program], &alone, seed).expect("settings that suit a battle suit one warrior");
        let mut places: HashMap<Point, Point> = PLOT.points().map(|place| (place, place)).collect();
        let mut steps: Vec<Step> = Vec::new();
        let mut successors = Vec::new();
        let mut source = None;
        while !battle.is_over() && battle.instructions() < MOST_INSTRUCTIONS {
            battle.step_tick(&mut |event| match event {
                Event::Run { tick, at, .. } => {
                    let next = successors.len();
                    steps.push(Step { tick, at, place: places.get(&at).copied(), successors: next..next });
                }
                Event::Resolved { operand: 0, target, .. } => {
                    source = if let Target::Square(at) = target { Some(at) } else { None };
                }
                Event::Write { at, kind: WriteKind::Cell, outcome, .. } if outcome.succeeded() => {
                    match source.and_then(|source| places.get(&source)) {
                        Some(&place) => places.insert(at, place),
                        None => places.remove(&at),
                    };
                }
                Event::Successor { at, fate: Fate::Queued | Fate::Merged, .. } => {
                    successors.push(at);
                    steps.last_mut().expect("an instruction is running").successors.end += 1;
                }
                _ => {}
            });
        }
        let has_gone_out = battle.warriors().any(|status| status.exit.is_some());
        Self { steps, successors, ticks: battle.ticks(), has_gone_out }
    }

    /// Works backwards: a thread lasts as long as the longest-lived of its successors.
    fn lifetimes(&self) -> Lifetimes {
        let last_tick = if self.has_gone_out { self.ticks } else { NEVER };
        // Later threads had too little time to show whether they end.
        let judged_until = if self.has_gone_out { self.ticks } else { self.ticks / 2 };
        let mut by_place = vec![None; PLOT.area()];
        let mut ends_of_next_tick = HashMap::new();
        for steps in self.steps.chunk_by(|a, b| a.tick == b.tick).rev() {
            let end_of = |step: &Step| {
                let successors = self.successors[step.successors.clone()].iter();
                successors.map(|at| *ends_of_next_tick.get(at).unwrap_or(&last_tick)).fold(step.tick, u32::max)
            };
            let ends: HashMap<Point, u32> = steps.iter().map(|step| (step.at, end_of(step))).collect();
            for step in steps.iter().filter(|step| step.tick <= judged_until) {
                let Some(place) = step.place else { continue };
                let longest = &mut by_place[PLOT.index(place)];
                let end = ends[&step.at];
                *longest = Some(if end == NEVER { NEVER } else { end - step.tick }).max(*longest);
            }
            ends_of_next_tick = ends;
        }
        Lifetimes { by_place, exit: self.has_gone_out.then_some(self.ticks) }
    }
}

#[test]
fn a_feeder_lasts_and_the_threads_that_it_sends_down_a_line_do_not() {
    let due = |source: &str| {
        let warrior: corelife_assembler::Warrior = source.parse().unwrap();
        let lifetimes = Lifetimes::of(&warrior.program, &Settings::default());
        [0, 1, 2, 3].map(|x| lifetimes.due(Point::new(x, 0), 1))
    };
    assert_eq!(due("split ^(0,0) -> E | nop -> E | nop | nop -> W"), [Some(NEVER), Some(2), Some(1), None]);
    assert_eq!(due("nop -> E | nop -> E | nop"), [Some(3), Some(2), Some(1), None]);
}
