//! The world in one warrior's turn, and the two things that every instruction builds on: operands and write attempts.

use std::marker::PhantomData;

use crate::form::{self, Shape};
use crate::grid::Grid;
use crate::guard::Guard;
use crate::instruction::{Addressing, Instruction};
use crate::life::Life;
use crate::located::{Located, Unresolved};
use crate::referee::Referee;
use crate::square::Square;
use crate::torus::{Pair, Place, StepDelta, Sum, Torus};
use crate::totals::Counter;
use crate::world::World;
use crate::{Event, Field, MAX_WARRIORS, Observer, Target, WriteKind};

/// How the interpreter is being used. It is compiled for each mode, and gives the same results in all.
pub(crate) trait Mode {
    /// Whether anybody may be watching.
    const REPORTS: bool = false;
    /// Whether the thread is one of many. The processor foresees a lone thread's branches, but not a crowd's.
    const CROWDED: bool = false;
    /// Whether it can run a battle with a reach. Such a mode runs everything through `run_any`.
    const CHECKS_REACH: bool = false;
    /// Whether the battle may be keeping totals.
    const COUNTS: bool = false;
}

/// The parts of the world are held apart, so that they stay in registers.
pub(crate) struct Machine<'a, 'o, M> {
    squares: Grid<'a, Square>,
    instructions: &'a [Instruction],
    origins: &'a [Pair; MAX_WARRIORS],
    pub torus: &'a Torus,
    pub life: &'a mut Life,
    pub has_life: bool,
    pub referee: &'a mut Referee,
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
        let World { field: Field { torus, squares, instructions, life }, referee, origins, has_life } = world;
        let squares = Grid::new(squares, torus);
        let has_life = *has_life;
        let eventful = false;
        let mode = PhantomData;
        Self {
            squares,
            instructions,
            origins,
            torus,
            life,
            has_life,
            referee,
            warrior,
            eventful,
            running: Pair::ZERO,
            observer,
            mode,
        }
    }

    /// A machine to hand to a function that is not inlined. Handing it this one would force this one into memory.
    #[inline(always)]
    pub fn lend<N>(&mut self) -> Machine<'_, 'o, N> {
        Machine {
            squares: self.squares.reborrow(),
            instructions: self.instructions,
            origins: self.origins,
            torus: self.torus,
            life: self.life,
            has_life: self.has_life,
            referee: self.referee,
            warrior: self.warrior,
            eventful: false,
            running: Pair::ZERO,
            observer: None,
            mode: PhantomData,
        }
    }

    /// Adds to the running warrior's totals, if they are kept. Where they cannot be, this is not even compiled.
    #[inline(always)]
    pub fn count(&mut self, count: impl FnOnce(&mut Counter, u8)) {
        if M::COUNTS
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
        if M::CROWDED && shape == Shape::Sweep {
            // Whose square a sweeper has come to is chance, so no branch may depend on it.
            let mut square = self.square(pointer);
            if steps_before {
                square = self.attempt_step(pointer, square, how.before);
            }
            let pair = square.value();
            if steps_after {
                square = self.attempt_step(pointer, square, how.after);
            }
            self.squares[pointer] = square;
            self.life.unsettle(pointer.index());
            return pair;
        }
        let pair = if steps_before { self.step(pointer, how.before) } else { self.square(pointer).value() };
        if steps_after {
            self.step(pointer, how.after);
        }
        pair
    }

    #[inline(always)]
    fn attempt_step(&mut self, at: Place, pointer: Square, delta: StepDelta) -> Square {
        self.attempt(at, pointer, pointer.with_value(self.torus.step(pointer.value(), delta)))
    }

    /// Returns what a write attempt makes of `square`, for the caller to store.
    #[inline(always)]
    fn attempt(&mut self, at: Place, mut square: Square, new: Square) -> Square {
        let shielded = square.guard().is_shielded();
        let won = self.referee.attempt(self.warrior, &mut square, new);
        self.count(|counter, warrior| counter.write(warrior, at, won, shielded));
        square
    }

    /// Returns the pointer's new value.
    #[inline(always)]
    fn step(&mut self, pointer: Place, delta: StepDelta) -> Pair {
        let old = self.square(pointer);
        if !self.reaches(pointer, Some(WriteKind::Step)) {
            return old.value();
        }
        let new = old.stepped(delta);
        if !M::REPORTS && self.is_open(pointer) && !self.torus.is_off_field(new.value()) {
            self.squares[pointer] = new;
            self.count(|counter, warrior| counter.write(warrior, pointer, true, false));
            return new.value();
        }
        std::hint::cold_path();
        self.write(pointer, true, WriteKind::Step, old.with_value(self.torus.step(old.value(), delta)));
        self.square(pointer).value()
    }

    /// Whether the running thread can change a square. `write` is what it would attempt there, if that is a write.
    #[inline(always)]
    pub fn reaches(&mut self, at: Place, write: Option<WriteKind>) -> bool {
        let is_in_reach = !M::CHECKS_REACH || self.referee.reach.covers(self.running, at.pair());
        if !is_in_reach {
            report!(self, Event::OutOfReach { warrior: self.warrior.into(), at: at.point(), write });
            if write.is_some() {
                self.count(|counter, warrior| counter.write(warrior, at, false, false));
            }
        }
        is_in_reach
    }

    /// Whether a square is this warrior's own, and unshielded, so that a write cannot fail.
    #[inline(always)]
    fn is_open(&self, at: Place) -> bool {
        self.square(at).guard() == Guard::unshielded(self.warrior)
    }

    /// A write attempt within reach. If the square `is_fixed`, the processor will foresee whose it is.
    #[inline(always)]
    pub fn write(&mut self, at: Place, is_fixed: bool, kind: WriteKind, new: Square) {
        let warrior = self.warrior;
        let index = at.index();
        let outcome = if M::REPORTS { Some(self.referee.outcome(warrior, self.square(at).guard())) } else { None };
        if M::CROWDED && !is_fixed {
            self.squares[at] = self.attempt(at, self.square(at), new);
            self.life.unsettle(index);
        } else if self.is_open(at) {
            self.squares[at] = if kind == WriteKind::Cell { new.with_guard(Guard::unshielded(warrior)) } else { new };
            self.count(|counter, warrior| counter.write(warrior, at, true, false));
        } else {
            std::hint::cold_path();
            self.squares[at] = self.attempt(at, self.square(at), new);
            self.life.unsettle(index);
            self.eventful = true;
        }
        if M::REPORTS
            && let Some(outcome) = outcome
        {
            report!(self, {
                let now = self.square(at);
                let cell = self.instruction(now).cell(now.value(), now.flow(), self.torus.size());
                Event::Write { warrior: warrior.into(), at: at.point(), kind, outcome, cell }
            });
        }
    }

    #[inline(always)]
    pub fn shield(&mut self, at: Place) {
        self.squares[at] = self.square(at).with_shield(true);
        self.life.unsettle(at.index());
    }
}
