//! Deciding write attempts: the areas, the odds that follow from them, and the dice.

use std::hint::select_unpredictable;

use crate::areas::{Areas, Change};
use crate::dice::Dice;
use crate::guard::{Guard, OWNERS};
use crate::odds::Odds;
use crate::reach::Reach;
use crate::rewrite::RawRewrite;
use crate::totals::Counter;
use crate::{Contest, WriteOutcome};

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

    /// Its side of the odds in a write attempt by or on `other`.
    #[inline(always)]
    pub fn against(self, other: Self) -> u64 {
        u64::from(self.area) * u64::from(other.threads)
    }
}

/// What instructions have done to the dice and the areas since the referee last [caught up](Referee::catch_up). Whoever
/// runs them holds it, so that it stays in registers.
#[derive(Clone, Copy)]
pub(crate) struct Pending {
    /// The position of the next number in the dice.
    dice: usize,
    areas: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Referee {
    pub dice: Dice,
    pub areas: Areas,
    pub reach: Reach,
    pub counter: Option<Box<Counter>>,
    pub rewrites: Option<Vec<RawRewrite>>,
    /// By owner, so nobody has one too.
    pub strengths: [Strength; OWNERS],
    odds: Odds,
}

impl Referee {
    /// How many instructions can run between two calls of [`catch_up`](Self::catch_up). One takes at most 3 squares,
    /// two pointers and a target. It makes at most 5 write attempts on them, and draws a random pair besides.
    pub const INSTRUCTIONS_AT_ONCE: usize = 32;

    /// For warriors that have just been given their plots.
    pub fn new(mut dice: Dice, warriors: usize, reach: Reach) -> Self {
        const { assert!(3 * Self::INSTRUCTIONS_AT_ONCE <= Change::MOST_TRANSFERS) };
        const { assert!(7 * Self::INSTRUCTIONS_AT_ONCE <= Dice::READY) };
        dice.top_up();
        let strengths = [Strength::default(); OWNERS];
        Self { dice, areas: Areas::new(warriors), reach, counter: None, rewrites: None, strengths, odds: Odds::new() }
    }

    #[inline(always)]
    pub fn nothing_pending(&self) -> Pending {
        Pending { dice: self.dice.position(), areas: Change::NONE }
    }

    /// Brings the areas up to date, and readies the dice for more instructions.
    #[inline(always)]
    pub fn catch_up(&mut self, pending: &mut Pending) {
        self.areas.apply(std::mem::replace(&mut pending.areas, Change::NONE));
        self.dice.move_to(pending.dice);
        self.dice.top_up();
    }

    #[inline(always)]
    pub fn strength(&self, owner: u8) -> Strength {
        self.strengths[usize::from(owner) % OWNERS]
    }

    /// Draws a number below `bound`.
    #[inline(always)]
    pub fn below(&self, pending: &mut Pending, bound: u64) -> u64 {
        let number = self.dice.below_at(pending.dice, bound);
        pending.dice = pending.dice.wrapping_add(1);
        number
    }

    /// A write attempt: the shield, then the dice, then the areas. The caller changes the square.
    #[inline(always)]
    pub fn attempt(&mut self, pending: &mut Pending, attacker: u8, guard: Guard) -> WriteOutcome {
        if guard.is_shielded() {
            return WriteOutcome::Shield;
        }
        let owner = guard.owner();
        let attack = self.strength(attacker).against(self.strength(owner));
        let defence = self.strength(owner).against(self.strength(attacker));
        let contest = Contest { defender: owner.into(), attack, defence };
        let outcome = if owner == attacker || self.strength(owner).threads == 0 {
            WriteOutcome::Written
        } else if self.below(pending, attack + defence) < attack {
            WriteOutcome::WonDice(contest)
        } else {
            WriteOutcome::LostDice(contest)
        };
        self.areas.transfer(owner, select_unpredictable(outcome.succeeded(), attacker, owner));
        outcome
    }

    /// Whether it keeps totals or rewrites.
    pub fn keeps_records(&self) -> bool {
        self.counter.is_some() || self.rewrites.is_some()
    }

    /// Makes the table for the present strengths of this many warriors.
    #[inline(always)]
    pub fn work_out_odds(&mut self, warriors: usize) {
        self.odds.work_out(&self.strengths[..warriors]);
    }

    /// Whether an [attempt](Self::attempt) succeeds, with no branch. The areas are left to
    /// [`note_gain`](Self::note_gain).
    #[inline(always)]
    pub fn wins_by_table(&self, pending: &mut Pending, attacker: u8, guard: Guard) -> bool {
        let case = self.odds.case(attacker, guard);
        let won = self.dice.number_at(pending.dice) < case.limit;
        pending.dice = pending.dice.wrapping_add(case.draws);
        won
    }

    /// Gives the attacker a square that had this guard, if it `won`.
    #[inline(always)]
    pub fn note_gain(&self, pending: &mut Pending, attacker: u8, guard: Guard, won: bool) {
        pending.areas += select_unpredictable(won, self.odds.case(attacker, guard).gain, Change::NONE);
    }
}
