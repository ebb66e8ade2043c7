//! Running one instruction: operands, write attempts, and what each mnemonic means.

use corelife_life::{Colour, ColouredLife};

use crate::dice::Dice;
use crate::field::{Areas, NOBODY, OWNERS, Square};
use crate::handler::{SPECIALISED, Shape};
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

impl Machine<'_, ()> {
    /// A copy for a hot loop, which the compiler can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Machine<'_, ()> {
        Machine {
            squares: self.squares,
            areas: self.areas,
            life: self.life.as_deref_mut(),
            dice: self.dice,
            strengths: self.strengths,
            ..*self
        }
    }

    /// As [`execute`](Self::execute), by the cell's own handler. `then` is compiled into each one, where much of
    /// what it is given is constant.
    #[inline(always)]
    pub fn execute_specialised<T>(&mut self, at: Pair, then: impl FnOnce(&mut Self, Successors) -> T) -> T {
        const _: () = assert!(SPECIALISED.len() == 44);
        let cell = self.square(at).cell.fetch();
        seq_macro::seq!(N in 0..44 {
            match cell.handler().0 {
                #(N => {
                    let successors = self.run(const { SPECIALISED[N].0 }, const { SPECIALISED[N].1 }, at, cell);
                    then(self, successors)
                })*
                _ => {
                    let successors = self.run(cell.handler().mnemonic(), [Shape::Any; 2], at, cell);
                    then(self, successors)
                }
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
        let successors = self.run(cell.handler().mnemonic(), [Shape::Any; 2], at, cell);
        if successors.flow.is_empty() && successors.target.is_none() {
            self.observer.observe(Event::ThreadEnded { warrior, at: at.point() });
        }
        successors
    }

    #[inline(always)]
    fn run(&mut self, mnemonic: Mnemonic, shapes: [Shape; 2], at: Pair, cell: PackedCell) -> Successors {
        if mnemonic == Mnemonic::Data {
            return Successors { flow: Flow::NONE, target: None };
        }
        let first = self.resolve(0, shapes[0], at, cell);
        let second = if mnemonic.roles().len() == 2 { self.resolve(1, shapes[1], at, cell) } else { first };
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
    fn resolve(&mut self, operand: usize, shape: Shape, at: Pair, cell: PackedCell) -> Resolved {
        let (numbers, (outer, inner, marks)) = (cell.pairs[operand], shape.decode(cell.modes(operand)));
        let pointer = match inner {
            Inner::Direct => None,
            Inner::Relative => Some(self.torus.add(at, numbers)),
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
        let resolved =
            Resolved { pair: base.map_or(pair, |base| self.torus.add(base, pair)), is_square: base.is_some() };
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
