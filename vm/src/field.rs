//! The battlefield: squares with their cells, owners and shields, and the Life on them.

use std::hint::select_unpredictable;
use std::sync::Arc;

use corelife_life::Colour;
use multiversion::multiversion;

use crate::areas::Areas;
use crate::guard::{Guard, NOBODY};
use crate::instruction::Instruction;
use crate::layout::Layout;
use crate::life::{Life, colour_of};
use crate::referee::Referee;
use crate::rewrite::RawRewrite;
use crate::square::Square;
use crate::torus::{Pair, Place, Torus};
use crate::{BirthEffect, Cell, Event, Observer, Point, Size};

/// The torus that a battle is fought on.
///
/// Its methods panic on a point that is off the field; [`Size::fold`] brings any numbers onto it.
#[derive(Clone, Debug)]
pub struct Field {
    pub(crate) torus: Arc<Torus>,
    /// By their index in the [`Layout`].
    pub(crate) squares: Box<[Square]>,
    /// `data`, and then those that the warriors were loaded with. No other can arise.
    pub(crate) instructions: Arc<[Instruction]>,
    pub(crate) life: Life,
    /// A bit for each square on which a birth may change something. `life/births.rs` passes over the others.
    pub(crate) unsettled: Box<[u64]>,
}

impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        // Fields with other warriors may have other numbers for the same instruction.
        let same = |(&a, &b): (&Square, &Square)| {
            (a.guard(), a.value(), a.flow(), self.instruction(a))
                == (b.guard(), b.value(), b.flow(), other.instruction(b))
        };
        self.size() == other.size() && self.life == other.life && self.squares.iter().zip(&other.squares).all(same)
    }
}

impl Field {
    /// A field of blank squares.
    pub(crate) fn new(size: Size, warriors: usize) -> Self {
        Self::of(Torus::new(size), vec![Square::BLANK; Layout(size).indices()].into(), warriors)
    }

    /// A field of blank squares, in this one's memory. This one is left with no squares, and must be dropped.
    pub(crate) fn take_blank(&mut self, warriors: usize) -> Self {
        self.squares.fill(Square::BLANK);
        Self::of(Arc::clone(&self.torus), std::mem::take(&mut self.squares), warriors)
    }

    fn of(torus: Arc<Torus>, squares: Box<[Square]>, warriors: usize) -> Self {
        let size = torus.size();
        Self {
            torus,
            squares,
            instructions: [Instruction::decode(&Cell::BLANK, size)].into(),
            life: Life::new(Layout(size), warriors),
            unsettled: vec![u64::MAX; Layout(size).words()].into(),
        }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.torus.size()
    }

    /// The cell on a square, with its numbers signed and nearest to zero.
    pub fn cell(&self, at: Point) -> Cell {
        let square = self.square(at);
        self.instruction(square).cell(square.value(), square.flow(), self.size())
    }

    /// The cells that are not blank, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Cell)> {
        self.size().points().filter(|&at| !self.is_blank(at)).map(|at| (at, self.cell(at)))
    }

    /// Whether a square holds `data (0,0)` with no flow. Quicker than asking its [`cell`](Self::cell).
    pub fn is_blank(&self, at: Point) -> bool {
        self.square(at).has_cell_of(Square::BLANK)
    }

    /// Whether a square holds anything but `data`. Quicker than asking its [`cell`](Self::cell).
    pub fn is_code(&self, at: Point) -> bool {
        self.square(at).is_code()
    }

    /// The number of the warrior that owns a square.
    pub fn owner(&self, at: Point) -> Option<usize> {
        let owner = self.square(at).guard().owner();
        (owner != NOBODY).then_some(owner.into())
    }

    /// Whether a square's shield is on.
    pub fn is_shielded(&self, at: Point) -> bool {
        self.square(at).guard().is_shielded()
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

    fn square(&self, at: Point) -> Square {
        self.squares[self.place(at).index()]
    }

    pub(crate) fn instruction(&self, square: Square) -> &Instruction {
        &self.instructions[square.code().instruction()]
    }

    /// Runs one generation of Life, and lets each birth act on the square under it.
    pub(crate) fn run_generation(
        &mut self,
        referee: &mut Referee,
        step: LifeStep,
        mut observer: Option<&mut (dyn Observer + '_)>,
    ) {
        let Self { torus, squares, life, unsettled, .. } = self;
        if step == LifeStep::Planes && observer.is_none() {
            return run_generation_unwatched(life, squares, unsettled, referee);
        }
        let Referee { areas, counter, rewrites, .. } = referee;
        let mut born = |index: usize, owner| {
            let colour = colour_of(owner);
            let at = Layout(torus.size()).point(index);
            let on_code = squares[index].is_code();
            let effect = birth(squares, index, owner, areas, rewrites.as_mut());
            if let Some(counter) = counter.as_mut().filter(|_| owner != NOBODY) {
                counter.births(owner, 1);
            }
            observer.iter_mut().for_each(|observer| observer.observe(Event::Birth { at, colour, effect, on_code }));
        };
        match step {
            LifeStep::Planes => life.step_in_order(unsettled, &mut born),
            LifeStep::SquareBySquare => life.step_plainly(&mut born),
        }
        unsettled.fill(u64::MAX);
    }
}

/// How a generation is worked out. The result is the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LifeStep {
    Planes,
    SquareBySquare,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn run_generation_unwatched(life: &mut Life, squares: &mut [Square], unsettled: &mut [u64], referee: &mut Referee) {
    let Referee { areas, counter, rewrites, .. } = referee;
    let mut rewrites = rewrites.as_mut();
    // A copy stays in a vector register.
    let mut new_areas = areas.clone();
    life.step(
        unsettled,
        counter.as_deref_mut(),
        #[inline(always)]
        |index, owner| {
            birth(squares, index, owner, &mut new_areas, rewrites.as_deref_mut()) != BirthEffect::BrokeShield
        },
    );
    *areas = new_areas;
}

/// Unless it breaks a shield, a birth leaves the square to its colour, so that more of that colour change nothing.
/// That holds for wild ones too, since a square that is nobody's is blank.
#[inline(always)]
fn birth(
    squares: &mut [Square],
    index: usize,
    owner: u8,
    areas: &mut Areas,
    rewrites: Option<&mut Vec<RawRewrite>>,
) -> BirthEffect {
    let square = &mut squares[index];
    let guard = square.guard();
    let is_own = owner == guard.owner();
    if guard.is_shielded() {
        std::hint::cold_path();
        if is_own && owner != NOBODY {
            return BirthEffect::OwnSquare;
        }
        *square = square.with_shield(false);
        return BirthEffect::BrokeShield;
    }
    if let Some(rewrites) = rewrites
        && square.is_code()
        && !is_own
    {
        rewrites.push(RawRewrite::birth(index));
    }
    areas.transfer(guard.owner(), owner);
    *square = select_unpredictable(is_own, *square, Square::BLANK.with_guard(Guard::unshielded(owner)));
    if is_own && owner != NOBODY { BirthEffect::OwnSquare } else { BirthEffect::Cleared }
}
