//! A hash index into a list, at a fraction of the memory of a map that would hold each item again.

/// An open-addressed table of positions from 1 up, at most half full. The bits of a slot that a position cannot need
/// hold more of its hash, so a probe seldom reads the wrong item.
#[derive(Default)]
pub(crate) struct Index(Vec<u32>);

impl Index {
    /// An empty index, with room for a list of this length.
    pub fn with_capacity(items: usize) -> Self {
        Self(vec![0; (2 * items).next_power_of_two().max(64)])
    }

    /// Indexes all items but the first.
    pub fn of<T>(items: &[T], hash: impl Fn(&T) -> u64) -> Self {
        let mut index = Self::with_capacity(items.len() + 1);
        for (position, item) in (0..).zip(items).skip(1) {
            index.find_or_add(hash(item), position, |_| false);
        }
        index
    }

    /// The position that `matches`. With none, it is `new`: put the item there, and then [`make_room`](Self::make_room).
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u64, new: u32, matches: impl Fn(usize) -> bool) -> u32 {
        let mask = self.0.len() - 1;
        let mut slot = hash as usize & mask;
        let fingerprint = (hash >> 32) as u32 & !(mask as u32);
        loop {
            let entry = self.0[slot];
            if entry == 0 {
                self.0[slot] = fingerprint | new;
                return new;
            }
            let position = entry ^ fingerprint;
            if position as usize <= mask && matches(position as usize) {
                return position;
            }
            slot = (slot + 1) & mask;
        }
    }

    #[inline(always)]
    pub fn make_room<T>(&mut self, items: &[T], hash: impl Fn(&T) -> u64) {
        if 2 * items.len() > self.0.len() {
            self.rebuild(items, hash);
        }
    }

    #[cold]
    fn rebuild<T>(&mut self, items: &[T], hash: impl Fn(&T) -> u64) {
        // Freed first, so that the two are never held at once.
        *self = Self::default();
        *self = Self::of(items, hash);
    }
}

pub(crate) const SEED: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline(always)]
pub(crate) fn mix([a, b, c, d]: [u32; 4], seed: u64) -> u64 {
    let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
    let product = u128::from(pair(a, b) ^ seed) * u128::from(pair(c, d) ^ 0xa076_1d64_78bd_642f);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
pub(crate) fn hash(words: [u32; 4]) -> u64 {
    mix(words, SEED).wrapping_mul(SEED).rotate_left(32)
}
