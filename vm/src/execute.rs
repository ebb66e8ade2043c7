//! What each mnemonic means. Every way of running a battle is compiled from this.

use corelife_life::Colour;

use crate::form::{self, GENERAL, with_constant};
use crate::guard::NOBODY;
use crate::located::Located;
use crate::machine::{Machine, Mode, Resolved, report};
use crate::rewrite::RawRewrite;
use crate::square::Square;
use crate::torus::{Pair, Place, Sum, Torus};
use crate::{Direction, Event, Flow, Mnemonic, WriteKind};

/// Where an instruction sends its thread.
#[derive(Clone, Copy)]
pub(crate) enum Control {
    End,
    Flow,
    Jump(Sum),
    /// A jump if the condition holds, and otherwise the flow.
    JumpIf(bool, Sum),
    Split(Sum),
}

/// A write to attempt on the last operand's square, and the cell that it would leave there.
type Write = (WriteKind, Square);

/// A `match` on a form's mnemonic, of which only the arm that fits is compiled.
macro_rules! match_mnemonic {
    ($form:ident, { $($name:ident => $meaning:expr,)* }) => {{
        let _every_mnemonic_has_an_arm = |($(Mnemonic::$name)|*): Mnemonic| ();
        $(if const { form::mnemonic_of($form) as u8 == Mnemonic::$name as u8 } { $meaning } else)* { unreachable!() }
    }};
}

impl<M: Mode> Machine<'_, '_, M> {
    /// Runs `cell`, a copy of the one that was located, which has this form.
    #[inline(always)]
    pub fn run<const FORM: u8>(&mut self, located: &Located, cell: Square) -> Control {
        let first = self.resolve::<FORM, 0>(located, cell.value());
        if const { form::mnemonic_of(FORM).roles().len() == 1 } {
            return self.act::<FORM>(first, first);
        }
        let second = self.resolve::<FORM, 1>(located, cell.value());
        self.act::<FORM>(first, second)
    }

    /// As [`run`](Self::run), whatever the form, for the thread on `at`.
    #[inline(always)]
    pub fn run_any(&mut self, at: Pair, located: &Located, cell: Square) -> Control {
        self.running = at;
        let mnemonic = self.instruction(cell).mnemonic;
        if mnemonic == Mnemonic::Data {
            return Control::End;
        }
        let first = self.resolve::<GENERAL, 0>(located, cell.value());
        let second =
            if mnemonic.roles().len() == 2 { self.resolve::<GENERAL, 1>(located, cell.value()) } else { first };
        let number = mnemonic as u8;
        let mut write = None;
        let control = with_constant!(NUMBER = number in ..Mnemonic::ALL.len() as u8 => {
            self.meaning::<{ GENERAL + NUMBER }>(first, second, &mut write)
        });
        self.finish(first, second, write);
        control
    }

    #[inline(always)]
    fn act<const FORM: u8>(&mut self, first: Resolved, last: Resolved) -> Control {
        let mut write = None;
        let control = self.meaning::<FORM>(first, last, &mut write);
        self.finish(first, last, write);
        control
    }

    #[inline(always)]
    fn finish(&mut self, first: Resolved, target: Resolved, write: Option<Write>) {
        let Some((kind, new)) = write else { return };
        let at = self.place(target);
        let concerns_code = M::RECORDS && kind != WriteKind::Value && (new.is_code() || self.square(at).is_code());
        if self.reaches(at, Some(kind)) && self.write(at, target.is_fixed, kind, new) & concerns_code {
            let source = first.is_square.then(|| self.place(first).point());
            if let Some(rewrites) = &mut self.referee.rewrites {
                rewrites.push(RawRewrite { at: at.index(), writer: Some(self.warrior), source, new });
            }
        }
    }

    /// `second` is the first operand again if there is only one. A write is left in `write`, for the caller to attempt.
    #[inline(always)]
    fn meaning<const FORM: u8>(&mut self, first: Resolved, second: Resolved, write: &mut Option<Write>) -> Control {
        use Direction::{East, North, South, West};
        let jump_if = |holds: bool| Control::JumpIf(holds, first.square);
        let neither_zero = |pair: Pair| pair.x() != 0 && pair.y() != 0;
        *write = Some(match_mnemonic!(FORM, {
            Data => return Control::End,
            Nop => return Control::Flow,
            Move => self.copy(first),
            Add => self.calculate(first, second, |torus, s, v| torus.add(s, v)),
            Sub => self.calculate(first, second, |torus, s, v| torus.sub(s, v)),
            Mult => self.on_each_axis(first, second, |s, v, side| s * v % side),
            Div => self.on_each_axis(first, second, |s, v, side| s / if v == 0 { side } else { v }),
            Mod => self.on_each_axis(first, second, |s, v, side| s % if v == 0 { side } else { v }),
            And => self.on_each_axis(first, second, |s, v, _| s & v),
            Or => self.on_each_axis(first, second, |s, v, side| (s | v) % side),
            Not => self.on_each_axis(first, second, |s, _, side| side - 1 - s),
            Rand => self.randomise(first, second),
            SetN => self.reroute(first, |flow| flow.with(North)),
            SetE => self.reroute(first, |flow| flow.with(East)),
            SetS => self.reroute(first, |flow| flow.with(South)),
            SetW => self.reroute(first, |flow| flow.with(West)),
            RstN => self.reroute(first, |flow| flow.without(North)),
            RstE => self.reroute(first, |flow| flow.without(East)),
            RstS => self.reroute(first, |flow| flow.without(South)),
            RstW => self.reroute(first, |flow| flow.without(West)),
            Prot => return self.protect(self.place(first)),
            Sow => return self.sow(self.place(first)),
            Reap => return self.reap(self.place(first)),
            Split => return Control::Split(first.square),
            Jmp => return Control::Jump(first.square),
            JmpXz => return jump_if(self.value(second).x() == 0),
            JmpXn => return jump_if(self.value(second).x() != 0),
            JmpYz => return jump_if(self.value(second).y() == 0),
            JmpYn => return jump_if(self.value(second).y() != 0),
            JmpBz => return jump_if(self.value(second) == Pair::ZERO),
            JmpBn => return jump_if(neither_zero(self.value(second))),
            JmpRz => return jump_if(self.random_below(second) == Pair::ZERO),
            JmpRn => return jump_if(neither_zero(self.random_below(second))),
            JmpNs => return jump_if(self.square(self.place(second)).flow().contains(North)),
            JmpEs => return jump_if(self.square(self.place(second)).flow().contains(East)),
            JmpSs => return jump_if(self.square(self.place(second)).flow().contains(South)),
            JmpWs => return jump_if(self.square(self.place(second)).flow().contains(West)),
            JmpNr => return jump_if(!self.square(self.place(second)).flow().contains(North)),
            JmpEr => return jump_if(!self.square(self.place(second)).flow().contains(East)),
            JmpSr => return jump_if(!self.square(self.place(second)).flow().contains(South)),
            JmpWr => return jump_if(!self.square(self.place(second)).flow().contains(West)),
            JmpMt => return jump_if(self.square(self.place(second)).guard().owner() == self.warrior),
            JmpMf => return jump_if(self.square(self.place(second)).guard().owner() != self.warrior),
            JmpOt => return jump_if(self.is_anothers(self.place(second))),
            JmpOf => return jump_if(!self.is_anothers(self.place(second))),
            JmpCt => return jump_if(self.square(self.place(second)).is_code()),
            JmpCf => return jump_if(!self.square(self.place(second)).is_code()),
            JmpLt => return jump_if(self.life.is_alive(self.place(second).index())),
            JmpLf => return jump_if(!self.life.is_alive(self.place(second).index())),
        }));
        Control::Flow
    }

    /// `move`.
    #[inline(always)]
    fn copy(&self, source: Resolved) -> Write {
        (WriteKind::Cell, if source.is_square { self.square(self.place(source)) } else { Square::data(source.pair) })
    }

    /// Arithmetic. `operation` takes the value of S and that of V.
    #[inline(always)]
    fn calculate(&self, source: Resolved, target: Resolved, operation: impl Fn(&Torus, Pair, Pair) -> Pair) -> Write {
        let old = self.square(self.place(target));
        (WriteKind::Value, old.with_value(operation(self.torus, old.value(), self.value(source))))
    }

    /// Arithmetic on X and on Y. `operation` takes the number of S, that of V, and the side of the field.
    #[inline(always)]
    fn on_each_axis(&self, source: Resolved, target: Resolved, operation: impl Fn(u32, u32, u32) -> u32) -> Write {
        self.calculate(source, target, |torus, s, v| torus.on_each_axis(s, v, &operation))
    }

    /// `rand`.
    #[inline(always)]
    fn randomise(&mut self, bound: Resolved, target: Resolved) -> Write {
        (WriteKind::Value, self.square(self.place(target)).with_value(self.random_below(bound)))
    }

    /// `set` and `rst`.
    #[inline(always)]
    fn reroute(&self, target: Resolved, change: impl FnOnce(Flow) -> Flow) -> Write {
        let old = self.square(self.place(target));
        (WriteKind::Flow, old.with_flow(change(old.flow())))
    }

    /// `prot`.
    #[inline(always)]
    fn protect(&mut self, at: Place) -> Control {
        if self.reaches(at, None) {
            self.shield(at);
            report!(self, Event::Shielded { warrior: self.warrior.into(), at: at.point() });
        }
        Control::Flow
    }

    /// `sow`. Seeds take less often the more threads a warrior has, or a block of sowers would beat everything.
    #[inline(always)]
    fn sow(&mut self, at: Place) -> Control {
        if self.has_life && self.reaches(at, None) {
            let threads = self.referee.strength(self.warrior).threads;
            let took = threads <= 2 || self.below(threads) < 2;
            if took {
                self.life.set(at.index(), Some(Colour::Warrior(self.warrior.into())));
            }
            self.count(|counter, warrior| counter.seed(warrior, took));
            report!(self, Event::Sown { warrior: self.warrior.into(), at: at.point(), took });
        }
        Control::Flow
    }

    /// `reap`.
    #[inline(always)]
    fn reap(&mut self, at: Place) -> Control {
        if self.has_life && self.reaches(at, None) {
            self.life.set(at.index(), None);
            report!(self, Event::Reaped { warrior: self.warrior.into(), at: at.point() });
        }
        Control::Flow
    }

    #[inline(always)]
    fn value(&self, operand: Resolved) -> Pair {
        if operand.is_square { self.square(self.place(operand)).value() } else { operand.pair }
    }

    #[inline(always)]
    fn random_below(&mut self, bound: Resolved) -> Pair {
        self.eventful = true;
        let bound = self.torus.as_bound(self.value(bound));
        let x = self.below(bound.x());
        let y = self.below(bound.y());
        Pair::new(x, y)
    }

    #[inline(always)]
    fn is_anothers(&self, at: Place) -> bool {
        let owner = self.square(at).guard().owner();
        (owner != self.warrior) & (owner != NOBODY)
    }
}
