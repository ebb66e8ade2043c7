//! How the fast path gets from a thread to its cell's handler, and from there to the next square.

use std::hint::{cold_path, select_unpredictable};

use crate::Flow;
use crate::execute::{Machine, Sequel, Successors};
use crate::handler::{GENERAL, SPECIALISED};
use crate::torus::Pair;
use crate::world::World;

/// Where a thread goes on, in two registers.
#[derive(Clone, Copy)]
pub(crate) struct Onward {
    target: Pair,
    /// The bits of a flow, and [`NO_TARGET`] if the flow is all.
    ways: u32,
}

const NO_TARGET: u32 = 1 << 8;

impl Onward {
    #[inline(always)]
    fn to(target: Pair) -> Self {
        Self { target, ways: 0 }
    }

    #[inline(always)]
    fn along(flow: Flow) -> Self {
        Self { target: Pair::ZERO, ways: u32::from(flow.bits()) | NO_TARGET }
    }

    #[inline(always)]
    fn split(flow: Flow, target: Pair) -> Self {
        Self { target, ways: flow.bits().into() }
    }

    /// The only successor, unless the thread ends, forks or flows over an edge.
    #[inline(always)]
    pub fn only(self) -> Option<Pair> {
        (self.ways == 0).then_some(self.target)
    }

    #[inline(always)]
    pub fn successors(self) -> Successors {
        Successors {
            flow: Flow::from_bits(self.ways as u8),
            target: (self.ways & NO_TARGET == 0).then_some(self.target),
        }
    }
}

type HandlerFn = fn(&mut World, u8, Pair) -> Onward;

/// Compiling all of these into the loops gains little, and takes minutes.
static HANDLERS: [HandlerFn; 256] = {
    const _: () = assert!(SPECIALISED.len() == 46);
    let mut table = [handle_apart::<GENERAL> as HandlerFn; 256];
    seq_macro::seq!(N in 0..46 { table[N] = handle_apart::<N>; });
    table
};

fn handle_apart<const HANDLER: usize>(world: &mut World, warrior: u8, at: Pair) -> Onward {
    Machine::<(), false>::new(world, warrior, ()).handle::<HANDLER>(at)
}

impl<const ALONE: bool> Machine<'_, (), ALONE> {
    #[inline(always)]
    fn handle<const HANDLER: usize>(&mut self, at: Pair) -> Onward {
        let cell = self.world.field.squares.at(at).cell.fetch();
        let (sequel, flow, torus) = (self.run::<HANDLER>(at, cell), cell.flow(), self.world.torus);
        let flowing = || {
            let next = if ALONE { torus.mostly_east(at, flow) } else { torus.straight_on(at, flow) };
            next.map_or_else(
                || {
                    cold_path();
                    Onward::along(flow)
                },
                Onward::to,
            )
        };
        match sequel {
            Sequel::End => Onward::along(Flow::NONE),
            Sequel::Flow => flowing(),
            Sequel::Jump(target) => Onward::to(target),
            Sequel::JumpIf(holds, target) if ALONE => {
                if holds {
                    Onward::to(target)
                } else {
                    flowing()
                }
            }
            Sequel::JumpIf(holds, target) => select_unpredictable(holds, Onward::to(target), flowing()),
            Sequel::Split(target) => Onward::split(flow, target),
        }
    }

    #[inline(always)]
    fn call(&mut self, handler: u8, at: Pair) -> Onward {
        self.land_may_have_passed = true;
        HANDLERS[usize::from(handler)](self.world, self.warrior, at)
    }
}

impl Machine<'_, (), true> {
    /// Runs the instruction of a lone thread. The simplest handlers are compiled into the caller's loop.
    #[inline(always)]
    pub fn execute_alone(&mut self, at: Pair) -> Onward {
        let handler = self.world.field.squares.at(at).cell.handler().0;
        // Three ways at a time stay as comparisons, which cost less than a jump through a table.
        if handler & !3 == 0 {
            match handler {
                1 => return self.handle::<1>(at),
                2 => return self.handle::<2>(at),
                3 => return self.handle::<3>(at),
                _ => {}
            }
        } else if handler == 4 {
            return self.handle::<4>(at);
        } else if handler == 5 {
            return self.handle::<5>(at);
        }
        self.call(handler, at)
    }
}

impl Machine<'_, (), false> {
    /// Runs the instruction of one thread of many. The commonest handlers are compiled into the caller's loop.
    #[inline(always)]
    pub fn execute_in_crowd(&mut self, at: Pair) -> Onward {
        seq_macro::seq!(N in 0..11 {
            match self.world.field.squares.at(at).cell.handler().0 {
                #(N => self.handle::<N>(at),)*
                handler => self.call(handler, at),
            }
        })
    }
}
