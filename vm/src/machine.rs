//! The world in one warrior's turn, and how operands are resolved in it.

mod writes;

use std::marker::PhantomData;

use crate::form::{self, Shape};
use crate::grid::{BitGrid, Grid};
use crate::instruction::{Addressing, Instruction};
use crate::life::Life;
use crate::located::{Located, Unresolved};
use crate::referee::{Pending, Referee};
use crate::square::Square;
use crate::torus::{Pair, Place, Sum, Torus};
use crate::totals::Counter;
use crate::world::World;
use crate::{Event, Field, MAX_WARRIORS, Observer, Target};

/// How the interpreter is being used. It is compiled for each mode, and gives the same results in all.
pub(crate) trait Mode {
    /// Whether anybody may be watching.
    const REPORTS: bool = false;
    /// Whether the thread is one of many. The processor foresees a lone thread's branches, but not a crowd's, so a
    /// crowd's write attempts go by a table, which must have been [worked out](Referee::work_out_odds).
    const CROWDED: bool = false;
    /// Whether it can run a battle with a reach. Such a mode runs everything through `run_any`.
    const CHECKS_REACH: bool = false;
    /// Whether the battle may be keeping totals or rewrites.
    const RECORDS: bool = false;
}

/// The parts of the world are held apart, so that they stay in registers.
pub(crate) struct Machine<'a, 'o, M> {
    squares: Grid<'a, Square>,
    /// A square that changes hands or is shielded must be added, or the next birth there may be passed over.
    unsettled: BitGrid<'a>,
    instructions: &'a [Instruction],
    origins: &'a [Pair; MAX_WARRIORS],
    pub torus: &'a Torus,
    pub life: &'a mut Life,
    pub has_life: bool,
    pub referee: &'a mut Referee,
    pending: Pending,
    pub warrior: u8,
    /// For the loop for lone threads: while this is false, no area has changed and no dice were thrown.
    pub eventful: bool,
    /// The square of the running thread, in a mode that checks reach.
    pub running: Pair,
    pub observer: Option<&'a mut (dyn Observer + 'o)>,
    mode: PhantomData<M>,
}

/// A resolved operand: a value or a square.
#[derive(Clone, Copy)]
pub(crate) struct Resolved {
    /// The pair P of the rules.
    pub pair: Pair,
    pub is_square: bool,
    /// The square, if it is one, before it is folded.
    pub square: Sum,
    /// The same, folded, if it `is_fixed`. Otherwise that is left until it is needed.
    named: Place,
    /// Whether the square was found with no pointer, and so is most likely the warrior's own.
    pub is_fixed: bool,
}

/// Reports an event. Where nobody can be watching, it is not even compiled.
macro_rules! report {
    ($machine:ident, $event:expr) => {
        if M::REPORTS && $machine.observer.is_some() {
            let event = $event;
            $machine.observer.iter_mut().for_each(|observer| observer.observe(event));
        }
    };
}
pub(crate) use report;

impl<'a, 'o, M: Mode> Machine<'a, 'o, M> {
    #[inline(always)]
    pub fn new(world: &'a mut World, warrior: u8, observer: Option<&'a mut (dyn Observer + 'o)>) -> Self {
        let World { field: Field { torus, squares, instructions, life, unsettled }, referee, origins, has_life } =
            world;
        let squares = Grid::new(squares, torus);
        let has_life = *has_life;
        let eventful = false;
        let mode = PhantomData;
        Self {
            squares,
            unsettled: BitGrid::new(unsettled, torus),
            instructions,
            origins,
            torus,
            life,
            has_life,
            pending: referee.nothing_pending(),
            referee,
            warrior,
            eventful,
            running: Pair::ZERO,
            observer,
            mode,
        }
    }

    /// Hands a machine to a function that is not inlined. Handing it this one would force this one into memory.
    /// This one must have caught up, and so must the other when it is done.
    #[inline(always)]
    pub fn lend<N, T>(&mut self, work: impl FnOnce(Machine<'_, 'o, N>) -> T) -> T {
        let result = work(Machine {
            squares: self.squares.reborrow(),
            unsettled: self.unsettled.reborrow(),
            instructions: self.instructions,
            origins: self.origins,
            torus: self.torus,
            life: self.life,
            has_life: self.has_life,
            pending: self.pending,
            referee: self.referee,
            warrior: self.warrior,
            eventful: false,
            running: Pair::ZERO,
            observer: None,
            mode: PhantomData,
        });
        self.pending = self.referee.nothing_pending();
        result
    }

    /// Gives the referee what is pending. See [`Referee::INSTRUCTIONS_AT_ONCE`] for how often.
    #[inline(always)]
    pub fn catch_up(&mut self) {
        self.referee.catch_up(&mut self.pending);
    }

    /// Draws a number below `bound`.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.referee.below(&mut self.pending, bound.into()) as u32
    }

    /// Adds to the running warrior's totals, if they are kept. Where they cannot be, this is not even compiled.
    #[inline(always)]
    pub fn count(&mut self, count: impl FnOnce(&mut Counter, u8)) {
        if M::RECORDS
            && let Some(counter) = &mut self.referee.counter
        {
            count(counter, self.warrior);
        }
    }

    #[inline(always)]
    pub fn square(&self, at: Place) -> Square {
        self.squares[at]
    }

    #[inline(always)]
    pub fn instruction(&self, square: Square) -> &Instruction {
        &self.instructions[square.code().instruction()]
    }

    /// Prepares the cell of `square` to run on `at`. `FORM` is its own, or the general one.
    #[inline(always)]
    pub fn locate<const FORM: u8>(&self, at: Pair, square: Square) -> Located {
        let origin = self.origins[usize::from(self.warrior) % MAX_WARRIORS];
        Located::new::<FORM>(self.instruction(square), square.value(), at, origin, self.torus)
    }

    /// Resolves an operand, steps included. `value` is that of the running cell.
    #[inline(always)]
    pub fn resolve<const FORM: u8, const OPERAND: usize>(&mut self, located: &Located, value: Pair) -> Resolved {
        let shape = const { form::shapes_of(FORM)[OPERAND] };
        let how = shape.apply(located.operands[OPERAND]);
        let Unresolved { named, square } =
            if OPERAND == 0 { located.first(value, shape, self.torus) } else { located.second };
        let resolved = if how.has_pointer {
            let pair = self.read_pointer(named, how, shape);
            Resolved { pair, is_square: how.is_square, square: square + pair, named, is_fixed: false }
        } else {
            let pair = if OPERAND == 0 { value } else { named.pair() };
            Resolved { pair, is_square: how.is_square, square, named, is_fixed: true }
        };
        report!(self, {
            let pair = resolved.pair;
            let place = self.place(resolved);
            let target = if how.is_square { Target::Square(place.point()) } else { Target::Value(pair.point()) };
            Event::Resolved { operand: OPERAND, pointer: how.has_pointer.then(|| named.point()), target }
        });
        resolved
    }

    /// The square of an operand that names one.
    #[inline(always)]
    pub fn place(&self, operand: Resolved) -> Place {
        if operand.is_fixed { operand.named } else { self.torus.place(operand.square) }
    }

    /// The value of a pointer, between its steps.
    #[inline(always)]
    fn read_pointer(&mut self, pointer: Place, how: Addressing, shape: Shape) -> Pair {
        let [steps_before, steps_after] = shape.steps(how);
        if M::CROWDED && shape == Shape::SweepTwice {
            return self.step_twice(pointer, how);
        }
        let is_fixed = shape != Shape::Sweep;
        let pair = if steps_before { self.step(pointer, is_fixed, how.before) } else { self.square(pointer).value() };
        if steps_after {
            self.step(pointer, is_fixed, how.after);
        }
        pair
    }
}
