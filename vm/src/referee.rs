//! Deciding write attempts: the areas, the odds that follow from them, and the dice.

use std::hint::select_unpredictable;

use crate::areas::{Areas, Change};
use crate::dice::Dice;
use crate::guard::{Guard, OWNERS};
use crate::reach::Reach;
use crate::square::Square;
use crate::totals::Counter;
use crate::{Contest, MAX_WARRIORS, WriteOutcome};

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
    pub reach: Reach,
    pub counter: Option<Box<Counter>>,
    /// What each warrior began the tick with.
    threads: [u32; MAX_WARRIORS],
    attack: [u64; CASES],
    total: [u64; CASES],
    /// 1 if the number is drawn from the dice, and otherwise 0, since any will do.
    draws: [usize; CASES],
    /// What a success does to the areas.
    gains: [Change; CASES],
}

impl Referee {
    /// How many instructions can run between two calls of [`catch_up`](Self::catch_up). One makes at most 5 write
    /// attempts, for four steps and a write, and draws a random pair besides.
    pub const INSTRUCTIONS_AT_ONCE: usize = 25;

    /// For warriors that have just been given their plots.
    pub fn new(mut dice: Dice, warriors: usize, reach: Reach) -> Self {
        const { assert!(5 * Self::INSTRUCTIONS_AT_ONCE <= Areas::MOST_NOTED) };
        const { assert!(7 * Self::INSTRUCTIONS_AT_ONCE <= Dice::READY) };
        dice.top_up();
        Self {
            dice,
            areas: Areas::new(warriors),
            reach,
            counter: None,
            threads: [0; MAX_WARRIORS],
            attack: std::array::from_fn(|case| (case % Guard::COUNT < OWNERS).into()),
            total: [1; CASES],
            draws: [0; CASES],
            gains: std::array::from_fn(|case| {
                Change::transfer(Guard::from_bits(case as u8).owner(), (case / Guard::COUNT) as u8)
            }),
        }
    }

    /// Brings the areas up to date, and readies the dice for more instructions.
    #[inline(always)]
    pub fn catch_up(&mut self) {
        self.areas.count();
        self.dice.top_up();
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
                    self.attack[case] = attack;
                    self.total[case] = total;
                    self.draws[case] = both_in.into();
                }
            }
        }
    }

    /// The threads that a warrior began the tick with.
    #[inline(always)]
    pub fn threads(&self, warrior: u8) -> u32 {
        self.threads[usize::from(warrior) % MAX_WARRIORS]
    }

    /// A write attempt: the shield, then the dice, then the new cell and the new owner. Returns whether it succeeded.
    ///
    /// No processor can foresee the dice, so both results are at hand and one is picked.
    #[inline(always)]
    pub fn attempt(&mut self, attacker: u8, square: &mut Square, new: Square) -> bool {
        let case = case(attacker, square.guard());
        let won = self.wins(case);
        *square = select_unpredictable(won, new.with_guard(Guard::unshielded(attacker)), square.with_shield(false));
        self.areas.note(select_unpredictable(won, self.gains[case], Change::NONE));
        self.dice.skip(self.draws[case]);
        won
    }

    /// How an [attempt](Self::attempt) made now would end.
    pub fn outcome(&self, attacker: u8, guard: Guard) -> WriteOutcome {
        let case = case(attacker, guard);
        let attack = self.attack[case];
        let defence = self.total[case] - self.attack[case];
        let contest = Contest { defender: guard.owner().into(), attack, defence };
        match (self.draws[case] != 0, self.wins(case)) {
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
