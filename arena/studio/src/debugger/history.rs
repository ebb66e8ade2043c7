//! A square's history. Nothing is logged as a battle runs: it is replayed when asked for, the latest stretch first.

use corelife_vm::{Cell, Event, Point};

use super::action::Action;
use super::change::Author;
use super::timeline::Stretch;
use super::{Debugger, STEPS_BETWEEN_CLOCK_CHECKS};

/// The entries that are held at once. Earlier ones are on another page.
const PAGE: usize = 100;

/// An action on the square, or a run of like ones that changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HistoryRow {
    pub action: Action,
    /// The cell that the square held before.
    pub before: Cell,
    pub times: u64,
    /// Of the first time and of the last.
    pub ticks: [u32; 2],
    /// The battle's count of instructions just after the first time, and just after the last.
    pub positions: [u64; 2],
}

/// All that the instructions from one position to another did to the square.
struct Record {
    start: u64,
    end: u64,
    entries: Vec<HistoryRow>,
    /// Whether entries before `start` were dropped for want of room.
    is_full: bool,
}

impl Record {
    fn empty_at(position: u64) -> Self {
        Self { start: position, end: position, entries: Vec::new(), is_full: false }
    }

    fn push(&mut self, entry: HistoryRow) {
        match self.entries.last_mut() {
            Some(last) if (last.action, last.before) == (entry.action, entry.before) => {
                last.times += entry.times;
                last.ticks[1] = entry.ticks[1];
                last.positions[1] = entry.positions[1];
            }
            _ => self.entries.push(entry),
        }
        if self.entries.len() > PAGE {
            // One instruction's entries are never parted, so a page may fall a little short.
            self.start = self.entries[0].positions[1];
            self.entries.retain(|entry| entry.positions[1] > self.start);
            self.is_full = true;
        }
    }

    /// Adds the record that begins where this one ends.
    fn append(&mut self, later: Self) {
        if later.start > self.end || later.is_full {
            *self = later;
        } else {
            self.end = later.end;
            later.entries.into_iter().for_each(|entry| self.push(entry));
        }
    }
}

struct Scan {
    stretch: Stretch,
    found: Record,
    cell: Cell,
}

/// A page of what was done to one square. It keeps later entries when the debugger goes back into it.
pub struct History {
    square: Point,
    load: u64,
    record: Record,
    scan: Option<Scan>,
    /// Whether the page ends where it was asked to, and not at the present.
    is_earlier_page: bool,
}

impl History {
    /// It is empty until it has had time to [`work`](Self::work).
    pub fn new(debugger: &Debugger, square: Point) -> Self {
        let (load, present) = debugger.version();
        Self { square, load, record: Record::empty_at(present), scan: None, is_earlier_page: false }
    }

    pub fn is_of(&self, debugger: &Debugger, square: Point) -> bool {
        (self.load, self.square) == (debugger.version().0, square)
    }

    /// The latest first.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &HistoryRow> {
        self.record.entries.iter().rev()
    }

    /// Whether it reaches back to the start of the battle.
    pub fn is_whole(&self) -> bool {
        self.record.start == 0
    }

    pub fn is_earlier_page(&self) -> bool {
        self.is_earlier_page
    }

    pub fn turn_to_earlier_page(&mut self) {
        self.record = Record::empty_at(self.record.start);
        self.scan = None;
        self.is_earlier_page = true;
    }

    /// Replays until the page is complete, and returns true, or until time runs out.
    pub fn work(&mut self, debugger: &Debugger, mut out_of_time: impl FnMut() -> bool) -> bool {
        loop {
            let Some(mut scan) = self.scan.take().or_else(|| self.next_scan(debugger)) else { return true };
            while !scan.stretch.is_done() {
                scan.step(self.square);
                if scan.stretch.battle.instructions().is_multiple_of(STEPS_BETWEEN_CLOCK_CHECKS) && out_of_time() {
                    self.scan = Some(scan);
                    return false;
                }
            }
            if scan.found.end <= self.record.start {
                std::mem::swap(&mut scan.found, &mut self.record);
            }
            self.record.append(scan.found);
        }
    }

    fn next_scan(&mut self, debugger: &Debugger) -> Option<Scan> {
        let present = debugger.battle().instructions();
        if present < self.record.start && !self.is_earlier_page {
            self.record = Record::empty_at(present);
        }
        let Record { start, end, is_full, .. } = self.record;
        let later = (present > end && !self.is_earlier_page).then_some((end, present));
        let (from, to) = later.or((!is_full).then_some((0, start)))?;
        let stretch = debugger.timeline.stretch_before(to)?;
        let found = Record { end: to, ..Record::empty_at(from.max(stretch.start)) };
        Some(Scan { cell: stretch.battle.field().cell(self.square), stretch, found })
    }
}

impl Scan {
    fn step(&mut self, square: Point) {
        let Self { stretch: Stretch { battle, .. }, found, cell } = self;
        let Some((warrior, from)) = battle.next_thread() else { return };
        let thread = Author::Thread { warrior: warrior as u8, from };
        let ticks = [battle.ticks() + 1; 2];
        let positions = [battle.instructions() + 1; 2];
        battle.step_instruction(&mut |event: Event| {
            let Some(action) = Action::on(square, thread, &event) else { return };
            let before = std::mem::replace(cell, action.result.unwrap_or(*cell));
            if positions[0] > found.start {
                found.push(HistoryRow { action, before, times: 1, ticks, positions });
            }
        });
    }
}
