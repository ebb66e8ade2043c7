//! One generation, 64 squares to a word and as many words at once as the processor's vectors hold.
//!
//! Each pass is a function of its own that takes slices. The compiler then knows that they do not overlap, and turns
//! the loop into vector instructions.

use std::ops::Range;

use corelife_life::set_bits;
use multiversion::multiversion;

use super::plane::Plane;
use crate::layout::{Layout, WORD};

#[derive(Clone, Debug)]
pub(super) struct Planes {
    pub alive: Plane,
    /// While this is false, `alive` is empty.
    pub may_be_alive: bool,
    pub warriors: Vec<ColourPlanes>,
    /// The latest generation's newborns.
    pub born: Plane,
    /// The bits that are squares, and not spare rows or past the east edge.
    on_field: Plane,
    /// Room for [`RowSums`].
    sums: [Plane; 2],
}

/// What is kept for one warrior's colour.
#[derive(Clone, Debug)]
pub(super) struct ColourPlanes {
    pub alive: Plane,
    /// While this is false, both planes are empty.
    pub may_be_alive: bool,
    /// The squares whose latest birth was of this colour. Wild ones are in no such plane.
    last_born: Plane,
}

impl Planes {
    pub fn new(layout: Layout, warriors: usize) -> Self {
        let empty = || Plane::filled(layout, 0);
        let mut on_field = empty();
        for (strip, words) in on_field.chunks_exact_mut(layout.rows()).enumerate() {
            words[1..layout.rows() - 1].fill(u64::MAX >> (WORD - 1 - layout.last_bit(strip)));
        }
        Self {
            alive: empty(),
            may_be_alive: false,
            warriors: vec![ColourPlanes { alive: empty(), may_be_alive: false, last_born: empty() }; warriors],
            born: empty(),
            on_field,
            sums: [empty(), empty()],
        }
    }

    /// Runs a generation. A square whose newborn is of another colour than its last one becomes unsettled.
    pub fn advance(&mut self, layout: Layout, unsettled: &mut [u64]) {
        let Self { alive, may_be_alive, warriors, born, on_field, sums: [ones, twos] } = self;
        sum_rows(layout, alive, ones, twos);
        *may_be_alive = live_and_die(RowSums { ones, twos }, on_field, alive, born);
        for own in warriors.iter_mut().filter(|own| own.may_be_alive) {
            sum_rows(layout, &own.alive, ones, twos);
            let sums = RowSums { ones, twos };
            own.may_be_alive = claim_births(sums, alive, born, &mut own.alive, &mut own.last_born, unsettled);
            if !own.may_be_alive {
                // The colour is passed over from now on, so its squares must not be taken for wild ones.
                unsettled.iter_mut().zip(&mut *own.last_born).for_each(|(word, last)| *word |= std::mem::take(last));
            }
        }
    }
}

/// Adds three bits in each of 64 places. Returns the ones and the twos of the sums.
#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

/// For each square, how many of it and its two neighbours in the row are alive.
#[derive(Clone, Copy)]
struct RowSums<'a> {
    ones: &'a [u64],
    twos: &'a [u64],
}

impl RowSums<'_> {
    /// How many are alive in the 3 × 3 block round each square of a word, as four bits that weigh 1, 2, 2 and 4.
    #[inline(always)]
    fn block(self, word: usize) -> [u64; 4] {
        let (one, two) = add(self.ones[word - 1], self.ones[word], self.ones[word + 1]);
        let (other_two, four) = add(self.twos[word - 1], self.twos[word], self.twos[word + 1]);
        [one, two, other_two, four]
    }

    /// The words that have a row above and below. Checking the planes' lengths here spares the loop its bounds checks.
    #[inline(always)]
    fn words<const N: usize>(self, lengths: [usize; N]) -> Range<usize> {
        assert!(self.twos.len() == self.ones.len() && lengths.iter().all(|&length| length == self.ones.len()));
        1..self.ones.len() - 1
    }
}

/// Compiles each function for the widest vectors that the processor turns out to have.
macro_rules! vectorised {
    ($($function:item)*) => {$(
        #[multiversion(targets("x86_64+avx512f+avx512vl+bmi1+bmi2+popcnt", "x86_64+avx2+bmi1+bmi2+popcnt"))]
        #[inline(never)]
        $function
    )*};
}

vectorised! {
    /// Fills in [`RowSums`]. A strip's spare rows get the sums of the rows at its other end, which wraps Y.
    fn sum_rows(layout: Layout, plane: &[u64], ones: &mut [u64], twos: &mut [u64]) {
        let strips = layout.strips();
        let rows = layout.rows();
        for strip in 0..strips {
            let west = strip.checked_sub(1).unwrap_or(strips - 1);
            let east = if strip + 1 == strips { 0 } else { strip + 1 };
            let west_last = layout.last_bit(west);
            let own_last = layout.last_bit(strip);
            let squares = |strip: usize| &plane[strip * rows + 1..][..rows - 2];
            let ones = &mut ones[strip * rows..][..rows];
            let twos = &mut twos[strip * rows..][..rows];
            let words = squares(west).iter().zip(squares(strip)).zip(squares(east));
            for (((west, &own), east), (ones, twos)) in words.zip(ones[1..].iter_mut().zip(&mut twos[1..])) {
                (*ones, *twos) = add(own << 1 | west >> west_last, own, own >> 1 | east << own_last);
            }
            for sums in [ones, twos] {
                sums[0] = sums[rows - 2];
                sums[rows - 1] = sums[1];
            }
        }
    }

    /// B3/S23: a block of three lives, and a block of four stays as it is. Returns whether anything is alive.
    fn live_and_die(sums: RowSums, on_field: &[u64], alive: &mut [u64], born: &mut [u64]) -> bool {
        let mut any = 0;
        for word in sums.words([on_field.len(), alive.len(), born.len()]) {
            let [one, two, other_two, four] = sums.block(word);
            let three = one & (two ^ other_two) & !four;
            let four = !one & !(two ^ other_two) & (two ^ four);
            born[word] = three & !alive[word] & on_field[word];
            alive[word] = born[word] | alive[word] & (three | four);
            any |= alive[word];
        }
        any != 0
    }

    /// Gives a colour its survivors, and the newborns that have two parents of it. Returns whether it has any.
    fn claim_births(
        own_sums: RowSums,
        alive: &[u64],
        born: &[u64],
        own: &mut [u64],
        last_born: &mut [u64],
        unsettled: &mut [u64],
    ) -> bool {
        let mut any = 0;
        for word in own_sums.words([alive.len(), born.len(), own.len(), last_born.len(), unsettled.len()]) {
            // A newborn's block holds only three, so the fours can be left out.
            let [_, two, other_two, _] = own_sums.block(word);
            let claimed = (two | other_two) & born[word];
            let changed = (claimed ^ last_born[word]) & born[word];
            last_born[word] ^= changed;
            unsettled[word] |= changed;
            own[word] = own[word] & alive[word] | claimed;
            any |= own[word];
        }
        any != 0
    }

    /// Keeps only the unsettled births, and settles their squares. Lists the words that have any, and returns how many.
    pub(super) fn settle(born: &mut [u64], unsettled: &mut [u64], list: &mut [u32]) -> usize {
        let mut length = 0;
        // Most words have none, so vectors make a mask of those that do, and only they are visited.
        for (group, (born, unsettled)) in born.chunks_mut(WORD).zip(unsettled.chunks_mut(WORD)).enumerate() {
            let mut with_births = 0_u64;
            for (word, (born, unsettled)) in born.iter_mut().zip(unsettled).enumerate() {
                *born &= *unsettled;
                *unsettled &= !*born;
                with_births |= u64::from(*born != 0) << word;
            }
            for word in set_bits(with_births) {
                list[length] = (group * WORD + word) as u32;
                length += 1;
            }
        }
        length
    }
}
