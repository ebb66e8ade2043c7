//! A battle at one moment, with what the debugger remembers of each square's past.

use std::rc::Rc;

use corelife_vm::{
    Battle, BirthEffect, Cell, Colour, Event, MAX_WARRIORS, Mnemonic, PLOT_SIDE, Point, Size, Target, WriteKind,
};

/// Who changed a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// A warrior's thread, standing on `from`.
    Thread {
        warrior: u8,
        from: Point,
    },
    Birth(Colour),
}

/// A write or a birth that changed a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub author: Author,
    pub tick: u32,
    /// The battle's count of instructions just after it.
    pub position: u64,
}

/// A place in a warrior's program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lineage {
    pub warrior: u8,
    pub place: Point,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Past {
    pub last_change: Option<Change>,
    /// The cell of source that this one was loaded or copied from.
    pub lineage: Option<Lineage>,
    /// The change since which a thread cannot get through. Later bombs on the same square are not to blame.
    pub spoiled_by: Option<Change>,
    /// The cell of source that the square held until then.
    pub spoiled_lineage: Option<Lineage>,
    passable: bool,
}

impl Past {
    fn change(&mut self, change: Change, cell: &Cell, lineage: Option<Lineage>) {
        let passable = is_passable(cell);
        if passable != self.passable {
            self.spoiled_by = (!passable).then_some(change);
            self.spoiled_lineage = self.lineage.filter(|_| !passable);
        }
        (self.last_change, self.lineage, self.passable) = (Some(change), lineage, passable);
    }
}

/// Whether a thread that runs the cell is sure to have a successor.
fn is_passable(cell: &Cell) -> bool {
    cell.is_code() && (!cell.flow().is_empty() || matches!(cell.mnemonic(), Mnemonic::Jmp | Mnemonic::Split))
}

/// One thread's instruction, with its square as the thread found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub at: Point,
    pub tick: u32,
    /// The battle's count of instructions just before it.
    pub position: u64,
    pub cell: Cell,
    pub past: Past,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    battle: Battle,
    /// Checkpoints share the rows that did not change between them.
    rows: Vec<Rc<Vec<Past>>>,
    /// For each warrior, its latest instruction that left no successor.
    last_ends: [Option<Visit>; MAX_WARRIORS],
}

impl Moment {
    /// The most memory that a moment can take for each square: its past, the VM's 16 bytes, and Life and the queue.
    pub const BYTES_PER_SQUARE: usize = size_of::<Past>() + 20;

    /// The start of a battle that has just been loaded.
    pub fn new(battle: Battle) -> Self {
        let size = battle.field().size();
        let untouched = Rc::new(vec![Past::default(); size.width.into()]);
        let mut rows = vec![untouched; size.height.into()];
        for (warrior, status) in (0..).zip(battle.warriors()) {
            for place in Size::new(PLOT_SIDE, PLOT_SIDE).points() {
                let at = size.fold((status.origin.x + place.x).into(), (status.origin.y + place.y).into());
                let past = past_mut(&mut rows, at);
                (past.lineage, past.passable) =
                    (Some(Lineage { warrior, place }), is_passable(&battle.field().cell(at)));
            }
        }
        Self { battle, rows, last_ends: [None; MAX_WARRIORS] }
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn past(&self, at: Point) -> Past {
        self.rows[usize::from(at.y)][usize::from(at.x)]
    }

    pub fn last_end(&self, warrior: usize) -> Option<Visit> {
        self.last_ends[warrior]
    }

    /// Runs one instruction, and passes its events on.
    pub fn step(&mut self, mut observe: impl FnMut(&Event)) {
        let Some((warrior, from)) = self.battle.next_thread() else { return };
        let (tick, position, past) = (self.battle.ticks() + 1, self.battle.instructions(), self.past(from));
        let change = |author| Change { author, tick, position: position + 1 };
        let (mut running, mut copied) = (Cell::BLANK, None);
        let Self { battle, rows, last_ends } = self;
        battle.step_instruction(&mut |event| {
            match event {
                Event::Run { cell, .. } => running = cell,
                Event::Resolved { operand: 0, target: Target::Square(source), .. } => copied = Some(source),
                Event::Write { at, kind, outcome, cell, .. } if outcome.succeeded() => {
                    let model = if kind == WriteKind::Cell { copied } else { Some(at) };
                    let lineage = model.and_then(|at| rows[usize::from(at.y)][usize::from(at.x)].lineage);
                    past_mut(rows, at).change(change(Author::Thread { warrior: warrior as u8, from }), &cell, lineage);
                }
                Event::Birth { at, colour, effect: BirthEffect::Cleared, .. } => {
                    past_mut(rows, at).change(change(Author::Birth(colour)), &Cell::BLANK, None);
                }
                Event::ThreadEnded { at, .. } => {
                    last_ends[warrior] = Some(Visit { at, tick, position, cell: running, past })
                }
                _ => {}
            }
            observe(&event);
        });
    }
}

fn past_mut(rows: &mut [Rc<Vec<Past>>], at: Point) -> &mut Past {
    &mut Rc::make_mut(&mut rows[usize::from(at.y)])[usize::from(at.x)]
}
