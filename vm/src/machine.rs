//! The world in one warrior's turn, and the two things that every instruction builds on: operands and write attempts.

use std::marker::PhantomData;

use crate::form;
use crate::guard::Guard;
use crate::instruction::Instruction;
use crate::life::Life;
use crate::located::{Located, Unresolved};
use crate::referee::Referee;
use crate::square::Square;
use crate::torus::{Nudge, Pair, Place, Sum, Torus};
use crate::world::World;
use crate::{Event, Field, MAX_WARRIORS, Observer, Target, WriteKind};

/// How the interpreter is being used. It is compiled for each mode, and gives the same results in all.
pub(crate) trait Mode {
    /// Whether anybody may be watching.
    const REPORTS: bool = false;
    /// Whether the thread is one of many. The processor foresees a lone thread's branches, but not a crowd's.
    const CROWDED: bool = false;
}

/// The parts of the world are held apart, so that they stay in registers.
pub(crate) struct Machine<'a, 'o, M> {
    squares: &'a mut [Square],
    instructions: &'a [Instruction],
    origins: &'a [Pair; MAX_WARRIORS],
    pub torus: &'a Torus,
    pub life: &'a mut Life,
    pub has_life: bool,
    pub referee: &'a mut Referee,
    pub warrior: u8,
    /// For the loop for lone threads: while this is false, no area has changed and no dice were thrown.
    pub eventful: bool,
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
    /// The same, folded.
    pub place: Place,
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
        let (has_life, eventful, mode) = (*has_life, false, PhantomData);
        Self { squares, instructions, origins, torus, life, has_life, referee, warrior, eventful, observer, mode }
    }

    /// A machine to hand to a function that is not inlined. Handing it this one would force this one into memory.
    #[inline(always)]
    pub fn lend<N>(&mut self) -> Machine<'_, 'o, N> {
        Machine {
            squares: self.squares,
            instructions: self.instructions,
            origins: self.origins,
            torus: self.torus,
            life: self.life,
            has_life: self.has_life,
            referee: self.referee,
            warrior: self.warrior,
            eventful: false,
            observer: None,
            mode: PhantomData,
        }
    }

    /// How many indices the field has.
    #[inline(always)]
    pub fn squares(&self) -> usize {
        self.squares.len()
    }

    #[inline(always)]
    pub fn square(&self, at: Place) -> Square {
        self.squares[at.index()]
    }

    #[inline(always)]
    pub fn instruction(&self, square: Square) -> &Instruction {
        &self.instructions[square.code().instruction()]
    }

    /// Prepares the cell of `square` to run on `at`. `FORM` is its own, or the general one.
    #[inline(always)]
    pub fn locate<const FORM: u8>(&self, at: Pair, square: Square) -> Located {
        let origin = self.origins[usize::from(self.warrior) % MAX_WARRIORS];
        Located::new::<FORM>(self.instruction(square), at, origin, self.torus)
    }

    /// Resolves an operand, steps included. `value` is that of the running cell.
    #[inline(always)]
    pub fn resolve<const FORM: u8, const OPERAND: usize>(&mut self, located: &Located, value: Pair) -> Resolved {
        let shape = const { form::shapes_of(FORM)[OPERAND] };
        let how = shape.apply(located.operands[OPERAND]);
        let Unresolved { named, square } =
            if OPERAND == 0 { located.first(value, how, self.torus) } else { located.second };
        let resolved = if how.has_pointer {
            let [steps_before, steps_after] = shape.steps(how);
            let pair = if steps_before { self.step(named, how.before) } else { self.square(named).value() };
            if steps_after {
                self.step(named, how.after);
            }
            let square = square + pair;
            Resolved { pair, is_square: how.is_square, square, place: self.torus.place(square), is_fixed: false }
        } else {
            let pair = if OPERAND == 0 { value } else { named.pair() };
            Resolved { pair, is_square: how.is_square, square, place: named, is_fixed: true }
        };
        report!(self, {
            let Resolved { pair, place, .. } = resolved;
            let target = if how.is_square { Target::Square(place.point()) } else { Target::Value(pair.point()) };
            Event::Resolved { operand: OPERAND, pointer: how.has_pointer.then(|| named.point()), target }
        });
        resolved
    }

    /// Returns the pointer's new value.
    #[inline(always)]
    fn step(&mut self, pointer: Place, nudge: Nudge) -> Pair {
        let old = self.square(pointer);
        if !M::REPORTS && self.is_open(pointer) && !self.torus.wraps(old.value(), nudge) {
            self.squares[pointer.index()] = old.nudged(nudge);
            return old.nudged(nudge).value();
        }
        std::hint::cold_path();
        self.write(pointer, true, WriteKind::Step, old.with_value(self.torus.nudge(old.value(), nudge)));
        self.square(pointer).value()
    }

    /// Whether a square is this warrior's own, and unshielded, so that a write cannot fail.
    #[inline(always)]
    fn is_open(&self, at: Place) -> bool {
        self.square(at).guard() == Guard::unshielded(self.warrior)
    }

    /// A write attempt. If the square `is_fixed`, the processor will foresee whose it is.
    #[inline(always)]
    pub fn write(&mut self, at: Place, is_fixed: bool, kind: WriteKind, new: Square) {
        let (warrior, index) = (self.warrior, at.index());
        let outcome = if M::REPORTS { Some(self.referee.outcome(warrior, self.square(at).guard())) } else { None };
        if M::CROWDED && !is_fixed {
            self.referee.attempt(warrior, &mut self.squares[index], new);
            self.life.unsettle(index);
        } else if self.is_open(at) {
            self.squares[index] =
                if kind == WriteKind::Cell { new.with_guard(Guard::unshielded(warrior)) } else { new };
        } else {
            std::hint::cold_path();
            self.referee.attempt(warrior, &mut self.squares[index], new);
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
        self.squares[at.index()] = self.square(at).with_shield(true);
        self.life.unsettle(at.index());
    }
}
