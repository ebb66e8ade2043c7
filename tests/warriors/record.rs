//! Loading warriors, and fighting battles whose events are kept.

use std::path::{Path, PathBuf};

use corelife_vm::{Battle, Cell, Event, Mnemonic, PLOT_SIDE, Point, Program, Settings, WriteKind, WriteOutcome};

/// The origins of the first warrior and the second.
pub const HOME: Point = Point::new(20, 20);
pub const AWAY: Point = Point::new(63, 57);

/// A target that stays where it is and harms nobody.
pub const SITTER: &str = "nop -> E | nop -> W";
/// The same, with both cells shielded every other tick.
pub const SHIELDED_SITTER: &str = "prot ^(1,0) -> E | prot ^(-1,0) -> W";

pub fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn assemble(source: &str) -> Program {
    let assembly = corelife_assembler::assemble(source, "test");
    assembly.warrior.unwrap_or_else(|| panic!("{:?}", assembly.diagnostics)).program
}

pub fn load(path: &Path) -> Program {
    assemble(&std::fs::read_to_string(path).unwrap())
}

pub fn built_in(name: &str) -> Program {
    load(&folder("warriors").join(format!("{name}.cl")))
}

pub fn in_plot(origin: Point, at: Point) -> bool {
    at.x.wrapping_sub(origin.x) < PLOT_SIDE && at.y.wrapping_sub(origin.y) < PLOT_SIDE
}

/// A write attempt, and the instruction that made it.
pub struct Write {
    pub tick: u32,
    pub by: Mnemonic,
    pub at: Point,
    pub kind: WriteKind,
    pub outcome: WriteOutcome,
    pub cell: Cell,
}

/// A battle at its end, and all that happened in it.
pub struct Record {
    pub battle: Battle,
    pub events: Vec<Event>,
}

impl Record {
    pub fn alone(name: &str, ticks: u32) -> Self {
        let record = Self::of(&[built_in(name)], ticks);
        assert_eq!(record.battle.ticks(), ticks, "{name} went out by itself");
        record
    }

    pub fn against(name: &str, opponent: &str, ticks: u32) -> Self {
        Self::of(&[built_in(name), assemble(opponent)], ticks)
    }

    /// There are no wild patterns, so all that happens is the warriors' doing.
    pub fn of(programs: &[Program], ticks: u32) -> Self {
        let mut settings = Settings::default();
        settings.tick_limit = ticks;
        settings.wild_patterns = 0;
        settings.origins = [HOME, AWAY][..programs.len()].to_vec();
        let mut battle = Battle::new(programs, &settings, 1).unwrap();
        let mut events = Vec::new();
        battle.run_observed(&mut |event| events.push(event));
        Self { battle, events }
    }

    pub fn area(&self) -> u32 {
        self.battle.warriors().next().unwrap().area
    }

    pub fn threads(&self) -> Vec<Point> {
        self.battle.threads(0).collect()
    }

    pub fn knocked_out_opponent(&self) -> bool {
        self.battle.warriors().map(|status| status.exit.is_some()).eq([false, true])
    }

    pub fn writes_by(&self, writer: usize) -> Vec<Write> {
        let mut running = (0, Mnemonic::Data);
        let mut writes = Vec::new();
        for &event in &self.events {
            match event {
                Event::Run { tick, cell, .. } => running = (tick, cell.mnemonic()),
                Event::Write { warrior, at, kind, outcome, cell, .. } if warrior == writer => {
                    writes.push(Write { tick: running.0, by: running.1, at, kind, outcome, cell });
                }
                _ => {}
            }
        }
        writes
    }

    /// The first warrior's attempts to write whole cells outside its plot.
    pub fn bombs(&self) -> Vec<Write> {
        let is_bomb = |write: &Write| write.kind == WriteKind::Cell && !in_plot(HOME, write.at);
        self.writes_by(0).into_iter().filter(is_bomb).collect()
    }

    /// Where seeds were sown, after checking that every one took.
    pub fn seeds(&self) -> Vec<Point> {
        assert!(!self.events.iter().any(|event| matches!(event, Event::Sown { took: false, .. })));
        self.places(|event| if let Event::Sown { at, .. } = event { Some(at) } else { None })
    }

    pub fn shields(&self) -> Vec<Point> {
        self.places(|event| if let Event::Shielded { warrior: 0, at, .. } = event { Some(at) } else { None })
    }

    pub fn places(&self, pick: impl Fn(Event) -> Option<Point>) -> Vec<Point> {
        self.events.iter().copied().filter_map(pick).collect()
    }

    /// Whether every cell that the first warrior's threads ran after this tick has been shielded.
    pub fn shields_all_it_runs_after(&self, start: u32) -> bool {
        let shields: std::collections::BTreeSet<Point> = self.shields().into_iter().collect();
        let run = self.places(|event| match event {
            Event::Run { warrior: 0, tick, at, .. } if tick > start => Some(at),
            _ => None,
        });
        !run.is_empty() && run.iter().all(|at| shields.contains(at))
    }
}
