//! Going through the births that may change the square under them.
//!
//! A birth leaves its square *settled*: more births of that colour change nothing there, until another colour is born
//! on it, it changes hands or it is shielded. Most births fall on squares that are settled for their colour.

use super::{Life, generation};
use crate::MAX_WARRIORS;
use crate::guard::NOBODY;
use crate::layout::WORD;
use crate::totals::Counter;

/// The warrior whose plane has a live square, or nobody. No branch depends on which.
#[inline(always)]
pub(super) fn owner<'a>(planes: impl IntoIterator<Item = &'a [u64]>, word: usize, bit: usize) -> u8 {
    let claim = |(warrior, plane): (u8, &[u64])| (plane[word] >> bit & 1) as u8 * (warrior ^ NOBODY);
    (0..).zip(planes).map(claim).fold(NOBODY, |owner, claim| owner ^ claim)
}

impl Life {
    /// Runs one generation, and calls `born` with each unsettled birth's square and the owner that its colour stands
    /// for, in no particular order. `born` returns whether it has settled the square.
    #[inline(always)]
    pub fn step(&mut self, unsettled: &mut [u64], counter: Option<&mut Counter>, born: impl FnMut(usize, u8) -> bool) {
        if !self.planes.may_be_alive {
            return;
        }
        self.planes.advance(self.layout, unsettled);
        let generation::Planes { warriors, born: newborns, .. } = &mut self.planes;
        if let Some(counter) = counter {
            for (warrior, own) in (0..).zip(&*warriors).filter(|(_, own)| own.may_be_alive) {
                let births = newborns.iter().zip(&*own.alive).map(|(born, own)| u64::from((born & own).count_ones()));
                counter.births(warrior, births.sum());
            }
        }
        let length = generation::settle(newborns, unsettled, &mut self.queue);
        let words = newborns.len();
        let births = Births { newborns, unsettled, queue: &mut self.queue, length };
        match &warriors[..] {
            _ if warriors.iter().all(|own| !own.may_be_alive) => births.each(&[], born),
            // Most battles have two, whose planes then stay in registers.
            [a, b] => births.each(&[&a.alive[..words], &b.alive[..words]], born),
            _ => {
                let planes: [_; MAX_WARRIORS] =
                    std::array::from_fn(|warrior| warriors.get(warrior).map_or(&[][..], |own| &own.alive));
                births.each(&planes[..warriors.len()], born);
            }
        }
    }
}

struct Births<'a> {
    newborns: &'a mut [u64],
    unsettled: &'a mut [u64],
    /// A ring, whose length is a power of two. It begins with the numbers of the words that have newborns.
    queue: &'a mut [u32],
    length: usize,
}

impl Births<'_> {
    /// How many births a word has is chance, so no branch may depend on it. The first word in the queue gives up one,
    /// and goes to the back if it has more.
    #[inline(always)]
    fn each(self, colours: &[&[u64]], mut born: impl FnMut(usize, u8) -> bool) {
        let last = self.queue.len() - 1;
        let queue = &mut self.queue[..=last];
        let mut front = 0;
        let mut back = self.length;
        while front != back {
            let word = queue[front & last] as usize;
            let bits = self.newborns[word];
            let bit = bits.trailing_zeros() as usize % WORD;
            let rest = bits & bits.wrapping_sub(1);
            self.newborns[word] = rest;
            queue[back & last] = word as u32;
            front += 1;
            back += usize::from(rest != 0);
            if !born(word * WORD + bit, owner(colours.iter().copied(), word, bit)) {
                self.unsettled[word] |= 1 << bit;
            }
        }
    }
}
