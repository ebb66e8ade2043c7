//! Deciding write attempts: the areas, the odds that follow from them, and the dice.

use std::hint::select_unpredictable;

use crate::dice::Dice;
use crate::guard::{Guard, NOBODY, OWNERS};
use crate::packed::PackedCell;
use crate::{Contest, MAX_WARRIORS, PLOT_SIDE, Size, WriteOutcome};

/// The number of squares that each warrior owns, and nobody.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Areas([u32; OWNERS]);

impl Areas {
    #[inline(always)]
    pub fn of(&self, owner: usize) -> u32 {
        self.0[owner % OWNERS]
    }

    /// Counts one square as passing from one owner to another.
    #[inline(always)]
    pub fn transfer_if(&mut self, condition: bool, from: u8, to: u8) {
        self.0[usize::from(from) % OWNERS] -= u32::from(condition);
        self.0[usize::from(to) % OWNERS] += u32::from(condition);
    }
}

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

/// There is a case for each attacker and each guard.
const CASES: usize = MAX_WARRIORS * Guard::COUNT;

#[inline(always)]
fn case(attacker: u8, guard: Guard) -> usize {
    usize::from(attacker.wrapping_mul(Guard::COUNT as u8) | guard.bits())
}

/// An attempt succeeds if a number below its case's `total` is less than its `attack`. Shields and undefended squares
/// are put in the same terms, 0 and 1 in 1, so that an attempt needs no branch.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Referee {
    pub dice: Dice,
    pub areas: Areas,
    /// What each warrior began the tick with.
    threads: [u32; MAX_WARRIORS],
    attack: [u64; CASES],
    total: [u64; CASES],
    /// Whether the number is drawn from the dice. If not, any will do.
    is_contested: [bool; CASES],
}

impl Referee {
    /// For warriors that have just been given their plots.
    pub fn new(dice: Dice, size: Size, warriors: usize) -> Self {
        let (mut areas, plot) = (Areas([0; OWNERS]), u32::from(PLOT_SIDE * PLOT_SIDE));
        areas.0[..warriors].fill(plot);
        areas.0[usize::from(NOBODY)] = size.area() as u32 - plot * warriors as u32;
        let attack = std::array::from_fn(|case| (case % Guard::COUNT < OWNERS).into());
        Self { dice, areas, threads: [0; MAX_WARRIORS], attack, total: [1; CASES], is_contested: [false; CASES] }
    }

    /// Works out the odds for a tick.
    #[inline(always)]
    pub fn set_strengths(&mut self, strengths: &[Strength]) {
        for (one, first) in (0..).zip(strengths) {
            self.threads[usize::from(one) % MAX_WARRIORS] = first.threads;
            for (other, second) in (0..one).zip(strengths) {
                let attack = u64::from(first.area) * u64::from(second.threads);
                let defence = u64::from(second.area) * u64::from(first.threads);
                let both_in = first.threads != 0 && second.threads != 0;
                let (attack, defence, total) = if both_in { (attack, defence, attack + defence) } else { (1, 1, 1) };
                for (attacker, owner, attack) in [(one, other, attack), (other, one, defence)] {
                    let case = case(attacker, Guard::unshielded(owner));
                    (self.attack[case], self.total[case], self.is_contested[case]) = (attack, total, both_in);
                }
            }
        }
    }

    /// The threads that a warrior began the tick with.
    #[inline(always)]
    pub fn threads(&self, warrior: u8) -> u32 {
        self.threads[usize::from(warrior) % MAX_WARRIORS]
    }

    /// A write attempt: the shield, then the dice, then the new cell and the new owner.
    ///
    /// No processor can foresee the dice, so both results are at hand and one is picked.
    #[inline(always)]
    pub fn attempt(&mut self, attacker: u8, guard: &mut Guard, cell: &mut PackedCell, new: PackedCell) {
        let (old, case) = (*guard, case(attacker, *guard));
        let won = self.wins(case);
        *cell = PackedCell::select(won, new, *cell);
        *guard = Guard::unshielded(select_unpredictable(won, attacker, old.owner()));
        self.areas.transfer_if(won, old.owner(), attacker);
        self.dice.advance_if(self.is_contested[case]);
    }

    /// [`attempt`](Self::attempt), for where it is rare.
    #[cold]
    #[inline(never)]
    pub fn attempt_apart(&mut self, attacker: u8, guard: &mut Guard, cell: &mut PackedCell, new: PackedCell) {
        self.attempt(attacker, guard, cell, new);
    }

    /// How an [attempt](Self::attempt) made now would end.
    pub fn outcome(&self, attacker: u8, guard: Guard) -> WriteOutcome {
        let case = case(attacker, guard);
        let (attack, defence) = (self.attack[case], self.total[case] - self.attack[case]);
        let contest = Contest { defender: guard.owner().into(), attack, defence };
        match (self.is_contested[case], self.wins(case)) {
            (false, true) => WriteOutcome::Written,
            (false, false) => WriteOutcome::Shield,
            (true, true) => WriteOutcome::WonDice(contest),
            (true, false) => WriteOutcome::LostDice(contest),
        }
    }

    #[inline(always)]
    fn wins(&self, case: usize) -> bool {
        self.dice.peek_below(self.total[case]) < self.attack[case]
    }
}
