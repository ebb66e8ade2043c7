//! Running one instruction: operands, write attempts, and what each mnemonic means.

use corelife_life::{Colour, ColouredLife};

use crate::dice::Dice;
use crate::field::{Areas, NOBODY, OWNERS, Square};
use crate::handler::{self, GENERAL, SPECIALISED};
use crate::packed::PackedCell;
use crate::torus::{Offsets, Pair, Torus};
use crate::{
    Contest, Direction, Event, Field, Flow, Inner, Mnemonic, Observer, Outer, Target, WriteKind, WriteOutcome,
};

/// A warrior's area and threads as they stood when the tick began. No threads means no defence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Strength {
    pub area: u32,
    pub threads: u32,
}

impl Strength {
    /// Whether a warrior that ends a tick like this is out.
    #[inline(always)]
    pub fn is_out(self) -> bool {
        self.threads == 0 || self.area < self.threads
    }
}

/// By owner, nobody included.
pub(crate) type Strengths = [Strength; OWNERS];

/// Where a thread goes on: along a flow, then to a target.
#[derive(Clone, Copy)]
pub(crate) struct Successors {
    pub flow: Flow,
    pub target: Option<Pair>,
}

/// All that an instruction can read or change.
pub(crate) struct Machine<'a, O> {
    pub torus: Torus,
    pub offsets: &'a Offsets,
    pub squares: &'a mut [Square],
    pub areas: &'a mut Areas,
    /// `None` in a battle with no Life.
    life: Option<&'a mut ColouredLife>,
    dice: &'a mut Dice,
    pub strengths: &'a mut Strengths,
    observer: O,
    /// Whose turn it is.
    pub warrior: u8,
    pub origin: Pair,
}

/// [`Successors`] in two registers, with a single one already found and given as the target.
#[derive(Clone, Copy)]
pub(crate) struct Onward {
    pub flow: Flow,
    /// [`Pair::NOWHERE`] if there is none.
    pub target: Pair,
}

type HandlerFn = fn(&mut Machine<()>, Pair, usize) -> Onward;

/// Compiling all of these into the loops gains little, and takes minutes.
static HANDLERS: [HandlerFn; 256] = {
    const _: () = assert!(SPECIALISED.len() == 44);
    let mut table = [handle::<GENERAL> as HandlerFn; 256];
    seq_macro::seq!(N in 0..44 { table[N] = handle::<N>; });
    table
};

#[inline(always)]
fn handle<const HANDLER: usize>(machine: &mut Machine<()>, at: Pair, index: usize) -> Onward {
    let Successors { flow, target } = machine.run::<HANDLER>(at, machine.squares[index].cell.fetch());
    match target.or_else(|| machine.torus.straight_on(at, flow)) {
        Some(square) => Onward { flow: if target.is_some() { flow } else { Flow::NONE }, target: square },
        None => Onward { flow, target: Pair::NOWHERE },
    }
}

impl Machine<'_, ()> {
    /// As [`execute`](Self::execute), for a lone thread. The simplest handlers are compiled into the caller's loop.
    #[inline(always)]
    pub fn execute_alone(&mut self, at: Pair) -> Onward {
        let index = self.torus.index(at);
        let handler = self.squares[index].cell.handler().0;
        // Three ways at a time stay as comparisons, which cost less than a jump through a table.
        if handler & !3 == 0 {
            match handler {
                1 => return handle::<1>(self, at, index),
                2 => return handle::<2>(self, at, index),
                3 => return handle::<3>(self, at, index),
                _ => {}
            }
        } else if handler == 4 {
            return handle::<4>(self, at, index);
        } else if handler == 5 {
            return handle::<5>(self, at, index);
        }
        HANDLERS[usize::from(handler)](self, at, index)
    }

    /// As [`execute`](Self::execute), for one thread of many. The commonest handlers are compiled into the loop.
    #[inline(always)]
    pub fn execute_in_crowd(&mut self, at: Pair) -> Onward {
        let index = self.torus.index(at);
        seq_macro::seq!(N in 0..10 {
            match self.squares[index].cell.handler().0 {
                #(N => handle::<N>(self, at, index),)*
                handler => HANDLERS[usize::from(handler)](self, at, index),
            }
        })
    }
}

/// A resolved operand: a value or a square.
#[derive(Clone, Copy)]
struct Resolved {
    pair: Pair,
    is_square: bool,
}

impl<'a, O: Observer> Machine<'a, O> {
    #[inline(always)]
    pub fn new(
        field: &'a mut Field,
        dice: &'a mut Dice,
        strengths: &'a mut Strengths,
        has_life: bool,
        observer: O,
    ) -> Self {
        let Field { size, offsets, squares, areas, life } = field;
        let (torus, life) = (Torus::new(*size), has_life.then_some(life));
        Self { torus, offsets, squares, areas, life, dice, strengths, observer, warrior: 0, origin: Pair::ZERO }
    }

    /// Runs the instruction of the thread on `at`.
    #[inline(always)]
    pub fn execute(&mut self, at: Pair, tick: u32) -> Successors {
        let (cell, warrior) = (self.square(at).cell, self.warrior.into());
        self.observer.observe(Event::Run { tick, warrior, at: at.point(), cell: cell.unpack(self.torus.size()) });
        let successors = self.run::<GENERAL>(at, cell);
        if successors.flow.is_empty() && successors.target.is_none() {
            self.observer.observe(Event::ThreadEnded { warrior, at: at.point() });
        }
        successors
    }

    #[inline(always)]
    fn run<const HANDLER: usize>(&mut self, at: Pair, cell: PackedCell) -> Successors {
        let mnemonic = if HANDLER == GENERAL { cell.handler().mnemonic() } else { const { handler::known(HANDLER).0 } };
        if mnemonic == Mnemonic::Data {
            return Successors { flow: Flow::NONE, target: None };
        }
        let first = self.resolve::<HANDLER, 0>(at, cell);
        let second = if mnemonic.roles().len() == 2 { self.resolve::<HANDLER, 1>(at, cell) } else { first };
        self.act(mnemonic, first, second, cell.flow())
    }

    #[inline(always)]
    fn act(&mut self, mnemonic: Mnemonic, first: Resolved, second: Resolved, flow: Flow) -> Successors {
        use Direction::{East, North, South, West};
        use Mnemonic::*;
        let onward = Successors { flow, target: None };
        let jump_if =
            |holds: bool| if holds { Successors { flow: Flow::NONE, target: Some(first.pair) } } else { onward };
        let neither_zero = |pair: Pair| pair.x() != 0 && pair.y() != 0;
        let torus = self.torus;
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
            Split => return Successors { flow, target: Some(first.pair) },
            Jmp => return jump_if(true),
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
            JmpMt => return jump_if(self.square(second.pair).owner == self.warrior),
            JmpMf => return jump_if(self.square(second.pair).owner != self.warrior),
            JmpOt => return jump_if(self.is_anothers(second.pair)),
            JmpOf => return jump_if(!self.is_anothers(second.pair)),
            JmpCt => return jump_if(self.square(second.pair).cell.is_code()),
            JmpCf => return jump_if(!self.square(second.pair).cell.is_code()),
            JmpLt => return jump_if(self.is_alive(second.pair)),
            JmpLf => return jump_if(!self.is_alive(second.pair)),
        }
        onward
    }

    /// Resolves an operand of the cell on `at`, steps included.
    #[inline(always)]
    fn resolve<const HANDLER: usize, const OPERAND: usize>(&mut self, at: Pair, cell: PackedCell) -> Resolved {
        let (operand, shape) = (OPERAND, const { handler::known(HANDLER).1[OPERAND] });
        let (numbers, (outer, inner, marks)) = (cell.pairs[operand], shape.decode(cell.modes(operand)));
        let pointer = match inner {
            Inner::Direct => None,
            Inner::Relative => Some(self.torus.add_fixed(at, numbers)),
            Inner::Origin => Some(self.torus.add(self.origin, numbers)),
        };
        let mut pair = numbers;
        if let Some(pointer) = pointer {
            let [before, after] = marks.map_or([Pair::ZERO; 2], |marks| self.offsets.steps[marks]);
            self.step(pointer, before);
            pair = self.square(pointer).cell.pairs[0];
            self.step(pointer, after);
        }
        let base = match outer {
            Outer::Value => None,
            Outer::Relative => Some(at),
            Outer::Origin => Some(self.origin),
            Outer::Pointer => pointer,
        };
        let resolved = Resolved {
            pair: base.map_or(pair, |base| {
                if pointer.is_some() { self.torus.add(base, pair) } else { self.torus.add_fixed(base, pair) }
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
        if change != Pair::ZERO {
            let torus = self.torus;
            self.write(pointer, WriteKind::Step, |cell| cell.pairs[0] = torus.add(cell.pairs[0], change));
        }
    }

    /// A write attempt: the shield, then the dice, then the change and the new owner.
    #[inline(always)]
    fn write(&mut self, at: Pair, kind: WriteKind, change: impl FnOnce(&mut PackedCell)) {
        let square = &mut self.squares[self.torus.index(at)];
        let outcome = if square.shield {
            std::hint::cold_path();
            square.shield = false;
            WriteOutcome::Shield
        } else if square.owner == self.warrior {
            change(&mut square.cell);
            WriteOutcome::Written
        } else {
            // No processor can foresee the dice, so both results are at hand and one is picked.
            let (won, outcome) = contest(self.strengths, self.warrior, square.owner, self.dice);
            let mut changed = square.cell.fetch();
            change(&mut changed);
            square.cell = PackedCell::select(won, changed, square.cell.fetch());
            self.areas.transfer_if(won, square, self.warrior);
            outcome
        };
        let cell = square.cell.unpack(self.torus.size());
        self.observer.observe(Event::Write { warrior: self.warrior.into(), at: at.point(), kind, outcome, cell });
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
        self.squares[self.torus.index(at)].shield = true;
        self.observer.observe(Event::Shielded { warrior: self.warrior.into(), at: at.point() });
    }

    /// `sow`. Seeds take less often the more threads a warrior has, or a block of sowers would beat everything.
    #[inline(always)]
    fn sow(&mut self, at: Pair) {
        let Some(life) = &mut self.life else { return };
        let threads = self.strengths[usize::from(self.warrior) % OWNERS].threads;
        let took = threads <= 2 || self.dice.below(threads.into()) < 2;
        if took {
            life.set(at.x() as usize, at.y() as usize, Some(Colour::Warrior(self.warrior)));
        }
        self.observer.observe(Event::Sown { warrior: self.warrior.into(), at: at.point(), took });
    }

    /// `reap`.
    #[inline(always)]
    fn reap(&mut self, at: Pair) {
        let Some(life) = &mut self.life else { return };
        life.set(at.x() as usize, at.y() as usize, None);
        self.observer.observe(Event::Reaped { warrior: self.warrior.into(), at: at.point() });
    }

    #[inline(always)]
    fn square(&self, at: Pair) -> &Square {
        &self.squares[self.torus.index(at)]
    }

    #[inline(always)]
    fn value(&self, operand: Resolved) -> Pair {
        if operand.is_square { self.square(operand.pair).cell.pairs[0] } else { operand.pair }
    }

    #[inline(always)]
    fn random_below(&mut self, bound: Resolved) -> Pair {
        self.dice.pair_below(self.value(bound), self.torus)
    }

    #[inline(always)]
    fn flows(&self, at: Pair, direction: Direction) -> bool {
        self.square(at).cell.flow().contains(direction)
    }

    #[inline(always)]
    fn is_anothers(&self, at: Pair) -> bool {
        let owner = self.square(at).owner;
        owner != self.warrior && owner != NOBODY
    }

    #[inline(always)]
    fn is_alive(&self, at: Pair) -> bool {
        self.life.as_ref().is_some_and(|life| life.is_alive(at.x() as usize, at.y() as usize))
    }
}

/// Decides a write on an unshielded square that is not the attacker's.
#[inline(always)]
fn contest(strengths: &Strengths, attacker: u8, owner: u8, dice: &mut Dice) -> (bool, WriteOutcome) {
    let (attacker, defender) = (strengths[usize::from(attacker) % OWNERS], strengths[usize::from(owner) % OWNERS]);
    let defended = defender.threads != 0;
    let attack = u64::from(attacker.area) * u64::from(defender.threads);
    let defence = u64::from(defender.area) * u64::from(attacker.threads);
    let won = (dice.below_if(defended, attack + defence) < attack) | !defended;
    let contest = Contest { defender: owner.into(), attack, defence };
    let outcome = match (defended, won) {
        (false, _) => WriteOutcome::Written,
        (true, true) => WriteOutcome::WonDice(contest),
        (true, false) => WriteOutcome::LostDice(contest),
    };
    (won, outcome)
}
