//! A thread whose instruction is ready to run, and running it.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::successors::{FlowTable, Successors};
use crate::Flow;
use crate::execute::Control;
use crate::form::{GENERAL, with_constant, with_form};
use crate::located::Located;
use crate::machine::{Machine, Mode};
use crate::square::{Code, Square};
use crate::torus::Place;

/// Where a list of threads is in a [`TurnCache`](super::turns::TurnCache).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    pub start: u16,
    pub length: u16,
}

impl Span {
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Thread {
    located: Located,
    pub at: Place,
    /// What it was prepared for. It is prepared again if the square holds other code.
    code: Code,
    /// Those that it had when it last ran. Unless it jumps or splits, they are known before that.
    pub successors: Successors,
    /// In the first thread of a list: the remembered list that those successors lead to, or an empty one.
    pub next_list: Span,
    /// With that, if totals are kept: how many threads are started on the way.
    pub forks: u16,
}

/// The mode for lone threads, and for all that is run outside the loops.
pub(super) struct Alone<const RECORDS: bool = false>;

impl<const RECORDS: bool> Mode for Alone<RECORDS> {
    const RECORDS: bool = RECORDS;
}

/// The mode for an instruction of no common form, as all are in a battle with a reach.
struct General;

impl Mode for General {
    const CHECKS_REACH: bool = true;
    const RECORDS: bool = true;
}

impl Thread {
    #[inline(always)]
    pub fn prepare<M: Mode>(at: Place, machine: &Machine<M>, flows: &FlowTable) -> Self {
        let square = machine.square(at);
        let successors = flows.along(select_unpredictable(square.is_code(), square.flow(), Flow::NONE), at.pair());
        Self {
            located: machine.locate::<GENERAL>(at.pair(), square),
            at,
            code: square.code(),
            successors,
            next_list: Span::default(),
            forks: 0,
        }
    }

    /// Runs the instruction that is on the thread's square now, and returns whether the successors are as before.
    /// The code for the first `FORMS` forms is compiled into the caller's loop.
    #[inline(always)]
    pub fn run<M: Mode, const FORMS: u8>(&mut self, machine: &mut Machine<M>, flows: &FlowTable) -> bool {
        machine.count(|counter, warrior| counter.instruction(warrior, self.at));
        let square = machine.square(self.at);
        let form = self.code.form();
        if form >= FORMS || !square.has_code(self.code) {
            std::hint::cold_path();
            machine.eventful = true;
            machine.catch_up();
            return machine.lend(|machine| self.run_apart(machine, flows));
        }
        with_form!(FORM = form in ..FORMS, M::CROWDED => self.follow(machine.run::<FORM>(&self.located, square), flows))
    }

    #[inline(never)]
    fn run_apart(&mut self, mut machine: Machine<General>, flows: &FlowTable) -> bool {
        let square = machine.square(self.at);
        let before = self.successors;
        if !square.has_code(self.code) {
            *self = Self { next_list: self.next_list, forks: self.forks, ..Self::prepare(self.at, &machine, flows) };
        }
        self.follow(machine.run_any(self.at.pair(), &self.located, square), flows);
        machine.catch_up();
        self.successors == before
    }

    /// Notes the successors, and returns whether they are as before.
    #[inline(always)]
    fn follow(&mut self, control: Control, flows: &FlowTable) -> bool {
        if matches!(control, Control::End | Control::Flow) {
            return true;
        }
        let successors = flows.successors(control, self.code.flow(), self.at.pair());
        successors == std::mem::replace(&mut self.successors, successors)
    }
}

/// Runs the instruction of a thread that has not been prepared. `square` was read earlier, and has seldom changed.
/// With it at hand, the processor finds out which instruction comes next while the one before is still running.
#[inline(always)]
pub(super) fn run_unprepared<M: Mode>(
    at: Place,
    mut square: Square,
    machine: &mut Machine<M>,
    flows: &FlowTable,
) -> Successors {
    machine.count(|counter, warrior| counter.instruction(warrior, at));
    if !machine.square(at).has_cell_of(square) {
        std::hint::cold_path();
        // Or the compiler would use this load in both cases, and the earlier one would gain nothing.
        square = std::hint::black_box(machine.square(at));
    }
    let form = square.code().form();
    if form >= GENERAL {
        std::hint::cold_path();
        let mut thread = Thread::prepare(at, machine, flows);
        machine.catch_up();
        machine.lend(|machine| thread.run_apart(machine, flows));
        return thread.successors;
    }
    with_form!(FORM = form in ..GENERAL, M::CROWDED => {
        flows.successors(machine.run::<FORM>(&machine.locate::<FORM>(at.pair(), square), square), square.flow(), at.pair())
    })
}
