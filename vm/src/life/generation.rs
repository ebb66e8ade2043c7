//! One generation, 64 squares to a word and as many words at once as the processor's vectors hold.
//!
//! Each pass is a function of its own that takes slices. The compiler then knows that they do not overlap, and turns
//! the loop into vector instructions.

use multiversion::multiversion;

use super::plane::Plane;
use crate::layout::{Layout, WORD};

#[derive(Clone, Debug)]
pub(super) struct Planes {
    pub alive: Plane,
    /// While this is false, `alive` is empty.
    pub may_be_alive: bool,
    pub warriors: Vec<ColourPlanes>,
    /// The squares on which the next birth is listed, whatever its colour.
    pub unsettled: Plane,
    /// The squares whose latest birth was wild.
    last_born_wild: Plane,
    /// The bits that are squares, and not spare rows or past the east edge.
    on_field: Plane,
    /// Working space for one generation.
    scratch: [Plane; 4],
}

/// What is kept for one warrior's colour.
#[derive(Clone, Debug)]
pub(super) struct ColourPlanes {
    pub alive: Plane,
    /// While this is false, both planes are empty.
    pub may_be_alive: bool,
    /// The squares whose latest birth was of this colour.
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
            unsettled: empty(),
            last_born_wild: empty(),
            on_field,
            scratch: [empty(), empty(), empty(), empty()],
        }
    }
}

/// Runs a generation, puts the squares of its unsettled births at the start of `births`, and returns their number.
pub(super) fn run(layout: Layout, planes: &mut Planes, births: &mut Vec<u32>) -> usize {
    let Planes { alive, may_be_alive, warriors, unsettled, last_born_wild, on_field, scratch } = planes;
    let [ones, twos, born, unclaimed] = scratch;
    if !*may_be_alive {
        return 0;
    }
    sum_rows(layout, alive, ones, twos);
    *may_be_alive = live_and_die(RowSums { ones, twos }, on_field, alive, born, unclaimed);
    for own in warriors.iter_mut().filter(|own| own.may_be_alive) {
        sum_rows(layout, &own.alive, ones, twos);
        let sums = RowSums { ones, twos };
        own.may_be_alive = claim_births(sums, alive, born, unclaimed, &mut own.alive, &mut own.last_born, unsettled);
        if !own.may_be_alive {
            own.last_born.fill(0);
        }
    }
    keep_unsettled_births(unclaimed, last_born_wild, unsettled, born);
    list_squares(born, births)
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
    /// For each word from the second to the last but one, how many are alive in the 3 × 3 block round each square,
    /// as four bits that weigh 1, 2, 2 and 4.
    #[inline(always)]
    fn blocks(self) -> impl Iterator<Item = (usize, [u64; 4])> {
        (1..self.ones.len() - 1).map(move |word| {
            let (one, two) = add(self.ones[word - 1], self.ones[word], self.ones[word + 1]);
            let (other_two, four) = add(self.twos[word - 1], self.twos[word], self.twos[word + 1]);
            (word, [one, two, other_two, four])
        })
    }
}

/// Compiles each function for the widest vectors that the processor turns out to have.
macro_rules! vectorised {
    ($($function:item)*) => {$(
        #[multiversion(targets("x86_64+avx512f+avx512vl+bmi1", "x86_64+avx2+bmi1"))]
        #[inline(never)]
        $function
    )*};
}

vectorised! {
    /// Fills in [`RowSums`]. A strip's spare rows get the sums of the rows at its other end, which wraps Y.
    fn sum_rows(layout: Layout, plane: &[u64], ones: &mut [u64], twos: &mut [u64]) {
        let (strips, rows) = (layout.strips(), layout.rows());
        for strip in 0..strips {
            let west = strip.checked_sub(1).unwrap_or(strips - 1);
            let east = if strip + 1 == strips { 0 } else { strip + 1 };
            let (west_last, own_last) = (layout.last_bit(west), layout.last_bit(strip));
            let [west, own, east] = [west, strip, east].map(|strip| &plane[strip * rows..][..rows]);
            let (ones, twos) = (&mut ones[strip * rows..][..rows], &mut twos[strip * rows..][..rows]);
            for row in 1..rows - 1 {
                let (left, right) = (own[row] << 1 | west[row] >> west_last, own[row] >> 1 | east[row] << own_last);
                (ones[row], twos[row]) = add(left, own[row], right);
            }
            for sums in [ones, twos] {
                (sums[0], sums[rows - 1]) = (sums[rows - 2], sums[1]);
            }
        }
    }

    /// B3/S23: a block of three lives, and a block of four stays as it is. Returns whether anything is alive.
    fn live_and_die(sums: RowSums, on_field: &[u64], alive: &mut [u64], born: &mut [u64], unclaimed: &mut [u64]) -> bool {
        let words = sums.ones.len();
        assert!(sums.twos.len() == words && on_field.len() == words && alive.len() == words);
        assert!(born.len() == words && unclaimed.len() == words);
        let mut any = 0;
        for (word, [one, two, other_two, four]) in sums.blocks() {
            let three = one & (two ^ other_two) & !four;
            let four = !one & !(two ^ other_two) & (two ^ four);
            born[word] = three & !alive[word] & on_field[word];
            unclaimed[word] = born[word];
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
        unclaimed: &mut [u64],
        own: &mut [u64],
        last_born: &mut [u64],
        unsettled: &mut [u64],
    ) -> bool {
        let words = own_sums.ones.len();
        assert!(own_sums.twos.len() == words && alive.len() == words && born.len() == words);
        assert!(unclaimed.len() == words && own.len() == words && last_born.len() == words && unsettled.len() == words);
        let mut any = 0;
        for (word, [_, two, other_two, _]) in own_sums.blocks() {
            // A newborn's block holds only three, so the fours can be left out.
            let claimed = (two | other_two) & born[word];
            unclaimed[word] ^= claimed;
            unsettled[word] |= claimed & !last_born[word];
            last_born[word] = last_born[word] & !born[word] | claimed;
            own[word] = own[word] & alive[word] | claimed;
            any |= own[word];
        }
        any != 0
    }

    /// Leaves in `born` only the births on squares that were not settled for their colour, and settles those.
    fn keep_unsettled_births(wild: &[u64], last_born_wild: &mut [u64], unsettled: &mut [u64], born: &mut [u64]) {
        for (((wild, last_born_wild), unsettled), born) in wild.iter().zip(last_born_wild).zip(unsettled).zip(born) {
            let kept = *born & (*unsettled | wild & !*last_born_wild);
            *last_born_wild = *last_born_wild & !*born | wild;
            *unsettled &= !*born;
            *born = kept;
        }
    }

    /// Empties a plane into the start of a list of squares, and returns their number.
    ///
    /// Where births fall is chance, so no branch depends on it: the list begins as a queue of the words that are not
    /// zero. Each entry is replaced by its word's lowest square, and the word is queued again if it has more.
    fn list_squares(plane: &mut [u64], list: &mut Vec<u32>) -> usize {
        if list.len() <= plane.len() {
            list.resize(plane.len() + 1, 0);
        }
        let mut end = 0;
        for (word, &bits) in plane.iter().enumerate() {
            list[end] = word as u32;
            end += usize::from(bits != 0);
        }
        let mut next = 0;
        while next < end {
            if end == list.len() {
                list.resize(2 * end, 0);
            }
            let word = list[next];
            let bits = &mut plane[word as usize];
            list[next] = word * WORD as u32 + bits.trailing_zeros();
            *bits &= bits.wrapping_sub(1);
            list[end] = word;
            (next, end) = (next + 1, end + usize::from(*bits != 0));
        }
        end
    }
}
