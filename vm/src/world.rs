//! All that an instruction can read or change, and the odds of a write on another's square.

use crate::dice::Dice;
use crate::field::OWNERS;
use crate::torus::{Offsets, Pair, Torus};
use crate::{Contest, Field, WriteOutcome};

/// One block of memory, so that a handler reaches all of it from one register.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct World {
    pub field: Field,
    pub torus: Torus,
    pub offsets: Offsets,
    pub dice: Dice,
    pub strengths: Strengths,
    /// By warrior.
    pub origins: [Pair; OWNERS],
    pub has_life: bool,
}

impl World {
    pub fn new(field: Field, dice: Dice, origins: &[crate::Point], has_life: bool) -> Self {
        Self {
            torus: Torus::new(field.size),
            offsets: Offsets::new(field.size),
            field,
            dice,
            strengths: Strengths::default(),
            origins: std::array::from_fn(|warrior| origins.get(warrior).map_or(Pair::ZERO, |&origin| origin.into())),
            has_life,
        }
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

/// By owner, nobody included.
pub(crate) type Strengths = [Strength; OWNERS];

/// Decides a write on an unshielded square that is not the attacker's.
#[inline(always)]
pub(crate) fn contest(strengths: &Strengths, attacker: u8, owner: u8, dice: &mut Dice) -> (bool, WriteOutcome) {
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
