//! Running one instruction: operands, write attempts, and what each mnemonic means.

use corelife_life::{Colour, ColouredLife};

use crate::dice::Dice;
use crate::field::{Areas, NOBODY, Square};
use crate::packed::{Modes, PackedCell, Steps};
use crate::{
    Contest, Direction, Event, Flow, Inner, MAX_WARRIORS, Mnemonic, Observer, Outer, Point, Size, Target, WriteKind,
    WriteOutcome,
};

/// A warrior's area and threads as they stood when the tick began. No threads means no defence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Strength {
    pub area: u32,
    pub threads: u32,
}

/// By owner, nobody included.
pub(crate) type Strengths = [Strength; MAX_WARRIORS + 1];

/// Where a thread goes on: along a flow, then to a target.
#[derive(Clone, Copy)]
pub(crate) struct Successors {
    pub flow: Flow,
    pub target: Option<Point>,
}

/// All that one warrior's instructions can read or change.
pub(crate) struct Machine<'a, O> {
    pub size: Size,
    pub squares: &'a mut [Square],
    pub areas: &'a mut Areas,
    /// `None` in a battle with no Life.
    pub life: Option<&'a mut ColouredLife>,
    pub dice: &'a mut Dice,
    pub strengths: &'a Strengths,
    pub observer: &'a mut O,
    pub tick: u32,
    pub warrior: u8,
    pub origin: Point,
}

/// A resolved operand: a value or a square.
#[derive(Clone, Copy)]
struct Resolved {
    pair: Point,
    is_square: bool,
}

impl<O: Observer> Machine<'_, O> {
    /// Runs the instruction of the thread on `at`.
    #[inline(always)]
    pub fn execute(&mut self, at: Point) -> Successors {
        let cell = self.square(at).cell;
        let warrior = self.warrior.into();
        self.observer.observe(Event::Run { tick: self.tick, warrior, at, cell: cell.unpack(self.size) });
        let successors = if cell.mnemonic == Mnemonic::Data {
            Successors { flow: Flow::NONE, target: None }
        } else {
            let first = self.resolve(0, at, cell.modes[0], cell.pairs[0]);
            let takes_two = cell.mnemonic.roles().len() == 2;
            let second = if takes_two { self.resolve(1, at, cell.modes[1], cell.pairs[1]) } else { first };
            self.act(cell.mnemonic, first, second, cell.flow)
        };
        if successors.flow.is_empty() && successors.target.is_none() {
            self.observer.observe(Event::ThreadEnded { warrior, at });
        }
        successors
    }

    #[inline(always)]
    fn act(&mut self, mnemonic: Mnemonic, first: Resolved, second: Resolved, flow: Flow) -> Successors {
        use Direction::{East, North, South, West};
        use Mnemonic::*;
        let onward = Successors { flow, target: None };
        let jump_if =
            |holds: bool| if holds { Successors { flow: Flow::NONE, target: Some(first.pair) } } else { onward };
        let zero = Point::new(0, 0);
        let neither_zero = |pair: Point| pair.x != 0 && pair.y != 0;
        let or_side = |number: u32, side: u32| if number == 0 { side } else { number };
        let wrap = |number: u32, side: u32| if number >= side { number - side } else { number };
        match mnemonic {
            Data | Nop => {}
            Move => self.copy(first, second.pair),
            Add => self.calculate(first, second.pair, |s, v, side| wrap(s + v, side)),
            Sub => self.calculate(first, second.pair, |s, v, side| wrap(s + side - v, side)),
            Mult => self.calculate(first, second.pair, |s, v, side| s * v % side),
            Div => self.calculate(first, second.pair, |s, v, side| s / or_side(v, side)),
            Mod => self.calculate(first, second.pair, |s, v, side| s % or_side(v, side)),
            And => self.calculate(first, second.pair, |s, v, _| s & v),
            Or => self.calculate(first, second.pair, |s, v, side| wrap(s | v, side)),
            Not => self.calculate(first, first.pair, |s, _, side| side - 1 - s),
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
            JmpXz => return jump_if(self.value(second).x == 0),
            JmpXn => return jump_if(self.value(second).x != 0),
            JmpYz => return jump_if(self.value(second).y == 0),
            JmpYn => return jump_if(self.value(second).y != 0),
            JmpBz => return jump_if(self.value(second) == zero),
            JmpBn => return jump_if(neither_zero(self.value(second))),
            JmpRz => return jump_if(self.random_below(second) == zero),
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
            JmpCt => return jump_if(self.square(second.pair).cell.mnemonic != Data),
            JmpCf => return jump_if(self.square(second.pair).cell.mnemonic == Data),
            JmpLt => return jump_if(self.is_alive(second.pair)),
            JmpLf => return jump_if(!self.is_alive(second.pair)),
        }
        onward
    }

    /// Resolves an operand of the cell on `at`, steps included.
    #[inline(always)]
    fn resolve(&mut self, operand: usize, at: Point, modes: Modes, numbers: Point) -> Resolved {
        let pointer = match modes.inner() {
            Inner::Direct => None,
            Inner::Relative => Some(self.size.add(at, numbers)),
            Inner::Origin => Some(self.size.add(self.origin, numbers)),
        };
        let mut pair = numbers;
        if let Some(pointer) = pointer {
            self.step(pointer, modes.pre_steps());
            pair = self.square(pointer).cell.pairs[0];
            self.step(pointer, modes.post_steps());
        }
        let base = match modes.outer() {
            Outer::Value => None,
            Outer::Relative => Some(at),
            Outer::Origin => Some(self.origin),
            Outer::Pointer => pointer,
        };
        let resolved =
            Resolved { pair: base.map_or(pair, |base| self.size.add(base, pair)), is_square: base.is_some() };
        let target = if resolved.is_square { Target::Square(resolved.pair) } else { Target::Value(pair) };
        self.observer.observe(Event::Resolved { operand, pointer, target });
        resolved
    }

    #[inline(always)]
    fn step(&mut self, pointer: Point, steps: Steps) {
        if steps.any() {
            let size = self.size;
            self.write(pointer, WriteKind::Step, |cell| cell.pairs[0] = steps.apply(cell.pairs[0], size));
        }
    }

    /// A write attempt: the shield, then the dice, then the change and the new owner.
    #[inline(always)]
    fn write(&mut self, at: Point, kind: WriteKind, change: impl FnOnce(&mut PackedCell)) {
        let square = &mut self.squares[self.size.index(at)];
        let outcome = if square.shield {
            square.shield = false;
            WriteOutcome::Shield
        } else if square.owner == self.warrior {
            WriteOutcome::Written
        } else {
            let outcome = contest(self.strengths, self.warrior, square.owner, self.dice);
            if outcome.succeeded() {
                self.areas.transfer(square, self.warrior);
            }
            outcome
        };
        if outcome.succeeded() {
            change(&mut square.cell);
        }
        let cell = square.cell.unpack(self.size);
        self.observer.observe(Event::Write { warrior: self.warrior.into(), at, kind, outcome, cell });
    }

    /// `move`.
    #[inline(always)]
    fn copy(&mut self, source: Resolved, target: Point) {
        let copy = if source.is_square { self.square(source.pair).cell } else { PackedCell::data(source.pair) };
        self.write(target, WriteKind::Cell, |cell| *cell = copy);
    }

    /// Arithmetic. `operation` takes one number of S, the same of V, and the field's side.
    #[inline(always)]
    fn calculate(&mut self, source: Resolved, target: Point, operation: impl Fn(u32, u32, u32) -> u32) {
        let (v, size) = (self.value(source), self.size);
        let on_axis = |s: u16, v: u16, side: u16| operation(s.into(), v.into(), side.into()) as u16;
        self.write(target, WriteKind::Value, |cell| {
            let s = cell.pairs[0];
            cell.pairs[0] = Point::new(on_axis(s.x, v.x, size.width), on_axis(s.y, v.y, size.height));
        });
    }

    /// `set` and `rst`.
    #[inline(always)]
    fn reroute(&mut self, at: Point, change: impl FnOnce(Flow) -> Flow) {
        self.write(at, WriteKind::Flow, |cell| cell.flow = change(cell.flow));
    }

    /// `prot`.
    #[inline(always)]
    fn protect(&mut self, at: Point) {
        self.squares[self.size.index(at)].shield = true;
        self.observer.observe(Event::Shielded { warrior: self.warrior.into(), at });
    }

    /// `sow`. Seeds take less often the more threads a warrior has, or a block of sowers would beat everything.
    #[inline(always)]
    fn sow(&mut self, at: Point) {
        let Some(life) = &mut self.life else { return };
        let threads = self.strengths[usize::from(self.warrior)].threads;
        let took = threads <= 2 || self.dice.below(threads.into()) < 2;
        if took {
            life.set(at.x.into(), at.y.into(), Some(Colour::Warrior(self.warrior)));
        }
        self.observer.observe(Event::Sown { warrior: self.warrior.into(), at, took });
    }

    /// `reap`.
    #[inline(always)]
    fn reap(&mut self, at: Point) {
        let Some(life) = &mut self.life else { return };
        life.set(at.x.into(), at.y.into(), None);
        self.observer.observe(Event::Reaped { warrior: self.warrior.into(), at });
    }

    #[inline(always)]
    fn square(&self, at: Point) -> &Square {
        &self.squares[self.size.index(at)]
    }

    #[inline(always)]
    fn value(&self, operand: Resolved) -> Point {
        if operand.is_square { self.square(operand.pair).cell.pairs[0] } else { operand.pair }
    }

    #[inline(always)]
    fn random_below(&mut self, bound: Resolved) -> Point {
        self.dice.pair_below(self.value(bound), self.size)
    }

    #[inline(always)]
    fn flows(&self, at: Point, direction: Direction) -> bool {
        self.square(at).cell.flow.contains(direction)
    }

    #[inline(always)]
    fn is_anothers(&self, at: Point) -> bool {
        let owner = self.square(at).owner;
        owner != self.warrior && owner != NOBODY
    }

    #[inline(always)]
    fn is_alive(&self, at: Point) -> bool {
        self.life.as_ref().is_some_and(|life| life.is_alive(at.x.into(), at.y.into()))
    }
}

/// Decides a write on an unshielded square that is not the attacker's.
#[inline(always)]
fn contest(strengths: &Strengths, attacker: u8, owner: u8, dice: &mut Dice) -> WriteOutcome {
    let (attacker, defender) = (strengths[usize::from(attacker)], strengths[usize::from(owner)]);
    if defender.threads == 0 {
        return WriteOutcome::Written;
    }
    let attack = u64::from(attacker.area) * u64::from(defender.threads);
    let defence = u64::from(defender.area) * u64::from(attacker.threads);
    let contest = Contest { defender: owner.into(), attack, defence };
    if dice.below(attack + defence) < attack { WriteOutcome::WonDice(contest) } else { WriteOutcome::LostDice(contest) }
}
