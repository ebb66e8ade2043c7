//! The rule for write attempts as a table, in which one comparison settles any of them.

use crate::MAX_WARRIORS;
use crate::areas::Change;
use crate::dice::Dice;
use crate::guard::Guard;
use crate::referee::Strength;

/// What becomes of one attacker's attempts on squares with one guard.
pub(crate) struct Case {
    /// An attempt succeeds if the dice's next number is below this. None is for a shield, and all are for a square that
    /// nobody defends.
    pub limit: u64,
    /// 1 if that number is drawn, and otherwise 0, since any will do.
    pub draws: usize,
    /// What a success does to the areas.
    pub gain: Change,
}

/// One attacker's cases, by guard.
#[derive(Clone, Debug)]
struct Row {
    limits: [u64; Guard::COUNT],
    draws: [usize; Guard::COUNT],
    gains: [Change; Guard::COUNT],
}

#[derive(Clone, Debug)]
pub(crate) struct Odds([Row; MAX_WARRIORS]);

/// They are worked out again before each use, so they are no part of a battle's state.
impl PartialEq for Odds {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Odds {
    /// Those of warriors that do not defend themselves.
    pub fn new() -> Self {
        let guards: [Guard; Guard::COUNT] = std::array::from_fn(|bits| Guard::from_bits(bits as u8));
        Self(std::array::from_fn(|attacker| Row {
            limits: guards.map(|guard| if guard.is_shielded() { 0 } else { Dice::ABOVE_ALL }),
            draws: [0; Guard::COUNT],
            gains: guards.map(|guard| Change::transfer(guard.owner(), attacker as u8)),
        }))
    }

    #[inline(always)]
    pub fn work_out(&mut self, strengths: &[Strength]) {
        for (one, &first) in strengths.iter().enumerate() {
            for (other, &second) in strengths[..one].iter().enumerate() {
                let both_in = first.threads != 0 && second.threads != 0;
                let limits = if both_in {
                    Dice::limits(first.against(second), second.against(first))
                } else {
                    [Dice::ABOVE_ALL; 2]
                };
                for (attacker, owner, limit) in [(one, other, limits[0]), (other, one, limits[1])] {
                    let row = &mut self.0[attacker % MAX_WARRIORS];
                    let guard = Guard::unshielded(owner as u8).index();
                    row.limits[guard] = limit;
                    row.draws[guard] = both_in.into();
                }
            }
        }
    }

    #[inline(always)]
    pub fn case(&self, attacker: u8, guard: Guard) -> Case {
        let row = &self.0[usize::from(attacker) % MAX_WARRIORS];
        Case { limit: row.limits[guard.index()], draws: row.draws[guard.index()], gain: row.gains[guard.index()] }
    }
}
