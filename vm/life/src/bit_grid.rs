//! A torus of cells, one bit each.

use aligned_vec::{AVec, ConstAlign};

/// Words that begin on a cache line, since a vector that lies across two costs twice as much to move.
pub(crate) type Words = AVec<u64, ConstAlign<64>>;

pub(crate) fn zeros(count: usize) -> Words {
    let mut words = Words::with_capacity(64, count);
    words.resize(count, 0);
    words
}

/// Cells in strips 64 wide, each strip stored top to bottom with its west cell in bit 0.
///
/// Words that are next to each other in memory are then neighbours in Y, so a step is a straight run of vector
/// instructions however narrow the grid is. Bits past the east edge are always zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitGrid {
    width: usize,
    height: usize,
    pub words: Words,
}

impl BitGrid {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, words: zeros(width.div_ceil(64) * height) }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn strips(&self) -> usize {
        self.width.div_ceil(64)
    }

    #[inline]
    pub fn strip(&self, index: usize) -> &[u64] {
        &self.words[index * self.height..][..self.height]
    }

    /// The bit that holds a strip's east cell.
    #[inline]
    pub fn last_bit(&self, strip: usize) -> usize {
        (self.width - 1 - strip * 64).min(63)
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        let word = &mut self.words[x / 64 * self.height + y];
        *word = *word & !(1 << (x % 64)) | u64::from(alive) << (x % 64);
    }

    /// Adds 8 × 8 cells that lie wholly on the grid. The one at (x,y) among them is bit 8y + x.
    pub fn add_block(&mut self, x: usize, y: usize, bits: u64) {
        for (row, byte) in bits.to_le_bytes().into_iter().enumerate() {
            let (index, spread) = (x / 64 * self.height + y + row, u128::from(byte) << (x % 64));
            self.words[index] |= spread as u64;
            if spread >> 64 != 0 {
                self.words[index + self.height] |= (spread >> 64) as u64;
            }
        }
    }

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

/// The positions of the set bits of a word, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
