//! Rows of cells as the bits of words, with the west cell in bit 0.

/// 64 × 64 cells, a row to a word.
pub(crate) type Patch = [u64; 64];

/// The positions of the set bits of a word, lowest first.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Exchanges X and Y in a square of `N` rows, whose cells are each 64 / `N` bits wide. It swaps the north-east and
/// south-west quarters, then those of each quarter, and so on.
pub(crate) fn transpose<const N: usize>(rows: &mut [u64; N]) {
    let mut half = N / 2;
    let mut west = u64::from(u32::MAX);
    while half > 0 {
        let shift = half * 64 / N;
        for square in rows.chunks_exact_mut(2 * half) {
            let (north, south) = square.split_at_mut(half);
            for (north, south) in north.iter_mut().zip(south) {
                let difference = (*north >> shift ^ *south) & west;
                *north ^= difference << shift;
                *south ^= difference;
            }
        }
        half /= 2;
        west = west ^ west << (shift / 2);
    }
}

/// Exchanges X and Y in 8 × 8 cells, of which the one at (x,y) is bit 8y + x.
pub(crate) fn transposed_block(mut bits: u64) -> u64 {
    for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)] {
        let difference = (bits ^ bits >> shift) & mask;
        bits ^= difference | difference << shift;
    }
    bits
}

/// One row from each of eight bands of eight rows.
pub(crate) type Lanes = [u64; 8];

/// 64 × 64 cells, ordered for vectors. Row y is `[y % 8][y / 8]`. So a row's neighbours are in the same lane of the next
/// vector, and only the first and last vectors need a shuffle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Square(pub [Lanes; 8]);

impl Square {
    /// The 8 × 8 block in a column of blocks and a band. The cell at (x,y) in it is bit 8y + x.
    pub fn block(&self, column: usize, band: usize) -> u64 {
        u64::from_le_bytes(self.0.map(|lanes| (lanes[band] >> (8 * column)) as u8))
    }

    pub fn add_block(&mut self, column: usize, band: usize, bits: u64) {
        for (lanes, row) in self.0.iter_mut().zip(bits.to_le_bytes()) {
            lanes[band] |= u64::from(row) << (8 * column);
        }
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        self.0[y % 8][y / 8]
    }

    pub fn population(&self) -> u32 {
        self.0.as_flattened().iter().map(|row| row.count_ones()).sum()
    }
}
