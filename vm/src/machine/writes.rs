//! Changing a square: write attempts, steps and shields.

use std::hint::select_unpredictable;

use super::{Machine, Mode, report};
use crate::guard::Guard;
use crate::instruction::Addressing;
use crate::square::Square;
use crate::torus::{Pair, Place, StepDelta};
use crate::{Event, WriteKind};

impl<M: Mode> Machine<'_, '_, M> {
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

    /// Returns the pointer's new value.
    #[inline(always)]
    pub(super) fn step(&mut self, pointer: Place, is_fixed: bool, delta: StepDelta) -> Pair {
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

    /// Both steps of a sweeper in a crowd, with one load and one store. Returns the value between them.
    #[inline(always)]
    pub(super) fn step_twice(&mut self, pointer: Place, how: Addressing) -> Pair {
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
    pub fn shield(&mut self, at: Place) {
        self.squares[at] = self.square(at).with_shield(true);
        self.unsettled.insert(at);
    }

    /// Whether a square is this warrior's own, and unshielded, so that a write cannot fail.
    #[inline(always)]
    fn is_open(&self, at: Place) -> bool {
        self.square(at).guard() == Guard::unshielded(self.warrior)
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

    #[inline(always)]
    fn wins_in_crowd(&mut self, at: Place, guard: Guard) -> bool {
        let won = self.referee.wins_by_table(&mut self.pending, self.warrior, guard);
        self.count(|counter, warrior| counter.write(warrior, at, won, guard.is_shielded()));
        won
    }
}
