//! What the laboratory does, with no screen: a run, the edits made to it, and their undoing.

pub mod census;
mod edit;
mod error;
pub mod geometry;
mod keeping;
mod run;
mod runner;
#[cfg(test)]
mod tests;
mod timeline;
mod tools;

use std::time::Duration;

use corelife_life::{Cells, EngineKind, Options, Pattern};

pub use self::error::LabError;
use self::error::Result;
use self::geometry::Square;
use self::run::Run;
use self::runner::Moment;
use self::tools::Stroke;
pub use self::tools::{Tool, Turn};
use crate::host::task::Background;
use crate::view::pacer::{Pacer, Speed};
use crate::workspace::Autosave;

/// The unit is the generations in a step.
const SPEEDS: &[Speed<u128>] = &[
    Speed::new("1 gen/s", 1, 1.0),
    Speed::new("4 gen/s", 1, 4.0),
    Speed::new("10 gen/s", 1, 10.0),
    Speed::new("30 gen/s", 1, 30.0),
    Speed::new("60 gen/s", 1, 60.0),
    Speed::new("8 a step", 8, 30.0),
    Speed::new("32 a step", 32, 30.0),
    Speed::new("256 a step", 256, 30.0),
    Speed::new("2^12 a step", 1 << 12, 30.0),
    Speed::new("2^16 a step", 1 << 16, 30.0),
    Speed::new("2^20 a step", 1 << 20, 30.0),
    Speed::new("2^30 a step", 1 << 30, 30.0),
    Speed::new("2^40 a step", 1 << 40, 30.0),
];
const FIRST_SPEED: usize = 3;
const MOST_UNDOS: usize = 1000;
const MOST_UNDO_BYTES: usize = 256 << 20;

/// What an edit replaced.
struct UndoStep {
    origin: Pattern,
    now: Moment,
    revision: u64,
}

pub struct Lab {
    pub run: Run,
    pub pacer: Pacer<u128>,
    pub colours_ages: bool,
    pub tool: Tool,
    pub cursor: Square,
    /// Where the selection was begun and ended.
    pub corners: Option<[Square; 2]>,
    /// Cells that follow the cursor until they are put down.
    pub stamp: Option<Cells>,
    pub stroke: Option<Stroke>,
    options: Options,
    undos: Vec<UndoStep>,
    redos: Vec<UndoStep>,
    /// Names the run's origin. No two have the same.
    revision: u64,
    latest_revision: u64,
    /// The revisions that were opened or saved.
    saved: Vec<u64>,
    autosave: Autosave,
    /// The revision that `autosave` holds.
    kept: Option<u64>,
}

impl Lab {
    pub fn new(mut pattern: Pattern, options: Options) -> Result<Self> {
        pattern.cells = geometry::wrapped(&pattern.cells, pattern.space)?;
        let mut pacer = Pacer::new(SPEEDS, FIRST_SPEED);
        pacer.set_running(!pattern.cells.is_empty());
        Ok(Self {
            pacer,
            colours_ages: options.engine.is_none_or(|engine| engine == EngineKind::ChangeList),
            tool: if pattern.cells.is_empty() { Tool::Draw } else { Tool::Pan },
            cursor: pattern.cells.bounds().map_or((0, 0), geometry::middle),
            corners: None,
            stamp: None,
            stroke: None,
            run: Run::new(pattern, &options),
            options,
            undos: Vec::new(),
            redos: Vec::new(),
            revision: 0,
            latest_revision: 0,
            saved: vec![0],
            autosave: Autosave::default(),
            kept: None,
        })
    }

    /// Differs whenever the cells do.
    pub fn version(&self) -> (u64, u128) {
        (self.revision, self.run.now.generation)
    }

    pub fn is_unsaved(&self) -> bool {
        !self.saved.contains(&self.revision) && !self.run.origin.cells.is_empty()
    }

    pub fn open(&mut self, mut pattern: Pattern) -> Result<()> {
        pattern.cells = geometry::wrapped(&pattern.cells, pattern.space)?;
        self.cursor = pattern.cells.bounds().map_or((0, 0), geometry::middle);
        self.corners = None;
        self.stamp = None;
        self.commit(pattern);
        self.saved.push(self.revision);
        self.let_go_of_drawing();
        Ok(())
    }

    /// Opens a pattern to watch: it runs, and a drag pans.
    pub fn play(&mut self, pattern: Pattern) -> Result<()> {
        self.open(pattern)?;
        let has_cells = !self.run.now.cells.is_empty();
        self.pacer.set_running(has_cells);
        self.tool = if has_cells { Tool::Pan } else { Tool::Draw };
        Ok(())
    }

    /// Starts a new run from `pattern`, which can be undone.
    fn commit(&mut self, pattern: Pattern) {
        self.latest_revision += 1;
        let step = UndoStep { now: Moment::of(&pattern), origin: pattern, revision: self.latest_revision };
        let replaced = self.switch_to(step);
        self.undos.push(replaced);
        self.redos.clear();
        let memory = |step: &UndoStep| step.origin.cells.memory() + step.now.memory();
        let mut bytes: usize = self.undos.iter().map(memory).sum();
        while self.undos.len() > MOST_UNDOS || (bytes > MOST_UNDO_BYTES && self.undos.len() > 1) {
            bytes -= memory(&self.undos.remove(0));
        }
    }

    fn switch_to(&mut self, UndoStep { origin, now, revision }: UndoStep) -> UndoStep {
        self.pause();
        let Run { origin, now: then, .. } = std::mem::replace(&mut self.run, Run::new(origin, &self.options));
        self.run.show(now);
        UndoStep { origin, now: then, revision: std::mem::replace(&mut self.revision, revision) }
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub fn undo(&mut self) {
        let undone = self.undos.pop().map(|step| self.switch_to(step));
        self.redos.extend(undone);
    }

    pub fn redo(&mut self) {
        let replaced = self.redos.pop().map(|step| self.switch_to(step));
        self.undos.extend(replaced);
    }

    pub fn pause(&mut self) {
        self.pacer.set_running(false);
        self.run.halt();
    }

    pub fn seek(&mut self, generation: u128) {
        self.pacer.set_running(false);
        self.run.seek(generation);
    }

    /// Goes forwards or back, from wherever earlier steps are still heading.
    pub fn step(&mut self, generations: i128) {
        if self.pacer.is_running() {
            self.pause();
        }
        self.seek(self.run.destination().saturating_add_signed(generations));
    }

    /// Lets time pass. An engine's error pauses the run.
    pub fn advance(&mut self, elapsed: Duration, background: &dyn Background) -> Result<()> {
        let run = &mut self.run;
        let stride = self.pacer.speed().unit;
        // An engine that cannot keep up is not left with a debt.
        let limit = run.now.generation.saturating_add((2 * stride).max(8));
        let step = |stride| {
            let goal = run.destination().saturating_add(stride);
            (goal <= limit).then(|| run.seek(goal)).is_some()
        };
        self.pacer.advance(elapsed, || false, step);
        self.run.poll(elapsed, self.colours_ages, background).inspect_err(|_| self.pause())?;
        if self.pacer.is_running() && self.run.now.cells.is_empty() {
            self.pause();
        }
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        self.pacer.is_running() || self.run.is_busy()
    }
}
