//! The battlefield: squares with their cells, owners and shields, and the Life on them.

use std::sync::Arc;

use corelife_life::Colour;

use crate::guard::{Guard, NOBODY};
use crate::instruction::Instruction;
use crate::layout::{Layout, WORD};
use crate::life::{Births, Life, colour_of};
use crate::packed::PackedCell;
use crate::referee::Areas;
use crate::torus::{Pair, Place, Torus};
use crate::{BirthEffect, Cell, Event, Observer, Point, Size};

/// The torus that a battle is fought on.
///
/// Its methods panic on a point that is off the field; [`Size::fold`] brings any numbers onto it.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) torus: Arc<Torus>,
    /// By their index in the [`Layout`].
    pub(crate) cells: Box<[PackedCell]>,
    /// Likewise. Kept apart, they fit in the processor's first cache.
    pub(crate) guards: Box<[Guard]>,
    /// `data`, and then those that the warriors were loaded with. No other can arise.
    pub(crate) instructions: Arc<[Instruction]>,
    pub(crate) life: Life,
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        // Fields with other warriors may have other numbers for the same instruction.
        let same = |(&a, &b): (&PackedCell, &PackedCell)| {
            (a.value, a.flow(), self.instruction(a)) == (b.value, b.flow(), other.instruction(b))
        };
        self.size() == other.size()
            && self.life == other.life
            && self.guards == other.guards
            && self.cells.iter().zip(&other.cells).all(same)
    }
}

impl Field {
    /// A field of blank squares.
    pub(crate) fn new(size: Size, warriors: usize) -> Self {
        let squares = Layout(size).words() * WORD;
        Self {
            torus: Torus::new(size),
            cells: vec![PackedCell::BLANK; squares].into(),
            guards: vec![Guard::unshielded(NOBODY); squares].into(),
            instructions: [Instruction::decode(&Cell::BLANK, size)].into(),
            life: Life::new(Layout(size), warriors),
        }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.torus.size()
    }

    /// The cell on a square, with its numbers signed and nearest to zero.
    pub fn cell(&self, at: Point) -> Cell {
        let cell = self.cells[self.place(at).index()];
        self.instruction(cell).cell(cell.value, cell.flow(), self.size())
    }

    /// The cells that are not blank, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Cell)> {
        self.size().points().filter(|&at| !self.is_blank(at)).map(|at| (at, self.cell(at)))
    }

    /// Whether a square holds `data (0,0)` with no flow. Quicker than asking its [`cell`](Self::cell).
    pub fn is_blank(&self, at: Point) -> bool {
        self.cells[self.place(at).index()] == PackedCell::BLANK
    }

    /// Whether a square holds anything but `data`. Quicker than asking its [`cell`](Self::cell).
    pub fn is_code(&self, at: Point) -> bool {
        self.cells[self.place(at).index()].is_code()
    }

    /// The number of the warrior that owns a square.
    pub fn owner(&self, at: Point) -> Option<usize> {
        let owner = self.guards[self.place(at).index()].owner();
        (owner != NOBODY).then_some(owner.into())
    }

    /// Whether a square's shield is on.
    pub fn is_shielded(&self, at: Point) -> bool {
        self.guards[self.place(at).index()].is_shielded()
    }

    /// The colour of the Life on a square, if it is alive.
    pub fn life(&self, at: Point) -> Option<Colour> {
        self.life.get(self.place(at).index())
    }

    /// The number of squares that are alive.
    pub fn population(&self) -> u64 {
        self.life.population()
    }

    pub(crate) fn place(&self, at: Point) -> Place {
        let size = self.size();
        assert!(at.x < size.width && at.y < size.height, "{at} is off the {size} field");
        self.torus.place(Pair::from(at))
    }

    fn instruction(&self, cell: PackedCell) -> &Instruction {
        &self.instructions[cell.code.instruction()]
    }

    /// Runs one generation of Life, and lets each birth act on the square under it.
    pub(crate) fn run_generation(
        &mut self,
        areas: &mut Areas,
        step: LifeStep,
        mut observer: Option<&mut (dyn Observer + '_)>,
    ) {
        let Self { torus, cells, guards, life, .. } = self;
        let (guards, cells) = (&mut guards[..cells.len()], &mut cells[..]);
        if step == LifeStep::Planes && observer.is_none() {
            return life.step(Births::Unsettled, |index, owner| {
                birth(&mut cells[index], &mut guards[index], areas, owner) != BirthEffect::BrokeShield
            });
        }
        let mut born = |index: usize, owner| {
            let colour = colour_of(owner);
            let (at, on_code) = (Layout(torus.size()).point(index), cells[index].is_code());
            let effect = birth(&mut cells[index], &mut guards[index], areas, owner);
            observer.iter_mut().for_each(|observer| observer.observe(Event::Birth { at, colour, effect, on_code }));
            effect != BirthEffect::BrokeShield
        };
        match step {
            LifeStep::Planes => life.step(Births::All, born),
            LifeStep::SquareBySquare => life.step_plainly(&mut |index, owner| _ = born(index, owner)),
        }
    }
}

/// How a generation is worked out. The result is the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LifeStep {
    Planes,
    SquareBySquare,
}

/// Unless it breaks a shield, a birth leaves the square to its colour, so that more of that colour change nothing.
/// That holds for wild ones too, since a square that is nobody's is blank.
#[inline(always)]
fn birth(cell: &mut PackedCell, guard: &mut Guard, areas: &mut Areas, owner: u8) -> BirthEffect {
    let is_own = owner == guard.owner();
    if guard.is_shielded() {
        std::hint::cold_path();
        if is_own && owner != NOBODY {
            return BirthEffect::OwnSquare;
        }
        *guard = guard.with_shield(false);
        return BirthEffect::BrokeShield;
    }
    if is_own {
        return if owner == NOBODY { BirthEffect::Cleared } else { BirthEffect::OwnSquare };
    }
    areas.transfer_if(true, guard.owner(), owner);
    (*cell, *guard) = (PackedCell::BLANK, Guard::unshielded(owner));
    BirthEffect::Cleared
}
