//! Running one instruction: operands, write attempts, and what each mnemonic means.

use corelife_life::Colour;

use crate::field::{NOBODY, OWNERS, Square};
use crate::handler::{self, GENERAL};
use crate::layout::Layout;
use crate::packed::PackedCell;
use crate::torus::Pair;
use crate::world::{World, contest};
use crate::{Direction, Event, Flow, Inner, Mnemonic, Observer, Outer, Target, WriteKind, WriteOutcome};

/// What an instruction asks of its thread.
#[derive(Clone, Copy)]
pub(crate) enum Sequel {
    End,
    Flow,
    Jump(Pair),
    /// A jump if the condition holds, and otherwise the flow.
    JumpIf(bool, Pair),
    Split(Pair),
}

/// Where a thread goes on: along a flow, then to a target.
#[derive(Clone, Copy)]
pub(crate) struct Successors {
    pub flow: Flow,
    pub target: Option<Pair>,
}

/// The world in one warrior's turn.
///
/// `ALONE` changes no result. The processor foresees the branches of a lone thread, so there they are the quickest
/// way; in a crowd it cannot, and arithmetic is.
pub(crate) struct Machine<'a, O, const ALONE: bool> {
    pub world: &'a mut World,
    pub warrior: u8,
    /// While this is false, no area has changed.
    pub land_may_have_passed: bool,
    observer: O,
}

/// A resolved operand: a value or a square.
#[derive(Clone, Copy)]
struct Resolved {
    pair: Pair,
    is_square: bool,
}

impl<'a, O: Observer, const ALONE: bool> Machine<'a, O, ALONE> {
    #[inline(always)]
    pub fn new(world: &'a mut World, warrior: u8, observer: O) -> Self {
        Self { world, warrior, land_may_have_passed: false, observer }
    }

    /// Runs the instruction of the thread on `at`.
    #[inline(always)]
    pub fn execute(&mut self, at: Pair, tick: u32) -> Successors {
        let (cell, warrior) = (self.square(at).cell, self.warrior.into());
        self.observer.observe(Event::Run { tick, warrior, at: at.point(), cell: cell.unpack(self.world.torus.size()) });
        let (flow, target) = match self.run::<GENERAL>(at, cell) {
            Sequel::End => (Flow::NONE, None),
            Sequel::Flow | Sequel::JumpIf(false, _) => (cell.flow(), None),
            Sequel::Jump(target) | Sequel::JumpIf(true, target) => (Flow::NONE, Some(target)),
            Sequel::Split(target) => (cell.flow(), Some(target)),
        };
        if flow.is_empty() && target.is_none() {
            self.observer.observe(Event::ThreadEnded { warrior, at: at.point(), on_code: cell.is_code() });
        }
        Successors { flow, target }
    }

    /// Runs `cell`, a copy of the one on `at`, with a handler that fits it.
    #[inline(always)]
    pub fn run<const HANDLER: usize>(&mut self, at: Pair, cell: PackedCell) -> Sequel {
        let mnemonic = if HANDLER == GENERAL { cell.handler().mnemonic() } else { const { handler::known(HANDLER).0 } };
        if mnemonic == Mnemonic::Data {
            return Sequel::End;
        }
        let first = self.resolve::<HANDLER, 0>(at, cell);
        let second = if mnemonic.roles().len() == 2 { self.resolve::<HANDLER, 1>(at, cell) } else { first };
        self.act(mnemonic, first, second)
    }

    #[inline(always)]
    fn act(&mut self, mnemonic: Mnemonic, first: Resolved, second: Resolved) -> Sequel {
        use Direction::{East, North, South, West};
        use Mnemonic::*;
        let jump_if = |holds: bool| Sequel::JumpIf(holds, first.pair);
        let neither_zero = |pair: Pair| pair.x() != 0 && pair.y() != 0;
        let torus = self.world.torus;
        match mnemonic {
            Data | Nop => {}
            Move => self.copy(first, second.pair),
            Add => self.calculate(first, second.pair, |s, v| torus.add(s, v)),
            Sub => self.calculate(first, second.pair, |s, v| torus.sub(s, v)),
            Mult => self.calculate(first, second.pair, |s, v| torus.on_each_axis(s, v, |s, v, side| s * v % side)),
            Div => self.calculate(first, second.pair, |s, v| torus.on_each_axis(s, torus.as_bound(v), |s, v, _| s / v)),
            Mod => self.calculate(first, second.pair, |s, v| torus.on_each_axis(s, torus.as_bound(v), |s, v, _| s % v)),
            And => self.calculate(first, second.pair, |s, v| torus.on_each_axis(s, v, |s, v, _| s & v)),
            Or => self.calculate(first, second.pair, |s, v| torus.on_each_axis(s, v, |s, v, side| (s | v) % side)),
            Not => self.calculate(first, first.pair, |s, v| torus.on_each_axis(s, v, |s, _, side| side - 1 - s)),
            Rand => {
                let pair = self.random_below(first);
                self.write(second.pair, WriteKind::Value, |cell| cell.pairs[0] = pair);
            }
            Prot => self.protect(first.pair),
            SetN => self.reroute(first.pair, |flow| flow.with(North)),
            SetE => self.reroute(first.pair, |flow| flow.with(East)),
            SetS => self.reroute(first.pair, |flow| flow.with(South)),
            SetW => self.reroute(first.pair, |flow| flow.with(West)),
            RstN => self.reroute(first.pair, |flow| flow.without(North)),
            RstE => self.reroute(first.pair, |flow| flow.without(East)),
            RstS => self.reroute(first.pair, |flow| flow.without(South)),
            RstW => self.reroute(first.pair, |flow| flow.without(West)),
            Sow => self.sow(first.pair),
            Reap => self.reap(first.pair),
            Split => return Sequel::Split(first.pair),
            Jmp => return Sequel::Jump(first.pair),
            JmpXz => return jump_if(self.value(second).x() == 0),
            JmpXn => return jump_if(self.value(second).x() != 0),
            JmpYz => return jump_if(self.value(second).y() == 0),
            JmpYn => return jump_if(self.value(second).y() != 0),
            JmpBz => return jump_if(self.value(second) == Pair::ZERO),
            JmpBn => return jump_if(neither_zero(self.value(second))),
            JmpRz => return jump_if(self.random_below(second) == Pair::ZERO),
            JmpRn => return jump_if(neither_zero(self.random_below(second))),
            JmpNs => return jump_if(self.flows(second.pair, North)),
            JmpEs => return jump_if(self.flows(second.pair, East)),
            JmpSs => return jump_if(self.flows(second.pair, South)),
            JmpWs => return jump_if(self.flows(second.pair, West)),
            JmpNr => return jump_if(!self.flows(second.pair, North)),
            JmpEr => return jump_if(!self.flows(second.pair, East)),
            JmpSr => return jump_if(!self.flows(second.pair, South)),
            JmpWr => return jump_if(!self.flows(second.pair, West)),
            JmpMt => return jump_if(self.square(second.pair).owner() == self.warrior),
            JmpMf => return jump_if(self.square(second.pair).owner() != self.warrior),
            JmpOt => return jump_if(self.is_anothers(second.pair)),
            JmpOf => return jump_if(!self.is_anothers(second.pair)),
            JmpCt => return jump_if(self.square(second.pair).cell.is_code()),
            JmpCf => return jump_if(!self.square(second.pair).cell.is_code()),
            JmpLt => return jump_if(self.is_alive(second.pair)),
            JmpLf => return jump_if(!self.is_alive(second.pair)),
        }
        Sequel::Flow
    }

    /// Resolves an operand of the cell on `at`, steps included.
    #[inline(always)]
    fn resolve<const HANDLER: usize, const OPERAND: usize>(&mut self, at: Pair, cell: PackedCell) -> Resolved {
        let (operand, shape) = (OPERAND, const { handler::known(HANDLER).1[OPERAND] });
        let (numbers, (outer, inner, marks)) = (cell.pairs[operand], shape.decode(cell.modes(operand)));
        let pointer = match inner {
            Inner::Direct => None,
            Inner::Relative => Some(self.add_fixed(at, numbers)),
            Inner::Origin => Some(self.world.torus.add(self.origin(), numbers)),
        };
        let mut pair = numbers;
        if let Some(pointer) = pointer {
            let [before, after] = marks.map_or([Pair::ZERO; 2], |marks| self.world.offsets.steps[marks]);
            if shape.steps_before(before) {
                self.step(pointer, before);
            }
            pair = self.square(pointer).cell.pairs[0];
            if shape.steps_after(after) {
                self.step(pointer, after);
            }
        }
        let base = match outer {
            Outer::Value => None,
            Outer::Relative => Some(at),
            Outer::Origin => Some(self.origin()),
            Outer::Pointer => pointer,
        };
        let resolved = Resolved {
            pair: base.map_or(pair, |base| {
                if pointer.is_some() { self.world.torus.add(base, pair) } else { self.add_fixed(base, pair) }
            }),
            is_square: base.is_some(),
        };
        let target =
            if resolved.is_square { Target::Square(resolved.pair.point()) } else { Target::Value(pair.point()) };
        self.observer.observe(Event::Resolved { operand, pointer: pointer.map(Pair::point), target });
        resolved
    }

    #[inline(always)]
    fn step(&mut self, pointer: Pair, change: Pair) {
        let torus = self.world.torus;
        self.write(pointer, WriteKind::Step, |cell| cell.pairs[0] = torus.add(cell.pairs[0], change));
    }

    #[inline(always)]
    fn add_fixed(&self, at: Pair, offset: Pair) -> Pair {
        if ALONE { self.world.torus.add_fixed(at, offset) } else { self.world.torus.add(at, offset) }
    }

    #[inline(always)]
    fn origin(&self) -> Pair {
        self.world.origins[usize::from(self.warrior) % OWNERS]
    }

    /// A write attempt: the shield, then the dice, then the change and the new owner.
    #[inline(always)]
    fn write(&mut self, at: Pair, kind: WriteKind, change: impl FnOnce(&mut PackedCell)) {
        let World { field, strengths, dice, .. } = self.world;
        let square = field.squares.at_mut(at);
        let outcome = if square.is_open_to(self.warrior) {
            change(&mut square.cell);
            WriteOutcome::Written
        } else if square.is_shielded() {
            std::hint::cold_path();
            square.set_shield(false);
            WriteOutcome::Shield
        } else {
            // No processor can foresee the dice, so both results are at hand and one is picked.
            let (won, outcome) = contest(strengths, self.warrior, square.owner(), dice);
            let mut changed = square.cell.fetch();
            change(&mut changed);
            square.cell = PackedCell::select(won, changed, square.cell.fetch());
            field.areas.transfer_if(won, square, self.warrior);
            self.land_may_have_passed = true;
            self.expose_to_births(at);
            outcome
        };
        let cell = self.square(at).cell.unpack(self.world.torus.size());
        self.observer.observe(Event::Write { warrior: self.warrior.into(), at: at.point(), kind, outcome, cell });
    }

    /// For a square that may have changed hands or been shielded: a birth there may matter again.
    #[inline(always)]
    fn expose_to_births(&mut self, at: Pair) {
        if self.world.has_life {
            self.world.field.life.unsettle(self.life_index(at));
        }
    }

    /// `move`.
    #[inline(always)]
    fn copy(&mut self, source: Resolved, target: Pair) {
        let copy = if source.is_square { self.square(source.pair).cell.fetch() } else { PackedCell::data(source.pair) };
        self.write(target, WriteKind::Cell, |cell| *cell = copy);
    }

    /// Arithmetic. `operation` takes the value of S and that of V.
    #[inline(always)]
    fn calculate(&mut self, source: Resolved, target: Pair, operation: impl Fn(Pair, Pair) -> Pair) {
        let value = self.value(source);
        self.write(target, WriteKind::Value, |cell| cell.pairs[0] = operation(cell.pairs[0], value));
    }

    /// `set` and `rst`.
    #[inline(always)]
    fn reroute(&mut self, at: Pair, change: impl FnOnce(Flow) -> Flow) {
        self.write(at, WriteKind::Flow, |cell| cell.set_flow(change(cell.flow())));
    }

    /// `prot`.
    #[inline(always)]
    fn protect(&mut self, at: Pair) {
        self.world.field.squares.at_mut(at).set_shield(true);
        self.expose_to_births(at);
        self.observer.observe(Event::Shielded { warrior: self.warrior.into(), at: at.point() });
    }

    /// `sow`. Seeds take less often the more threads a warrior has, or a block of sowers would beat everything.
    #[inline(always)]
    fn sow(&mut self, at: Pair) {
        if !self.world.has_life {
            return;
        }
        let threads = self.world.strengths[usize::from(self.warrior) % OWNERS].threads;
        let took = threads <= 2 || self.world.dice.below(threads.into()) < 2;
        if took {
            let colour = Colour::Warrior(self.warrior.into());
            self.world.field.life.set(self.life_index(at), Some(colour));
        }
        self.observer.observe(Event::Sown { warrior: self.warrior.into(), at: at.point(), took });
    }

    /// `reap`.
    #[inline(always)]
    fn reap(&mut self, at: Pair) {
        if !self.world.has_life {
            return;
        }
        self.world.field.life.set(self.life_index(at), None);
        self.observer.observe(Event::Reaped { warrior: self.warrior.into(), at: at.point() });
    }

    #[inline(always)]
    fn life_index(&self, at: Pair) -> usize {
        Layout(self.world.field.size).index(at.point())
    }

    #[inline(always)]
    fn square(&self, at: Pair) -> &Square {
        self.world.field.squares.at(at)
    }

    #[inline(always)]
    fn value(&self, operand: Resolved) -> Pair {
        if operand.is_square { self.square(operand.pair).cell.pairs[0] } else { operand.pair }
    }

    #[inline(always)]
    fn random_below(&mut self, bound: Resolved) -> Pair {
        self.world.dice.pair_below(self.value(bound), self.world.torus)
    }

    #[inline(always)]
    fn flows(&self, at: Pair, direction: Direction) -> bool {
        self.square(at).cell.flow().contains(direction)
    }

    #[inline(always)]
    fn is_anothers(&self, at: Pair) -> bool {
        let owner = self.square(at).owner();
        owner != self.warrior && owner != NOBODY
    }

    #[inline(always)]
    fn is_alive(&self, at: Pair) -> bool {
        self.world.field.life.is_alive(self.life_index(at))
    }
}
