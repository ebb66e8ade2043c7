//! The world in one warrior's turn, and the two things that every instruction builds on: operands and write attempts.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use crate::form::{self, Shape};
use crate::grid::{BitGrid, Grid};
use crate::guard::Guard;
use crate::instruction::{Addressing, Instruction};
use crate::life::Life;
use crate::located::{Located, Unresolved};
use crate::referee::{Pending, Referee};
use crate::square::Square;
use crate::torus::{Pair, Place, StepDelta, Sum, Torus};
use crate::totals::Counter;
use crate::world::World;
use crate::{Event, Field, MAX_WARRIORS, Observer, Target, WriteKind};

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

    /// Both steps of a sweeper in a crowd, with one load and one store. Returns the value between them.
    #[inline(always)]
    fn step_twice(&mut self, pointer: Place, how: Addressing) -> Pair {
        let old = self.square(pointer);
        let own = Guard::unshielded(self.warrior);
        // The two marks are on different axes, so both steps can be worked out without waiting for the dice.
        let [first, second] = self.torus.flips(old.value(), how.before + how.after, how.steps_x_first);
        let won_first = self.wins_in_crowd(pointer, old.guard());
        let between = select_unpredictable(won_first, old.with_guard(own).flipped(first), old.with_shield(false));
        let won = self.wins_in_crowd(pointer, between.guard());
        self.referee.note_gain(&mut self.pending, self.warrior, old.guard(), won);
        self.squares[pointer] = select_unpredictable(won, between.with_guard(own).flipped(second), between);
        self.unsettled.insert(pointer);
        between.value()
    }

    #[inline(always)]
    fn wins_in_crowd(&mut self, at: Place, guard: Guard) -> bool {
        let won = self.referee.wins_by_table(&mut self.pending, self.warrior, guard);
        self.count(|counter, warrior| counter.write(warrior, at, won, guard.is_shielded()));
        won
    }

    /// A write attempt on a square that may be anybody's. Returns whether it succeeded.
    #[inline(always)]
    fn attempt(&mut self, at: Place, kind: WriteKind, new: Square) -> bool {
        let old = self.square(at);
        let won = if M::CROWDED {
            let won = self.wins_in_crowd(at, old.guard());
            self.referee.note_gain(&mut self.pending, self.warrior, old.guard(), won);
            won
        } else {
            let outcome = self.referee.attempt(&mut self.pending, self.warrior, old.guard());
            let won = outcome.succeeded();
            self.count(|counter, warrior| counter.write(warrior, at, won, old.guard().is_shielded()));
            report!(self, {
                let now = if won { new } else { old };
                let cell = self.instruction(now).cell(now.value(), now.flow(), self.torus.size());
                Event::Write { warrior: self.warrior.into(), at: at.point(), kind, outcome, cell }
            });
            won
        };
        let new = new.with_guard(Guard::unshielded(self.warrior));
        self.squares[at] = select_unpredictable(won, new, old.with_shield(false));
        self.unsettled.insert(at);
        won
    }

    /// Returns the pointer's new value.
    #[inline(always)]
    fn step(&mut self, pointer: Place, is_fixed: bool, delta: StepDelta) -> Pair {
        let old = self.square(pointer);
        if !self.reaches(pointer, Some(WriteKind::Step)) {
            return old.value();
        }
        let new = old.stepped(delta);
        if !M::REPORTS && (is_fixed || !M::CROWDED) {
            if self.is_open(pointer) && !self.torus.is_off_field(new.value()) {
                self.squares[pointer] = new;
                self.count(|counter, warrior| counter.write(warrior, pointer, true, false));
                return new.value();
            }
            std::hint::cold_path();
        }
        self.write(pointer, is_fixed, WriteKind::Step, old.with_value(self.torus.step(old.value(), delta)));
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

    /// A write attempt within reach. If the square `is_fixed`, the processor will foresee whose it is. Returns whether
    /// it succeeded.
    #[inline(always)]
    pub fn write(&mut self, at: Place, is_fixed: bool, kind: WriteKind, new: Square) -> bool {
        if !M::REPORTS && (is_fixed || !M::CROWDED) {
            if self.is_open(at) {
                let own = Guard::unshielded(self.warrior);
                self.squares[at] = if kind == WriteKind::Cell { new.with_guard(own) } else { new };
                self.count(|counter, warrior| counter.write(warrior, at, true, false));
                return true;
            }
            std::hint::cold_path();
            self.eventful = true;
        }
        self.attempt(at, kind, new)
    }

    #[inline(always)]
    pub fn shield(&mut self, at: Place) {
        self.squares[at] = self.square(at).with_shield(true);
        self.unsettled.insert(at);
    }
}
