//! Two-state rules on the 3 × 3 neighbourhood.
//!
//! A block is a cell with its eight neighbours, as nine bits in reading order from the highest. In octal each digit is
//! a row, so `0o020` is a lone live cell and `0o700` is a dead one under three live ones.

pub(crate) mod notation;

use std::fmt;

pub(crate) use self::notation::CENTRE;

/// A block of nine live cells.
const FULL: u16 = 0o777;

/// The next state of a cell, for each state of it and its eight neighbours.
///
/// [`parse_rule`](crate::format::parse_rule) reads one. Rules that act alike are equal however they were spelled, and
/// print in the simplest of Golly's notations that holds them: `B3/S23`, `B2-a/S12`, `B2/S34H` or `MAP…`.
///
/// With B0, empty space comes alive. As in Golly, a pattern's cells are then those that differ from empty space.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// A bit for each block.
    table: [u64; 8],
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const CONWAY: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3).unwrap();

    /// A rule from two masks, in which bit n stands for n neighbours.
    /// There is none with a count above 8, or with B0, for which there is [`from_fn`](Self::from_fn).
    pub const fn from_masks(birth: u16, survival: u16) -> Option<Self> {
        if birth & 1 != 0 || (birth | survival) >> 9 != 0 {
            return None;
        }
        let mut table = [0; 8];
        let mut block = 0;
        while block <= FULL {
            let counts = if block & CENTRE == 0 { birth } else { survival };
            table[block as usize / 64] |= (counts as u64 >> (block & !CENTRE).count_ones() & 1) << (block % 64);
            block += 1;
        }
        Some(Self { table })
    }

    /// The rule whose [`next`](Self::next) is this function.
    ///
    /// ```
    /// use corelife_life::Rule;
    ///
    /// let one_of_four = Rule::from_fn(&|block| (block & 0o252).count_ones() == 1);
    /// assert_eq!(one_of_four.to_string(), "B1/S1V");
    /// ```
    pub fn from_fn(next: &dyn Fn(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for block in 0..=FULL {
            table[usize::from(block / 64)] |= u64::from(next(block)) << (block % 64);
        }
        Self { table }
    }

    /// Whether the middle of 3 × 3 cells is alive in the next generation. They are the low nine bits of `block`, in
    /// reading order from the highest.
    #[inline]
    pub const fn next(&self, block: u16) -> bool {
        self.table[block as usize / 64 % 8] >> (block % 64) & 1 != 0
    }

    /// Whether empty space is alive in odd generations and dead in even ones, as with B0 but not S8. The same cells
    /// then run differently from an odd generation and from an even one.
    pub const fn alternates(&self) -> bool {
        self.next(0) && !self.next(FULL)
    }

    /// The next state of a cell whose first `count` neighbours are alive.
    pub(crate) fn next_by_count(&self, is_alive: bool, count: usize) -> bool {
        const NEIGHBOURS: [u16; 9] = [0, 0o001, 0o003, 0o007, 0o017, 0o057, 0o157, 0o357, 0o757];
        self.next(NEIGHBOURS[count] | if is_alive { CENTRE } else { 0 })
    }

    /// Whether only the number of a cell's eight neighbours matters.
    pub(crate) fn is_totalistic(&self) -> bool {
        *self
            == Self::from_fn(&|block| self.next_by_count(block & CENTRE != 0, (block & !CENTRE).count_ones() as usize))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&notation::spell(&|block| self.next(block)))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// The rules that an engine runs by turns, the next generation's first. Neither has B0, so empty space stays empty.
#[derive(Clone, Copy)]
pub(crate) struct Phases(pub [Rule; 2]);

impl Phases {
    /// Where empty space is alive, cells are stored inverted, and the rule is changed to match.
    pub fn new(rule: Rule, generation: u128) -> Self {
        let inverting = |before: u16, after: bool| Rule::from_fn(&|block| rule.next(block ^ before) != after);
        if rule.alternates() {
            Self([inverting(0, true), inverting(FULL, false)]).after(generation)
        } else if rule.next(0) {
            Self([inverting(FULL, true); 2])
        } else {
            Self([rule; 2])
        }
    }

    pub fn after(self, generations: u128) -> Self {
        if generations.is_multiple_of(2) { self } else { Self([self.0[1], self.0[0]]) }
    }

    pub fn differ(&self) -> bool {
        self.0[0] != self.0[1]
    }

    /// The same rules with X and Y exchanged.
    pub fn transposed(self) -> Self {
        let transposed = |rule: Rule| Rule::from_fn(&|block| rule.next(notation::transposed(block)));
        Self([transposed(self.0[0]), transposed(self.0[1])])
    }
}
