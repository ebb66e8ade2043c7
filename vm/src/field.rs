//! The battlefield: squares with their cells, owners and shields, and the Life on them.

use corelife_life::Colour;

use crate::layout::Layout;
use crate::life::{Births, Life};
use crate::packed::PackedCell;
use crate::squares::Squares;
use crate::{BirthEffect, Cell, Event, MAX_WARRIORS, Observer, Point, Size};

/// The owner of an unowned square. It has a slot in the tables by owner, which saves a branch in each write.
pub(crate) const NOBODY: u8 = MAX_WARRIORS as u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(16))]
pub(crate) struct Square {
    pub cell: PackedCell,
    /// The owner, plus [`SHIELD`] if that is on, so that one comparison clears most writes.
    guard: u8,
    /// The turn in which the fast path last listed a thread here. It is 0 whenever that path is not running.
    pub stamp: u16,
}

const SHIELD: u8 = 0x80;

impl Square {
    pub const UNTOUCHED: Self = Self { cell: PackedCell::BLANK, guard: NOBODY, stamp: 0 };

    #[inline(always)]
    pub fn owner(&self) -> u8 {
        self.guard & !SHIELD
    }

    #[inline(always)]
    pub fn is_shielded(&self) -> bool {
        self.guard & SHIELD != 0
    }

    #[inline(always)]
    pub fn set_shield(&mut self, on: bool) {
        self.guard = self.owner() | if on { SHIELD } else { 0 };
    }

    /// Whether it is this warrior's own, and unshielded.
    #[inline(always)]
    pub fn is_open_to(&self, warrior: u8) -> bool {
        self.guard == warrior
    }
}

/// The length of a table by owner. As a power of two, it needs no bounds check.
pub(crate) const OWNERS: usize = (MAX_WARRIORS + 1).next_power_of_two();

const _: () = assert!(size_of::<Square>() == 16);

/// The number of squares that each warrior owns, and nobody.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Areas([u32; OWNERS]);

impl Areas {
    #[inline(always)]
    pub fn of(&self, owner: usize) -> u32 {
        self.0[owner % OWNERS]
    }

    /// Hands over an unshielded square.
    #[inline(always)]
    pub fn transfer(&mut self, square: &mut Square, owner: u8) {
        self.transfer_if(true, square, owner);
    }

    #[inline(always)]
    pub fn transfer_if(&mut self, condition: bool, square: &mut Square, owner: u8) {
        self.0[usize::from(square.owner()) % OWNERS] -= u32::from(condition);
        self.0[usize::from(owner) % OWNERS] += u32::from(condition);
        square.guard = std::hint::select_unpredictable(condition, owner, square.guard);
    }
}

/// The torus that a battle is fought on.
///
/// Its methods panic on a point that is off the field; [`Size::fold`] brings any numbers onto it.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub(crate) size: Size,
    pub(crate) squares: Squares,
    pub(crate) areas: Areas,
    pub(crate) life: Life,
}

impl Field {
    pub(crate) fn new(size: Size, warriors: usize) -> Self {
        let mut areas = Areas([0; OWNERS]);
        areas.0[usize::from(NOBODY)] = size.area() as u32;
        Self { size, squares: Squares::new(size), areas, life: Life::new(Layout(size), warriors) }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell on a square, with its numbers signed and nearest to zero.
    pub fn cell(&self, at: Point) -> Cell {
        self.square(at).cell.unpack(self.size)
    }

    /// The cells that are not blank, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Cell)> {
        self.size.points().filter(|&at| !self.is_blank(at)).map(|at| (at, self.cell(at)))
    }

    /// Whether a square holds `data (0,0)` with no flow. Quicker than asking its [`cell`](Self::cell).
    pub fn is_blank(&self, at: Point) -> bool {
        self.square(at).cell == PackedCell::BLANK
    }

    /// Whether a square holds anything but `data`. Quicker than asking its [`cell`](Self::cell).
    pub fn is_code(&self, at: Point) -> bool {
        self.square(at).cell.is_code()
    }

    /// The number of the warrior that owns a square.
    pub fn owner(&self, at: Point) -> Option<usize> {
        let owner = self.square(at).owner();
        (owner != NOBODY).then_some(owner.into())
    }

    /// Whether a square's shield is on.
    pub fn is_shielded(&self, at: Point) -> bool {
        self.square(at).is_shielded()
    }

    /// The colour of the Life on a square, if it is alive.
    pub fn life(&self, at: Point) -> Option<Colour> {
        self.assert_on_field(at);
        self.life.get(Layout(self.size).index(at))
    }

    /// The number of squares that are alive.
    pub fn population(&self) -> u64 {
        self.life.population()
    }

    fn square(&self, at: Point) -> &Square {
        self.assert_on_field(at);
        &self.squares[self.size.index(at)]
    }

    fn assert_on_field(&self, at: Point) {
        assert!(at.x < self.size.width && at.y < self.size.height, "{at} is off the {} field", self.size);
    }

    /// Runs one generation of Life, and lets each birth act on the square under it.
    pub(crate) fn grow(&mut self, growth: Growth, observer: &mut impl Observer) {
        let Self { size, squares, areas, life, .. } = self;
        let mut born = |index: usize, colour: Colour| {
            let at = Layout(*size).point(index);
            let square = &mut squares[size.index(at)];
            let on_code = square.cell.is_code();
            let effect = birth(square, areas, colour);
            observer.observe(Event::Birth { at, colour, effect, on_code });
            // Until the square changes hands or is shielded, more births of this colour change nothing. That holds for
            // wild ones too, since a square that is nobody's is blank.
            square.is_open_to(owner_for(colour))
        };
        match growth {
            Growth::Plain => life.step_plainly(&mut |index, colour| _ = born(index, colour)),
            Growth::Observed => life.step(Births::All, born),
            Growth::Unobserved => life.step(Births::Unsettled, born),
        }
    }
}

/// How a generation is run. The result is the same.
#[derive(Clone, Copy)]
pub(crate) enum Growth {
    /// Square by square.
    Plain,
    /// In bit planes.
    Observed,
    /// In bit planes, passing over births that are known to change nothing.
    Unobserved,
}

#[inline(always)]
fn owner_for(colour: Colour) -> u8 {
    match colour {
        Colour::Warrior(warrior) => warrior as u8,
        Colour::Wild => NOBODY,
    }
}

#[inline(always)]
fn birth(square: &mut Square, areas: &mut Areas, colour: Colour) -> BirthEffect {
    let owner = owner_for(colour);
    if colour != Colour::Wild && owner == square.owner() {
        return BirthEffect::OwnSquare;
    }
    if square.is_shielded() {
        square.set_shield(false);
        return BirthEffect::BrokeShield;
    }
    square.cell = PackedCell::BLANK;
    areas.transfer(square, owner);
    BirthEffect::Cleared
}
